package linkpred.procedure;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import linkpred.graph.Graph;
import linkpred.graph.GraphSpec;
import linkpred.graph.Nodes;
import linkpred.graph.Order;
import linkpred.rank.Limits;
import linkpred.rank.Links;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.store.FirstLink;
import linkpred.store.Store;
import linkpred.store.write.Owned;
import linkpred.store.write.PredictionSet;
import org.jspecify.annotations.Nullable;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;

/** Stores an answer as :PREDICTED relationships. */
public final class WriteCalls extends Calls {
    private static final List<Key<?>> KEYS =
            Request.keys(List.of(PredictionSet.NAME, PredictionSet.BATCH_SIZE), Question.KEYS);

    static final List<Usage> USAGES = List.of(new Usage(
            "linkpred.write",
            Request.keys(Request.SCORING_KEYS, GraphSpec.KEYS, KEYS),
            "CALL linkpred.write({name: 'mayKnow', topK: 3})"));

    public record Written(
            String name,
            long created,
            long updated,
            long unchanged,
            long removed,
            long computeMillis,
            long writeMillis,
            long skipped) {}

    @Procedure(name = "linkpred.write", mode = Mode.WRITE)
    @Description("Makes the (a)-[:PREDICTED {name, score}]->(b) of one name equal to what linkpred.predict answers.")
    public Stream<Written> write(@Name("config") @Nullable Object config) {
        return ArgumentError.guard(() -> {
            Store store = store();
            Request request = Request.byConfig(map(config), KEYS, store);
            String name = request.config().get(PredictionSet.NAME);
            requireWritable(request);
            Question question = new Question(request, store);
            return question.isEmpty()
                    ? Stream.of(new Written(name, 0, 0, 0, 0, 0, 0, 0))
                    : one(store, request.config(), job -> write(name, request, question, store, job));
        });
    }

    private static void requireWritable(Request request) {
        Config config = request.config();
        if (config.has(Visitor.LINKED_TO)) {
            throw new BadInput(
                    "A visitor has no node to store predictions at. Use `linkedTo` with linkpred.predict, or create the node.");
        }
        if (Limits.KEYS.stream().noneMatch(config::has)
                && !config.has(GivenPairs.PAIRS)
                && !config.isNull(GivenPairs.PAIRS)) {
            throw new BadInput("linkpred.write removes what its answer does not hold, so it has no default limit. "
                    + "Give `topK`, `topN`, `threshold` or `pairs`.");
        }
        if (request.spec().roleOf(GraphSpec.PREDICTED).matters()) {
            throw new BadInput("The graph includes PREDICTED, so each write would change the next one's answer. "
                    + "Take it out of `relationshipTypes` and `blockedBy`.");
        }
    }

    private static Written write(String name, Request request, Question question, Store store, Job job) {
        GivenPairs pairs = question.pairs;
        Integer batchSize = request.config().find(PredictionSet.BATCH_SIZE);
        try (var set = new PredictionSet(
                store, name, owned(question, request.spec()), request.spec().blockedBy(), batchSize, job)) {
            long began = System.nanoTime();
            Question.Ranked answer = pairs == null ? question.rank(job) : question.rankable(pairs, job);
            long computing = System.nanoTime() - began;
            requireLinks(answer.graph(), request.spec(), store, job);
            long stored = 0;
            while (answer.parts().hasNext()) {
                long asked = System.nanoTime();
                Links part = answer.parts().next();
                computing += System.nanoTime() - asked;
                stored += put(part, answer.nodes(), set, job);
            }
            PredictionSet.Counts counts = set.finish();
            return new Written(
                    name,
                    counts.created(),
                    counts.updated(),
                    counts.unchanged(),
                    counts.removed(),
                    TimeUnit.NANOSECONDS.toMillis(computing),
                    TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began - computing),
                    pairs == null ? 0 : pairs.size() - stored + counts.deletedMeanwhile());
        }
    }

    private static Owned owned(Question question, GraphSpec spec) {
        if (question.pairs != null) {
            return Owned.joining(question.pairs.sources, question.pairs.targets, spec.directed());
        } else if (question.sources.ids != null) {
            return Owned.startingAt(question.sources.ids);
        }
        return question.sources.label == null ? Owned.wholeSet() : Owned.startingAtLabel(question.sources.label);
    }

    /** The graph that was read may be only the surroundings of some nodes that have no links. */
    private static void requireLinks(Graph read, GraphSpec spec, Store store, Job job) {
        if (read.linkCount() == 0 && !FirstLink.exists(spec, store, job)) {
            throw new BadInput(
                    "The graph has no link, so this write would only remove predictions. Nothing was changed. Check"
                            + " `nodeLabels`, `relationshipTypes` and `asOf` with linkpred.describe.");
        }
    }

    /** Returns how many rows the set took. A part holds all the rows of its sources, but a top-n does not have them together. */
    private static int put(Links part, Nodes nodes, PredictionSet set, Job job) {
        int taken = 0;
        try (Job scratch = job.step()) {
            for (int link : Order.falling(part.size(), each -> -part.source(each), scratch)) {
                taken += set.put(nodes.id(part.source(link)), nodes.id(part.target(link)), part.score(link)) ? 1 : 0;
            }
        }
        return taken;
    }
}
