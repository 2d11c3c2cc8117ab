package linkpred.procedure;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkpred.evaluate.Splitter;
import linkpred.graph.GraphSpec;
import linkpred.graph.History;
import linkpred.graph.Moment;
import linkpred.graph.Relationships;
import linkpred.learn.StoredModel;
import linkpred.learn.Trainer;
import linkpred.learn.TrainingReport;
import linkpred.learn.format.ModelFormat;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.store.Models;
import linkpred.store.Store;
import linkpred.store.read.Snapshot;
import org.jspecify.annotations.Nullable;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;

/** Trains a model and stores it. */
public final class TrainCalls extends Calls {
    private static final Key<String> MODEL =
            Key.text("model", "The name to store the model under.").byDefault("required");
    private static final Key<Boolean> REPLACE = Key.flag("replace", "Take the place of a model of the same name.");
    private static final List<Key<?>> KEYS =
            Request.keys(List.of(MODEL, REPLACE), StoredModel.KEYS, List.of(GraphSpec.AS_OF, Job.CONCURRENCY));
    private static final String IN_USE = "Add `replace: true`, or choose another name.";

    static final List<Usage> USAGES = List.of(new Usage(
            "linkpred.train", KEYS, "CALL linkpred.train({model: 'friends', timeProperty: 'since', replace: true})"));

    public record Trained(
            String model,
            Map<String, @Nullable Object> metrics,
            Map<String, @Nullable Object> baseline,
            List<Map<String, @Nullable Object>> features,
            List<Map<String, Object>> dropped,
            long trainMillis) {}

    @Procedure(name = "linkpred.train", mode = Mode.WRITE)
    @Description("Learns from the graph's own links which pairs will link, and stores the model under a name.")
    public Stream<Trained> train(@Name("config") @Nullable Object config) {
        return ArgumentError.guard(() -> {
            long began = System.nanoTime();
            Store store = store();
            Config parsed = Config.parse(map(config), KEYS);
            GraphSpec spec = GraphSpec.of(parsed);
            requireName(parsed, store);
            for (Key<String> side : List.of(StoredModel.SOURCES, StoredModel.TARGETS)) {
                if (parsed.isNull(side)) {
                    throw new BadInput(
                            "`" + side.name() + "` is null, which is nobody, so there is nothing to learn from."
                                    + " Give a label, or leave the key out.");
                }
            }
            return one(store, parsed, job -> train(parsed, spec, store, job, began));
        });
    }

    private static void requireName(Config config, Store store) {
        String name = config.get(MODEL);
        if (!config.get(REPLACE)) {
            Models.of(store, MeasureCalls.CATALOG).requireUnused(name, IN_USE);
        }
    }

    private static Trained train(Config config, GraphSpec spec, Store store, Job job, long began) {
        TrainingSpec training = new TrainingSpec(config, spec, store);
        Snapshot snapshot = training.read(job);
        History history = snapshot.history();
        Moment asOf = spec.asOf();
        if (asOf != null && hasUndatedEvidence(history.relationships())) {
            // It may mirror later links, and only the graph with those links can tell.
            training = new TrainingSpec(config, spec.withAsOf(null), store);
            snapshot = training.read(job);
            history = new Splitter(snapshot.history(), training.candidates(snapshot, job), job).upTo(asOf.value(), job);
        }
        Trainer.Result trained = Trainer.train(
                training.input(snapshot, job).on(history),
                training.candidates(snapshot, job).on(history.graph()),
                config,
                MeasureCalls.CATALOG,
                job);
        TrainingReport report = trained.report();
        String json = ModelFormat.write(
                new StoredModel(
                        trained.model(),
                        report,
                        config.only(StoredModel.KEYS),
                        training.sides,
                        trained.mirrors(),
                        end(history)),
                job);
        Models models = Models.of(store, MeasureCalls.CATALOG);
        models.requireReadable(json, "The trained model");
        models.lock();
        // Another training may have taken the name meanwhile.
        requireName(config, store);
        String name = config.get(MODEL);
        models.put(name, json);
        return new Trained(
                name,
                timed(report.metricsOf(name), trained.millis()),
                timed(report.baseline(), trained.baselineMillis()),
                report.features().stream().map(TrainingReport.Kept::columns).toList(),
                report.dropped().stream().map(TrainingReport.Dropped::columns).toList(),
                TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began));
    }

    private static Map<String, @Nullable Object> timed(Map<String, @Nullable Object> columns, long millis) {
        Map<String, @Nullable Object> all = new LinkedHashMap<>(columns);
        all.put("millis", millis);
        return all;
    }

    private static boolean hasUndatedEvidence(Relationships all) {
        return IntStream.range(0, all.size())
                .anyMatch(r -> all.time(r) == Relationships.UNDATED
                        && all.role(r).links()
                        && !all.role(r).predicted());
    }

    private static @Nullable Moment end(History history) {
        Relationships all = history.relationships();
        double latest =
                IntStream.range(0, all.size()).mapToDouble(all::time).max().orElse(Relationships.UNDATED);
        return latest == Relationships.UNDATED ? null : new Moment(latest, history.dates());
    }
}
