package linkpred.procedure;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import linkpred.evaluate.Evaluation;
import linkpred.evaluate.Metrics;
import linkpred.evaluate.Predictor;
import linkpred.evaluate.Split;
import linkpred.evaluate.SplitPolicy;
import linkpred.graph.GraphSpec;
import linkpred.rank.Candidates;
import linkpred.rank.Limits;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.run.Spelling;
import linkpred.store.Store;
import linkpred.store.cache.GraphReader;
import linkpred.store.read.Snapshot;
import org.jspecify.annotations.Nullable;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** Compares predictors on links that they have not seen. */
public final class EvaluateCalls extends Calls {
    private static final Key<Integer> TOP_N = Key.count(Limits.TOP_N.name(), 1, "Where precision and recall are read.")
            .byDefault("the number of positives");
    private static final Key<Integer> TOP_K = Key.count(
                    Limits.TOP_K.name(), 1, "Where recallAtK, ndcg and hits are read.")
            .orElse(Evaluation.DEFAULT_TOP_K);
    static final List<Key<?>> KEYS = Request.keys(
            List.of(Predictors.PREDICTORS),
            GraphSpec.KEYS.stream().filter(key -> !key.equals(GraphSpec.AS_OF)).toList(),
            SplitSpec.KEYS,
            List.of(NodeSelector.SOURCES, NodeSelector.TARGETS, Candidates.MIN_DEGREE, TOP_N, TOP_K, Job.CONCURRENCY));

    static final List<Usage> USAGES =
            List.of(new Usage("linkpred.evaluate", KEYS, "CALL linkpred.evaluate({timeProperty: 'since'})"));

    /** Neo4j reads a procedure's columns from the fields of one flat record, so those of {@link Metrics} stand here again. */
    public record Evaluated(
            String predictor,
            double precision,
            double recall,
            double lift,
            @Nullable Double auroc,
            double averagePrecision,
            double recallAtK,
            double ndcg,
            double mrr,
            @Nullable Double hits,
            long positives,
            long candidates,
            long unpredictable,
            List<String> sampled,
            long millis) {}

    @Procedure(name = "linkpred.evaluate", mode = Mode.READ)
    @NotThreadSafe
    @Description("Hides some links and reports how well each predictor finds them again, the most precise first.")
    public Stream<Evaluated> evaluate(@Name(value = "config", defaultValue = "{}") @Nullable Object config) {
        return ArgumentError.guard(() -> evaluate(parse(map(config)), store()).stream()
                .sorted(Comparator.comparingDouble(Evaluated::precision)
                        .thenComparingDouble(Evaluated::averagePrecision)
                        .reversed()));
    }

    private static Config parse(Map<String, @Nullable Object> given) {
        for (Key<?> key : Request.SCORING_KEYS) {
            if (Config.peek(given, key) != null) {
                throw new BadInput("Unknown key '" + key.name()
                        + "'. List what to compare in `predictors`, such as ['katz', {model: 'friends'}].");
            }
        }
        return Config.parse(given, KEYS);
    }

    private static List<Evaluated> evaluate(Config call, Store store) {
        Config config = Predictors.withKeysOfModels(call, store);
        SplitSpec splitSpec = new SplitSpec(config);
        NodeSelector sources = NodeSelector.of(config, NodeSelector.SOURCES, store);
        NodeSelector targets = NodeSelector.of(config, NodeSelector.TARGETS, store);
        Predictors predictors = new Predictors(config, sources, targets, store);
        GraphReader reader = store.reader(splitSpec.spec());
        List<Evaluated> rows = new ArrayList<>();
        if (sources.isNobody() || targets.isNobody()) {
            return rows;
        }
        try (Job job = store.call(config)) {
            Snapshot snapshot = splitSpec.read(reader, job);
            CandidateSpec wanted = new CandidateSpec(splitSpec.spec(), sources, targets, store);
            Answerability answerability = splitSpec.admitListedPairs(wanted, store);
            Candidates question = predictors.candidates(wanted, snapshot, splitSpec.minDegree(), job);
            predictors.requireAnswerable(answerability, snapshot.graph(), job);
            SplitPolicy.Result hidden = splitSpec.split(snapshot, question, job);
            for (Predictor predictor : predictors.on(hidden, answerability, snapshot, job)) {
                rows.add(row(predictor, hidden.split(), config, job));
            }
        }
        return rows;
    }

    private static Evaluated row(Predictor predictor, Split split, Config config, Job job) {
        long began = System.nanoTime();
        try (Job step = job.step("Evaluating " + predictor.name())) {
            Metrics metrics = predictor
                    .on(split, step)
                    .metrics(config.getOr(TOP_N, split.positives().size()), config.get(TOP_K), step);
            return new Evaluated(
                    predictor.name(),
                    metrics.precision(),
                    metrics.recall(),
                    metrics.lift(),
                    metrics.auroc(),
                    metrics.averagePrecision(),
                    metrics.recallAtK(),
                    metrics.ndcg(),
                    metrics.mrr(),
                    metrics.hits(),
                    metrics.positives(),
                    metrics.candidates(),
                    metrics.unpredictable(),
                    metrics.sampled(),
                    TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began));
        } catch (BadInput refusal) {
            throw new BadInput("Cannot evaluate " + Spelling.show(predictor.name()) + ". " + refusal.getMessage());
        } finally {
            // What one predictor derived was counted against its step, and the next has no use for most of it.
            split.graph().derived().clear();
        }
    }
}
