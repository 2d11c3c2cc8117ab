package linkpred.procedure;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import linkpred.evaluate.Predictor;
import linkpred.evaluate.QuickMeasures;
import linkpred.evaluate.Split;
import linkpred.evaluate.SplitPolicy;
import linkpred.feature.FeatureInput;
import linkpred.feature.Features;
import linkpred.feature.Shape;
import linkpred.graph.Graph;
import linkpred.graph.GraphSpec;
import linkpred.graph.LabelSides;
import linkpred.graph.Moment;
import linkpred.learn.Model;
import linkpred.learn.ModelScorer;
import linkpred.learn.StoredModel;
import linkpred.learn.Trainer;
import linkpred.learn.TrainingConfig;
import linkpred.measure.Catalog;
import linkpred.measure.Measure;
import linkpred.procedure.Answerability.Walks;
import linkpred.procedure.PredictorSpec.Kind;
import linkpred.rank.Candidates;
import linkpred.rank.Limits;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.run.Spelling;
import linkpred.store.Models;
import linkpred.store.Store;
import linkpred.store.read.Snapshot;
import org.jspecify.annotations.Nullable;

/** The predictors that a call to {@code linkpred.evaluate} compares. All get the same graph and the same candidates. */
final class Predictors {
    static final Key<List<PredictorSpec>> PREDICTORS = Key.of(
                    "predictors",
                    "a list, not empty, of measure names, 'supervised', or maps such as {measure: 'katz', beta: 0.01} or {model: 'friends'}",
                    "What to compare.",
                    Predictors::read)
            .byDefault("the measures that are quick on this graph");

    private interface Factory {
        Predictor on(Snapshot snapshot, Job job);
    }

    private final List<PredictorSpec> specs;
    private final NodeSelector sources;
    private final NodeSelector targets;
    private final List<ByModel> models = new ArrayList<>();
    private final List<Factory> factories = new ArrayList<>();

    /** Those of a model that is trained for this call. */
    private LabelSides sides = LabelSides.ANY;

    /** Make it before the snapshot is read, from a config {@link #withKeysOfModels with the keys of its models}. */
    Predictors(Config config, NodeSelector sources, NodeSelector targets, Store store) {
        this.specs = config.getOr(PREDICTORS, List.of());
        this.sources = sources;
        this.targets = targets;
        Config timeless = config.only(EvaluateCalls.KEYS.stream()
                .filter(key -> !key.equals(SplitSpec.AS_OF))
                .toList());
        for (PredictorSpec spec : specs) {
            factories.add(
                    switch (spec.kind()) {
                        case MEASURE -> (_, _) -> Predictor.of(spec.measure(), spec.settings());
                        case SUPERVISED -> supervised(spec.settings(), timeless, store);
                        case STORED -> stored(new ByModel(spec.name(), timeless, store));
                    });
        }
    }

    private static @Nullable List<PredictorSpec> read(Object value) {
        List<?> items = value instanceof List<?> list ? list : List.of(value);
        return !items.isEmpty() && items.stream().allMatch(item -> item instanceof String || item instanceof Map)
                ? items.stream()
                        .map(item -> Calls.map(item instanceof String ? Map.of(Request.MEASURE.name(), item) : item))
                        .map(PredictorSpec::of)
                        .distinct()
                        .toList()
                : null;
    }

    /** The call's config, with the graph that its stored models remember. */
    static Config withKeysOfModels(Config call, Store store) {
        Config config = call;
        for (PredictorSpec spec : call.getOr(PREDICTORS, List.of())) {
            if (spec.kind() == Kind.STORED) {
                Moment end =
                        Models.of(store, MeasureCalls.CATALOG).get(spec.name()).end();
                if (!call.has(SplitSpec.POSITIVES) && (end == null || call.has(SplitSpec.HOLDOUT))) {
                    throw mayHaveSeen(spec.name(), end);
                }
                config = new ByModel(spec.name(), config, store).config;
            }
        }
        return config;
    }

    private Factory supervised(Config settings, Config call, Store store) {
        Config training = settings.with(Candidates.MIN_DEGREE, call.get(Candidates.MIN_DEGREE));
        training = settings.has(TrainingConfig.SEED)
                ? training
                : training.with(TrainingConfig.SEED, call.get(SplitSpec.SEED));
        training = sources.label == null ? training : training.with(StoredModel.SOURCES, sources.label);
        Config complete = targets.label == null ? training : training.with(StoredModel.TARGETS, targets.label);
        // It learns from all nodes of its two sides, also where the call asks about a few.
        TrainingSpec learned = new TrainingSpec(complete, GraphSpec.of(call), store);
        sides = learned.sides;
        return (snapshot, job) -> supervised(
                complete, learned.input(snapshot, job), learned.candidates(snapshot, job), call.getOr(Limits.TOP_K, 0));
    }

    /** A model that is trained on the visible side of a split. */
    private static Predictor supervised(Config training, FeatureInput input, Candidates question, int topK) {
        Catalog measures = MeasureCalls.CATALOG;
        // A misspelt feature is refused before any other predictor has run.
        new Features(Shape.of(input), measures)
                .chosen(TrainingConfig.of(training).features(), input.properties());
        return new Predictor(Trainer.SUPERVISED, (visible, _, job) -> {
            FeatureInput seen = input.on(visible);
            Model model = Trainer.train(seen, question.on(visible.graph()), training, measures, job)
                    .model();
            return ModelScorer.of(model, seen, measures, topK, job);
        });
    }

    private Factory stored(ByModel model) {
        models.add(model);
        return (snapshot, job) -> new Predictor(model.name(), (visible, _, step) -> model.on(visible, snapshot, step));
    }

    /** Those of the wanted pairs that every model can rank. */
    Candidates candidates(CandidateSpec wanted, Snapshot snapshot, int minDegree, Job job) {
        wanted.within(Trainer.SUPERVISED, sides);
        models.forEach(model -> model.restrict(wanted, snapshot.graph(), job));
        return wanted.on(snapshot, minDegree, job);
    }

    /** Refuses a measure that the call names and that can give nothing. */
    void requireAnswerable(Answerability answerability, Graph graph, Job job) {
        for (PredictorSpec spec : specs) {
            if (spec.kind() == Kind.MEASURE) {
                answerability.require(spec.name(), Walks.of(spec.measure(), spec.settings(), graph, job));
            }
        }
    }

    List<Predictor> on(SplitPolicy.Result hidden, Answerability answerability, Snapshot snapshot, Job job) {
        if (specs.isEmpty()) {
            return quickMeasures(hidden.split(), answerability, job);
        }
        for (ByModel model : models) {
            Moment end = model.stored.end();
            if ((end == null ? Double.POSITIVE_INFINITY : end.value()) > hidden.absentUntil()) {
                throw mayHaveSeen(model.name(), end);
            }
        }
        List<Predictor> predictors = new ArrayList<>();
        for (PredictorSpec spec : specs) {
            predictors.add(factories.get(predictors.size()).on(snapshot, job).named(spec.nameAmong(specs)));
        }
        return predictors;
    }

    private static List<Predictor> quickMeasures(Split split, Answerability answerability, Job job) {
        Map<Walks, Boolean> answers = new HashMap<>();
        List<Measure> able = MeasureCalls.CATALOG.measures().stream()
                .filter(measure -> answers.computeIfAbsent(
                        Walks.of(measure, Config.EMPTY, split.graph(), job), answerability::allows))
                .toList();
        return QuickMeasures.among(able, split, job).stream()
                .map(measure -> Predictor.of(measure, Config.EMPTY))
                .toList();
    }

    private static BadInput mayHaveSeen(String model, @Nullable Moment end) {
        return new BadInput("The model " + Spelling.show(model)
                + " in `predictors` may have been trained on the hidden links, which"
                + " would flatter it. Use 'supervised', which is trained on the visible links only, or give "
                + (end == null ? "" : "an `asOf` at or after the end of its training data, " + end + ", or ")
                + "`positives` that are not in the graph.");
    }
}
