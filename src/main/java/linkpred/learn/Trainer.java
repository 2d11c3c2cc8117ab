package linkpred.learn;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import linkpred.evaluate.Splitter;
import linkpred.feature.Feature;
import linkpred.feature.FeatureInput;
import linkpred.feature.Features;
import linkpred.feature.Shape;
import linkpred.measure.Catalog;
import linkpred.measure.Measure;
import linkpred.rank.Candidates;
import linkpred.run.Config;
import linkpred.run.Job;

/**
 * Trains a model: hides links and draws rows, selects features, and fits. The result must match the best single measure's
 * precision on the validation links. One that falls short is moved towards that measure in steps, since on few links the
 * miss may be chance; at worst it becomes the measure. What passes is fitted again with the validation rows included.
 */
public final class Trainer {
    /** What a model is called before it has a name. */
    public static final String SUPERVISED = "supervised";

    private static final List<Double> SHARES_OF_MEASURE = List.of(0.3, 0.6, 0.8, 0.95);
    private static final String SMALLER = "Name fewer `features` or `nodeProperties`, lower `negativeSamplingRatio`,"
            + " narrow the graph with `nodeLabels` or `relationshipTypes`";

    private final List<String> names;
    private final List<Measure> rivals;
    /** Whether the rivals are among the features. If the caller named no measure, the model cannot become one. */
    private final boolean mayFollow;

    private final Learner learner;
    private final FeatureSelection selection;
    private final Model first;
    private final Validation validation;
    private final Job job;

    /** With the time that it took to measure the model, and the best single measure. */
    public record Result(Model model, TrainingReport report, long millis, long baselineMillis) {}

    /** Of the config, `minDegree` and the keys of a {@link TrainingConfig} count. */
    public static Result train(FeatureInput facts, Config config, Catalog measures, Job job) {
        return train(facts, facts.candidates(config.get(Candidates.MIN_DEGREE)), config, measures, job);
    }

    /**
     * Of the config, the keys of a {@link TrainingConfig} count.
     *
     * @param question the pairs to learn about, on the input's graph: every positive, negative and validation pair is one
     */
    public static Result train(FeatureInput facts, Candidates question, Config config, Catalog measures, Job job) {
        try (Job step = job.step("Training", SMALLER)) {
            return new Trainer(facts, question, TrainingConfig.of(config), measures, step).choose();
        }
    }

    private Trainer(FeatureInput facts, Candidates question, TrainingConfig recipe, Catalog measures, Job job) {
        this.job = job;
        Shape shape = Shape.of(facts);
        List<Feature> features = new Features(shape, measures).chosen(recipe.features(), facts.properties());
        names = features.stream().map(Feature::name).toList();
        mayFollow = measures.names().stream().anyMatch(names::contains);
        rivals = mayFollow
                ? measures.measures().stream()
                        .filter(measure -> names.contains(measure.name()))
                        .toList()
                : Features.quickMeasures(measures);
        Splitter splitter = new Splitter(facts.history(), question, job);
        Folds folds = Folds.of(splitter, shape.timed(), recipe.seed(), job);
        TrainingSet lessons = new TrainingSet(folds, features, facts, question, recipe, job);
        try (Job step = job.step("Selecting features")) {
            int[] all = IntStream.range(0, names.size()).toArray();
            selection = new FeatureSelection(
                    names, DrawnPairs.table(lessons.training, all, step), recipe.maxCorrelation(), step);
        }
        learner = new Learner(lessons, shape, names, selection.kept(), recipe.seed(), job);
        first = learner.first(job);
        validation = new Validation(folds.validation(), splitter, facts, first, measures, job);
    }

    private Result choose() {
        Validation.Figures baseline = validation.best(rivals);
        Validation.Figures result = validation.of(first);
        if (!mayFollow
                || (result.precision() >= baseline.precision()
                        && !first.features().isEmpty())) {
            return report(last(), result, baseline);
        }
        Model single = learner.following(names.indexOf(baseline.predictor()), job);
        for (double share : first.features().isEmpty() ? List.<Double>of() : SHARES_OF_MEASURE) {
            result = validation.of(first.towards(single, share));
            if (result.precision() >= baseline.precision()) {
                return report(learner.levelled(last().towards(single, share), job), result, baseline);
            }
        }
        return report(single, validation.of(single), baseline);
    }

    private Model last() {
        return learner.last(first.forest().trees().size(), job);
    }

    private Result report(Model chosen, Validation.Figures result, Validation.Figures baseline) {
        Model model = learner.forToday(chosen, job);
        double[] importances = learner.importances(model, job);
        List<TrainingReport.Kept> kept = IntStream.range(0, importances.length)
                .mapToObj(feature -> {
                    String name = model.features().get(feature);
                    return new TrainingReport.Kept(name, importances[feature], selection.auroc(names.indexOf(name)));
                })
                .sorted(Comparator.comparingDouble(feature -> -feature.importance()))
                .toList();
        List<TrainingReport.Dropped> dropped = new ArrayList<>(selection.dropped());
        for (int column : selection.kept()) {
            dropped.add(new TrainingReport.Dropped(
                    names.get(column),
                    "No model did better on the validation links than " + baseline.predictor() + "."));
        }
        dropped.removeIf(feature -> model.features().contains(feature.name()));
        return new Result(
                model,
                new TrainingReport(result.columns(), baseline.columns(), kept, dropped),
                result.millis(),
                baseline.millis());
    }
}
