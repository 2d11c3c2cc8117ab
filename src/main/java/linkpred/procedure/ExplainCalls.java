package linkpred.procedure;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import linkpred.explain.Caption;
import linkpred.explain.Explainer;
import linkpred.explain.Explanation;
import linkpred.graph.GraphSpec;
import linkpred.graph.Nodes;
import linkpred.learn.Contribution;
import linkpred.measure.Measure;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.store.Store;
import linkpred.store.StoredPaths;
import linkpred.store.cache.GraphReader;
import linkpred.store.read.Snapshot;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Path;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** Says why one pair has its score. */
public final class ExplainCalls extends Calls {
    private static final List<Key<?>> KEYS = List.of(Explainer.PATHS, Job.CONCURRENCY);
    private static final List<String> CAPTIONS = List.of("name", "title");
    private static final int LONGEST_CAPTION = 60;

    static final List<Usage> USAGES = List.of(new Usage(
            "linkpred.explain",
            Request.keys(Request.SCORING_KEYS, GraphSpec.KEYS, KEYS),
            "MATCH (a:Person {name: 'Ada'}), (b:Person {name: 'Alan'})"
                    + " CALL linkpred.explain(a, b) YIELD summary, paths RETURN summary, paths"));

    public record Explained(
            @Nullable Double score,
            String summary,
            List<Path> paths,
            List<Map<String, @Nullable Object>> contributions,
            List<Map<String, Object>> because) {}

    @Procedure(name = "linkpred.explain", mode = Mode.READ)
    @NotThreadSafe
    @Description(
            "Why a pair has its score: a sentence, the strongest paths between the two, what each part adds, and the neighbours that it comes through.")
    public Stream<Explained> explain(
            @Name("node1") @Nullable Node node1,
            @Name("node2") @Nullable Node node2,
            @Name(value = "config", defaultValue = "{}") @Nullable Object config) {
        return ArgumentError.guard(() -> {
            Store store = store();
            Request request = Request.byConfig(
                    map(config),
                    KEYS,
                    store,
                    spec -> node1 != null
                            && node2 != null
                            && Answerability.allCrossSides(
                                    new long[] {NodeSelector.id(node1)},
                                    new long[] {NodeSelector.id(node2)},
                                    spec,
                                    store));
            GraphReader reader = store.reader(request.spec());
            if (node1 == null || node2 == null || node1.equals(node2)) {
                return Stream.of(unscored("Only two different nodes have a score."));
            }
            return one(
                    store,
                    request.config(),
                    job -> explain(NodeSelector.id(node1), NodeSelector.id(node2), request, reader, store, job));
        });
    }

    private static Explained explain(long id1, long id2, Request request, GraphReader reader, Store store, Job job) {
        Scoring scoring = request.scoring();
        Snapshot snapshot = Question.readPairs(new long[] {id1}, new long[] {id2}, scoring, reader, job);
        Nodes nodes = snapshot.graph().nodes();
        int source = nodes.indexOf(id1);
        int target = nodes.indexOf(id2);
        if (source == Nodes.ABSENT || target == Nodes.ABSENT) {
            return unscored(
                    (source == Nodes.ABSENT ? "node1" : "node2") + " is not in the graph, so the pair has no score.");
        }
        Explainer explainer = new Explainer(
                snapshot.graph(),
                source,
                target,
                request.config().get(Explainer.PATHS),
                node -> caption(store.node(nodes.id(node))),
                job);
        Explanation explanation = switch (scoring) {
            case ByModel model -> explainer.of(model.on(snapshot, job));
            case Scoring.ByMeasure(Measure measure, Config config, boolean _) -> explainer.of(measure, config);
        };
        StoredPaths paths = new StoredPaths(store, request.spec(), job);
        return new Explained(
                explanation.score(),
                explanation.summary(),
                explanation.routes().stream()
                        .map(route -> paths.through(
                                route.nodes().intStream().mapToLong(nodes::id).toArray()))
                        .filter(Objects::nonNull)
                        .toList(),
                explanation.contributions().stream().map(ExplainCalls::asMap).toList(),
                explanation.because().stream()
                        .map(reason -> Map.<String, Object>of(
                                "node", store.node(nodes.id(reason.node())), "share", reason.share()))
                        .toList());
    }

    private static Explained unscored(String reason) {
        return new Explained(null, reason, List.of(), List.of(), List.of());
    }

    private static Caption caption(Node node) {
        Optional<String> name = CAPTIONS.stream()
                .flatMap(property -> text(node, property).stream())
                .findFirst();
        String identifier = name.or(() -> text(node, "id")).orElseGet(() -> "node " + NodeSelector.id(node));
        return new Caption(name.orElse(null), identifier);
    }

    private static Optional<String> text(Node node, String property) {
        return switch (node.getProperty(property, null)) {
            case String text -> Optional.of(StringUtils.abbreviate(text, LONGEST_CAPTION));
            case Number number -> Optional.of("#" + number);
            case null, default -> Optional.empty();
        };
    }

    private static Map<String, @Nullable Object> asMap(Contribution part) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        map.put("name", part.name());
        map.put("value", part.value());
        map.put("contribution", part.amount());
        return map;
    }
}
