package linkpred.procedure;

import static linkpred.graph.Metapaths.Step.AGAINST;
import static linkpred.graph.Metapaths.Step.ALONG;
import static linkpred.graph.Metapaths.Step.EITHER;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import linkpred.graph.Graph;
import linkpred.graph.GraphSpec;
import linkpred.graph.Metapaths;
import linkpred.graph.Metapaths.Query;
import linkpred.graph.Schema;
import linkpred.graph.Schema.End;
import linkpred.measure.Grounds;
import linkpred.measure.Measure;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.store.SchemaReader;
import linkpred.store.Store;
import org.jspecify.annotations.Nullable;

/**
 * Tells, from the labels at the ends of the graph's types, that a measure can answer a question for no node. An empty answer
 * would hide the mistake, and as a write it would remove the stored predictions.
 */
final class Answerability {
    private final Schema schema;
    private final Metapaths metapaths;
    private final boolean directed;
    private final NodeSelector sources;
    /** Null if the targets are whatever fits a predicted type. */
    private final @Nullable NodeSelector targets;

    private final Store store;

    Answerability(Schema schema, boolean directed, NodeSelector sources, @Nullable NodeSelector targets, Store store) {
        this.schema = schema;
        this.metapaths = new Metapaths(schema);
        this.directed = directed;
        this.sources = sources;
        this.targets = targets;
        this.store = store;
    }

    /** Whether no node can be a neighbour of both a source and a target. */
    boolean crossesSides() {
        return noneOf(queries(), this::mayShareNeighbour);
    }

    /** The same for each of some pairs. */
    static boolean allCrossSides(long[] sources, long[] targets, GraphSpec spec, Store store) {
        Schema schema = SchemaReader.read(spec, store).within(spec.nodeLabels());
        var test = new Answerability(schema, spec.directed(), NodeSelector.ALL, NodeSelector.ALL, store);
        Stream<Query> queries = IntStream.range(0, sources.length)
                .mapToObj(pair -> List.of(test.labelsOf(sources[pair]), test.labelsOf(targets[pair])))
                .distinct()
                .map(ends -> new Query(endsOfNode(ends.getFirst()), endsOfNode(ends.getLast())));
        return test.noneOf(queries, test::mayShareNeighbour);
    }

    private boolean mayShareNeighbour(Query query) {
        return metapaths.exists(query, EITHER, EITHER);
    }

    /** The walks that a measure counts. */
    record Walks(Grounds.Kind kind, boolean bothWays) {
        static Walks of(Measure measure, Config config, Graph graph, Job job) {
            Grounds.Kind kind = measure.grounds(graph, config).kind();
            // Along arrows, only a measure that counts the way back too is symmetric.
            boolean bothWays = kind == Grounds.Kind.RANDOM_WALKS
                    && graph.directed()
                    && measure.on(graph, config, job).symmetric();
            return new Walks(kind, bothWays);
        }

        boolean needCommonNeighbour() {
            return kind == Grounds.Kind.TWO_STEPS || kind == Grounds.Kind.MEETING_WALKS;
        }
    }

    /** Whether a measure that counts such walks may give a row. */
    boolean allows(Walks walks) {
        return allows(walks, directed);
    }

    private boolean allows(Walks walks, boolean alongArrows) {
        if (walks.needCommonNeighbour() && crossesSides()) {
            return false;
        }
        Metapaths.Step step = alongArrows ? ALONG : EITHER;
        Predicate<Query> hasPath = switch (walks.kind) {
            case DEGREES -> _ -> true;
            case TWO_STEPS -> query -> metapaths.exists(query, step, step);
            case MEETING_WALKS -> query -> !alongArrows || metapaths.exists(query, AGAINST, ALONG);
            case THREE_STEPS -> query -> metapaths.exists(query, step, step, step);
            case DISTANCE, SHORT_WALKS, RANDOM_WALKS ->
                query -> metapaths.existsOfAnyLength(query, step)
                        || (walks.bothWays
                                && (metapaths.exists(query, AGAINST) || metapaths.existsOfAnyLength(query, AGAINST)));
        };
        return !noneOf(queries(), query -> hasPath.test(query) || hasPath.test(metapaths.widened(query)));
    }

    /** Refuses a measure that it does not {@link #allows allow}, and names what would answer. */
    void require(String measure, Walks walks) {
        if (allows(walks)) {
            return;
        }
        String refusal = "`" + measure + "` can give nothing for this question: ";
        if (directed && allows(walks, false)) {
            throw new BadInput(
                    refusal + "with `directed` it follows the arrows, and none of its walks leads from a source to a"
                            + " target, as when every arrow ends at the other side of the graph. Leave `directed` out.");
        }
        String cause = walks.needCommonNeighbour() && crossesSides()
                ? "no node can be a neighbour of both a source and a target, as they are on two sides of the graph."
                : "by the labels at the ends of the graph's types, none of its walks leads from a source to a target.";
        throw new BadInput(refusal + cause + " " + remedy());
    }

    private String remedy() {
        for (Grounds.Kind kind : List.of(Grounds.Kind.THREE_STEPS, Grounds.Kind.TWO_STEPS, Grounds.Kind.SHORT_WALKS)) {
            Walks walks = new Walks(kind, false);
            if (allows(walks, false)) {
                String measures = switch (kind) {
                    case THREE_STEPS -> "`rp3beta`, `l3` or `katz`, which take three steps";
                    case TWO_STEPS -> "`adamicAdar`, `jaccard` or `katz`, which take two steps";
                    default -> "`katz` or `rootedPageRank`, which take any number of steps";
                };
                return "Use " + measures + (allows(walks) ? "." : ", and leave `directed` out.");
            }
        }
        return "No types join the two: check `sources`, `targets`, `relationshipTypes` and `nodeLabels`.";
    }

    /** For a label as `sources` that no predicted type can start at. Nodes that have no links yet are no mistake. */
    void refuseSourcesThatFitNoType(boolean fitsAgainstArrows) {
        if (selected(sources).anyMatch(ends -> metapaths.hasLinks(new Query(ends, ends)))) {
            throw new BadInput(
                    "`sources` is :" + sources.label + ", but no type to predict "
                            + (fitsAgainstArrows
                                    ? "starts at such a node, and `directed` predicts only along the arrows. Leave `directed` out, or give the label as `targets`."
                                    : "has such a node at either end. Check `predictTypes`, or say with `targets` what to rank for it."));
        }
    }

    /** Whether some of the queries are about nodes that have links, and none of those passes. It stops at the first that does. */
    private boolean noneOf(Stream<Query> queries, Predicate<Query> passes) {
        if (schema.labels().isEmpty()) {
            return false;
        }
        var linked = queries.filter(metapaths::hasLinks).iterator();
        boolean any = linked.hasNext();
        while (linked.hasNext()) {
            if (passes.test(linked.next())) {
                return false;
            }
        }
        return any;
    }

    private Stream<Query> queries() {
        if (targets != null) {
            Predicate<End> to = selected(targets).reduce(_ -> false, Predicate::or);
            return selected(sources).map(from -> new Query(from, to));
        }
        List<Schema.Type> predicted = schema.predicted().stream()
                .flatMap(type -> directed ? Stream.of(type) : Stream.of(type, type.reversed()))
                .toList();
        if (sources.isAll()) {
            return predicted.stream().map(type -> new Query(endsFitting(type.start()), endsFitting(type.end())));
        }
        return labelSets(sources).flatMap(labels -> {
            boolean fitsEvery = sources.ids != null && !schema.fitsAnyEnd(labels);
            Predicate<End> from = sources.ids != null ? endsOfNode(labels) : endsOfLabel(labels);
            Set<String> held = sources.ids != null ? labels : metapaths.withImplied(labels);
            return predicted.stream()
                    .filter(type -> fitsEvery || type.start().fits(held))
                    .map(type -> new Query(from, endsFitting(type.end())));
        });
    }

    private Stream<Predicate<End>> selected(NodeSelector nodes) {
        return labelSets(nodes).map(labels -> nodes.ids != null ? endsOfNode(labels) : endsOfLabel(labels));
    }

    /** The informative labels that the nodes are known to have. */
    private Stream<Set<String>> labelSets(NodeSelector nodes) {
        return nodes.ids != null
                ? LongStream.of(nodes.ids)
                        .mapToObj(node -> schema.informative(nodes.labelsOf(node, store)))
                        .distinct()
                : Stream.of(schema.informative(nodes.label == null ? Set.of() : Set.of(nodes.label)));
    }

    private Set<String> labelsOf(long node) {
        return schema.labels().isEmpty() ? Set.of() : schema.informative(SchemaReader.labelsOf(node, store));
    }

    private static Predicate<End> endsOfLabel(Set<String> label) {
        return end -> end.labels().containsAll(label);
    }

    private static Predicate<End> endsOfNode(Set<String> labels) {
        return end -> labels.isEmpty() || (endsOfAny(labels).test(end) && labels.containsAll(end.required()));
    }

    private static Predicate<End> endsFitting(End predicted) {
        return predicted.labels().isEmpty() ? _ -> true : endsOfAny(predicted.labels());
    }

    private static Predicate<End> endsOfAny(Set<String> labels) {
        return end -> end.labels().stream().anyMatch(labels::contains);
    }
}
