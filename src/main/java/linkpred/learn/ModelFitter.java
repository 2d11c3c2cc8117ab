package linkpred.learn;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import linkpred.feature.Fitted;
import linkpred.feature.Shape;
import linkpred.learn.boost.Booster;
import linkpred.learn.boost.Examples;
import linkpred.learn.boost.Forest;
import linkpred.learn.boost.LogisticRegression;
import linkpred.learn.boost.Term;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Fits models to a training set: a logistic regression, and then boosted trees on its residuals. With time, the future
 * drifts away from the past, so early stopping keeps few trees and the regression decides the top of the ranking. A pilot
 * fit then weights the examples towards the likely pairs, and away from the many links that come as a surprise.
 */
final class ModelFitter {
    /** The refit has more examples than the fit that stopped early, and they bear more trees. */
    private static final double REFIT_TREE_FACTOR = 1.2;
    /** Keeps a measure's order even where the examples say nothing for it. */
    private static final double MIN_MEASURE_WEIGHT = 0.01;

    /** Links are correlated, and folds overlap, so the examples say less than their number suggests. */
    private static final double L2_PER_POSITIVE = 0.02;

    private static final double MAX_L2 = 200;
    /** A pair has full weight if the pilot finds it as likely as this top share of the positives. */
    private static final double FULL_WEIGHT_SHARE = 0.3;
    /** Trees learn a little from the unlikely pairs too, but only the likely ones decide when to stop. */
    private static final double MIN_TREE_WEIGHT = 0.05;

    private final TrainingSet set;
    private final Shape shape;
    private final List<String> selected;
    private final long seed;
    private final @Nullable Pilot pilot;

    /**
     * @param fullWeightFrom in log-odds
     * @param latestIntercept that of the latest fold, whose rate of links is the one to predict
     */
    private record Pilot(LogisticRegression model, double fullWeightFrom, double latestIntercept) {}

    ModelFitter(TrainingSet set, Shape shape, List<String> selected, long seed, Job job) {
        this.set = set;
        this.shape = shape;
        this.selected = selected;
        this.seed = seed;
        try (Job step = job.step()) {
            pilot = shape.timed() ? fitPilot(set, set.all(selected), step) : null;
        }
    }

    /** Some periods are busier than others. Each gets an intercept in its offsets, so that no feature must explain that. */
    private static Pilot fitPilot(TrainingSet set, Examples all, Job job) {
        LogisticRegression model = LogisticRegression.fit(all, _ -> 1, l2(all), job);
        Examples scored = all.plus(job, model);
        double[] ofPositives = all.positives()
                .mapToDouble(row -> scored.offsets()[row] - all.offsets()[row])
                .sorted()
                .toArray();
        double intercept = 0;
        for (int fold = 0; fold < set.foldCount(); fold++) {
            intercept = scored.fitIntercept(set.foldStart(fold), set.foldStart(fold + 1));
            for (int row = set.foldStart(fold); row < set.foldStart(fold + 1); row++) {
                all.offsets()[row] += intercept;
            }
        }
        return new Pilot(
                model,
                ofPositives.length == 0 ? 0 : ofPositives[(int) ((1 - FULL_WEIGHT_SHARE) * ofPositives.length)],
                intercept);
    }

    private static double l2(Examples examples) {
        return Math.min(MAX_L2, 1 + L2_PER_POSITIVE * examples.positives().count());
    }

    /** On the training folds, with early stopping on the validation fold. */
    Model fit(Job job) {
        try (Job step = job.step()) {
            Examples training = set.training(selected, step);
            LogisticRegression linear = fitLinear(training, step);
            Examples validation = subsample(set.validation(selected, step).plus(step, linear), 0, step);
            Forest forest = booster()
                    .fit(subsample(training.plus(step, linear), MIN_TREE_WEIGHT, step), validation, seed, step);
            return new Model(shape, selected, linear, forest, Fitted.NONE);
        }
    }

    /** On all folds, with about as many trees as early stopping left. */
    Model refit(Model stoppedEarly, Job job) {
        try (Job step = job.step()) {
            Examples all = set.all(selected);
            LogisticRegression linear = fitLinear(all, step);
            Forest forest = booster()
                    .withMaxTrees((int)
                            (REFIT_TREE_FACTOR * stoppedEarly.forest().trees().size()))
                    .fit(subsample(all.plus(step, linear), MIN_TREE_WEIGHT, step), null, seed, step);
            return inLatestPeriod(new Model(shape, selected, linear, forest, Fitted.NONE));
        }
    }

    /** One measure, turned into a probability (Platt scaling). */
    Model ofMeasure(String measure, Job job) {
        LogisticRegression fitted = LogisticRegression.fit(set.all(List.of(measure)), _ -> 1, 1, job);
        Term term = fitted.terms().getFirst();
        Term increasing =
                term.withWeight(Math.max(MIN_MEASURE_WEIGHT, term.weight())).unclipped();
        LogisticRegression linear = new LogisticRegression(fitted.bias(), List.of(increasing));
        return calibrated(new Model(shape, List.of(measure), linear, Forest.EMPTY, Fitted.NONE), job);
    }

    /** The same ranking, with probabilities that add up to the number of links. */
    Model calibrated(Model model, Job job) {
        return inLatestPeriod(Calibration.toTrainingSet(model, set, job));
    }

    private Model inLatestPeriod(Model model) {
        return pilot == null ? model : model.plusBias(pilot.latestIntercept);
    }

    /** With time few trees pass validation, and they must be careful ones. */
    private Booster booster() {
        return shape.timed() ? Booster.DEFAULT : Booster.FEWER_TREES;
    }

    private LogisticRegression fitLinear(Examples examples, Job job) {
        try (Job step = job.step()) {
            return LogisticRegression.fit(examples, sampleWeights(examples, step), l2(examples), step);
        }
    }

    private IntToDoubleFunction sampleWeights(Examples examples, Job job) {
        if (pilot == null) {
            return _ -> 1;
        }
        double[] logOdds = examples.logOdds(job, pilot.model);
        double fullWeightFrom = pilot.fullWeightFrom;
        return row -> Math.min(1, Math.exp(logOdds[row] - fullWeightFrom));
    }

    /** The booster takes no weights, so each example is kept with its weight as the probability. */
    private Examples subsample(Examples examples, double minWeight, Job job) {
        IntToDoubleFunction weight = sampleWeights(examples, job);
        return examples.filter(
                row -> HashRandom.uniform(seed, row) < Math.max(minWeight, weight.applyAsDouble(row)), job);
    }
}
