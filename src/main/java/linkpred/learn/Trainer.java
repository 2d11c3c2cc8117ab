package linkpred.learn;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import linkpred.evaluate.Mirrors;
import linkpred.evaluate.Splitter;
import linkpred.feature.Feature;
import linkpred.feature.FeatureInput;
import linkpred.feature.Features;
import linkpred.feature.Shape;
import linkpred.measure.Catalog;
import linkpred.measure.Measure;
import linkpred.rank.Candidates;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Spelling;

/**
 * Trains a model: cuts folds, samples a training set, selects features, fits and calibrates (supervised link prediction as
 * in Lichtenwalter, Lussier and Chawla, 2010). On the validation fold the model must match the precision of the baseline,
 * the best single measure. One that falls short is blended with that measure in steps, since on few links the miss may be
 * chance; at worst it becomes the measure. What passes is refitted with the validation fold included.
 */
public final class Trainer {
    /** What a model is called before it has a name. */
    public static final String SUPERVISED = "supervised";

    private static final List<Double> BASELINE_SHARES = List.of(0.3, 0.6, 0.8, 0.95);
    private static final String SMALLER = "Name fewer `features` or `nodeProperties`, lower `negativeSamplingRatio`,"
            + " narrow the graph with `nodeLabels` or `relationshipTypes`";

    /** The measures among the features, which the model may become. With none, it stays as it is fitted. */
    private final List<Measure> fallbacks;

    private final FeatureInput input;
    private final Catalog measures;
    private final Mirrors mirrors;
    private final TrainingSet set;
    private final FeatureSelection selection;
    private final ModelFitter fitter;
    private final Model stoppedEarly;
    private final Validation validation;
    private final Job job;

    /** With the time that it took to measure the model, and the baseline. */
    public record Result(Model model, TrainingReport report, Mirrors mirrors, long millis, long baselineMillis) {}

    /**
     * Of the config, the keys of a {@link TrainingConfig} count.
     *
     * @param question the pairs to learn about, on the input's graph: every positive, negative and validation pair is one
     */
    public static Result train(FeatureInput input, Candidates question, Config config, Catalog measures, Job job) {
        try (Job step = job.step("Training", SMALLER)) {
            return new Trainer(input, question, TrainingConfig.of(config), measures, step).selectModel(job);
        }
    }

    private Trainer(FeatureInput given, Candidates question, TrainingConfig config, Catalog measures, Job job) {
        this.measures = measures;
        this.job = job;
        Shape shape = Shape.of(given);
        List<Feature> features = new Features(shape, measures).chosen(config.features(), given.properties());
        Splitter splitter = new Splitter(given.history(), question, job);
        mirrors = splitter.mirrors();
        input = given.on(splitter.history());
        Folds folds = Folds.of(splitter, shape.timed(), config.seed(), job);
        set = new TrainingSet(
                folds, splitter, features, input, question.on(input.history().graph()), config, job);
        try (Job step = job.step("Selecting features")) {
            selection = FeatureSelection.of(
                    set.features(), set.training(set.features(), step), config.maxCorrelation(), step);
        }
        fallbacks = fallbacks(shape);
        fitter = new ModelFitter(set, shape, selection.kept(), config.seed(), job);
        stoppedEarly = fitter.fit(job);
        validation = new Validation(folds.validation(), splitter, input, stoppedEarly, measures, job);
    }

    /** Between two sides, many measures are 0 for every pair. A model that became one of those would give no rows. */
    private List<Measure> fallbacks(Shape shape) {
        if (shape.sided() && set.features().stream().allMatch(set::isAlwaysZero)) {
            throw new BadInput("There is nothing to learn from: `features` are " + Spelling.show(set.features())
                    + ", which are 0 for every pair of a source and a target. Across two sides, use `rp3beta` or `l3`"
                    + " without `directed`, or leave `features` out.");
        }
        return measures.measures().stream()
                .filter(measure -> set.features().contains(measure.name()))
                .filter(measure -> !shape.sided() || !set.isAlwaysZero(measure.name()))
                .toList();
    }

    /** The holder holds what the model has fitted. */
    private Result selectModel(Job holder) {
        Validation.Result baseline =
                validation.best(fallbacks.isEmpty() ? Features.quickMeasures(measures) : fallbacks);
        Validation.Result result = validation.of(stoppedEarly);
        boolean hasFeatures = !stoppedEarly.features().isEmpty();
        if (fallbacks.isEmpty() || (hasFeatures && result.precision() >= baseline.precision())) {
            return report(fitter.refit(stoppedEarly, job), result, baseline, holder);
        }
        Model single = fitter.ofMeasure(baseline.predictor(), job);
        for (double share : hasFeatures ? BASELINE_SHARES : List.<Double>of()) {
            result = validation.of(stoppedEarly.blend(single, share));
            if (result.precision() >= baseline.precision()) {
                Model blended = fitter.refit(stoppedEarly, job).blend(single, share);
                return report(fitter.calibrated(blended, job), result, baseline, holder);
            }
        }
        return report(single, validation.of(single), baseline, holder);
    }

    private Result report(Model chosen, Validation.Result result, Validation.Result baseline, Job holder) {
        Model model = Calibration.toWholeGraph(chosen, set, job);
        double[] importances = model.importances(set.validation(model.features(), job));
        List<TrainingReport.Kept> kept = IntStream.range(0, importances.length)
                .mapToObj(feature -> {
                    String name = model.features().get(feature);
                    return new TrainingReport.Kept(
                            name, importances[feature], selection.aurocs().get(name));
                })
                .sorted(Comparator.comparingDouble(feature -> -feature.importance()))
                .toList();
        List<TrainingReport.Dropped> dropped = new ArrayList<>(selection.dropped());
        for (String name : selection.kept()) {
            dropped.add(new TrainingReport.Dropped(
                    name, "No model did better on the validation links than " + baseline.predictor() + "."));
        }
        dropped.removeIf(feature -> model.features().contains(feature.name()));
        return new Result(
                model.fittedTo(input, measures, holder),
                new TrainingReport(result.columns(), baseline.columns(), kept, dropped),
                mirrors,
                result.millis(),
                baseline.millis());
    }
}
