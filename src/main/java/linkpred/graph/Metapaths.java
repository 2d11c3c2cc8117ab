package linkpred.graph;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkpred.graph.Schema.End;

/**
 * Tells from a {@link Schema} alone which walks a graph cannot have. A metapath (Sun and Han, 2012) is a sequence of types in
 * which each may begin where the one before it ends. Where no metapath of some shape leads from the sources to the targets,
 * no walk of that shape does.
 */
public final class Metapaths {
    public enum Step {
        ALONG,
        AGAINST,
        EITHER
    }

    /** Sources and targets, each as the ends at which they may be. */
    public record Query(Predicate<End> sources, Predicate<End> targets) {}

    private final Schema schema;

    public Metapaths(Schema schema) {
        this.schema = schema;
    }

    /** Whether sources and targets both have links. If not, they merely have no candidates yet. */
    public boolean hasLinks(Query query) {
        return holds(types -> ends(types).anyMatch(query.sources) && ends(types).anyMatch(query.targets));
    }

    /** Some labels, and those that all nodes have at an end where these occur. */
    public Set<String> withImplied(Set<String> labels) {
        Set<String> implied = new HashSet<>(labels);
        ends(all())
                .filter(end -> !labels.isEmpty() && end.labels().containsAll(labels))
                .forEach(end -> implied.addAll(end.required()));
        return implied;
    }

    /** The query for all nodes that share an end with its own. It keeps one node's few links from counting as a rule. */
    public Query widened(Query query) {
        return new Query(widened(query.sources), widened(query.targets));
    }

    private Predicate<End> widened(Predicate<End> own) {
        return end -> own.test(end) || ends(all()).anyMatch(other -> own.test(other) && other.mayShareNodeWith(end));
    }

    /** Whether there is a metapath of exactly these steps. */
    public boolean exists(Query query, Step... steps) {
        return holds(types -> {
            Set<End> reached = arrivals(query.sources, steps[0], types);
            for (int step = 1; step < steps.length; step++) {
                reached = arrivals(after(reached), steps[step], types);
            }
            return reached.stream().anyMatch(query.targets);
        });
    }

    /** Whether there is one of any length, other than a single predicted link, which is known. */
    public boolean existsOfAnyLength(Query query, Step step) {
        return holds(types -> {
                    Set<End> seen = new HashSet<>();
                    Set<End> reached = arrivals(after(arrivals(query.sources, step, types)), step, types);
                    while (reached.stream().noneMatch(query.targets)) {
                        if (!seen.addAll(reached)) {
                            return false;
                        }
                        reached = arrivals(after(reached), step, types);
                    }
                    return true;
                })
                || arrivals(query.sources, step, schema.evidence().get()).stream()
                        .anyMatch(query.targets);
    }

    /** For a test that more types can only help: the predicted ones mostly pass it alone. */
    private boolean holds(Predicate<List<Schema.Type>> test) {
        return test.test(schema.predicted()) || test.test(all());
    }

    private List<Schema.Type> all() {
        return Stream.concat(schema.predicted().stream(), schema.evidence().get().stream())
                .toList();
    }

    private static Stream<End> ends(List<Schema.Type> types) {
        return types.stream().flatMap(type -> Stream.of(type.start(), type.end()));
    }

    private static Predicate<End> after(Set<End> reached) {
        return end -> reached.stream().anyMatch(end::mayShareNodeWith);
    }

    private static Set<End> arrivals(Predicate<End> from, Step step, List<Schema.Type> types) {
        return types.stream()
                .flatMap(type -> switch (step) {
                    case ALONG -> Stream.of(type);
                    case AGAINST -> Stream.of(type.reversed());
                    case EITHER -> Stream.of(type, type.reversed());
                })
                .filter(type -> from.test(type.start()))
                .map(Schema.Type::end)
                .collect(Collectors.toSet());
    }
}
