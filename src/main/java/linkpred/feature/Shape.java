package linkpred.feature;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import linkpred.graph.Relationships;

/**
 * What kind of graph it is, which decides the features that it has.
 *
 * @param sided whether, without direction, a pair's ends still differ in kind, as users and products do
 * @param types the relationship types with features of their own; none if the graph has only one
 */
public record Shape(
        boolean directed, boolean weighted, boolean timed, boolean sided, List<String> types, List<String> properties) {

    public static final int MOST_TYPES = 8;

    public static Shape of(FeatureInput facts) {
        Relationships all = facts.history().relationships();
        int[] counts = new int[all.roles().size()];
        for (int r = 0; r < all.size(); r++) {
            counts[all.type(r)] += all.role(r).links() ? 1 : 0;
        }
        List<String> types = IntStream.range(0, counts.length)
                .filter(type -> counts[type] > 0)
                .boxed()
                .sorted(Comparator.comparingInt((Integer type) -> -counts[type])
                        .thenComparing(type -> all.roles().get(type).type()))
                .limit(MOST_TYPES)
                .map(type -> all.roles().get(type).type())
                .sorted()
                .toList();
        return new Shape(
                facts.history().graph().directed(),
                all.weighted(),
                all.timed(),
                facts.hasSides(),
                types.size() > 1 ? types : List.of(),
                facts.properties().stream().map(NodeProperty::name).toList());
    }

    /** What a feature of one end is called, for the first end and for the second. */
    List<String> namesByEnd(String name) {
        return directed || sided
                ? List.of(name + ".source", name + ".target")
                : List.of(name + ".lesser", name + ".greater");
    }
}
