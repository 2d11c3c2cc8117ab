package linkpred.learn;

import linkpred.evaluate.Splitter;
import linkpred.learn.boost.Examples;
import linkpred.run.Job;

/** Calibration in the large: moves a model's bias, and so no rank, until its probabilities add up to the links to expect. */
final class Calibration {
    /** More than this would be the noise of a small graph. */
    private static final double MAX_SHIFT = 0.3;

    private static final int ITERATIONS = 5;

    private Calibration() {}

    /** To the positives of the training set. */
    static Model toTrainingSet(Model model, TrainingSet set, Job job) {
        try (Job step = job.step()) {
            Examples scored = set.all(model.features()).plus(step, model.linear(), model.forest());
            return model.plusBias(scored.fitIntercept(0, scored.size()));
        }
    }

    /**
     * Without time, every fold is sparser than the graph that will be predicted on, and its features do not tell all of the
     * difference. So over the whole graph's candidates, the probabilities are made to add up to a missing tenth: a ninth
     * of the links.
     */
    static Model toWholeGraph(Model model, TrainingSet set, Job job) {
        Examples examples = set.ofWholeGraph(model.features());
        if (examples == null) {
            return model;
        }
        try (Job step = job.step()) {
            double[] logOdds = examples.logOdds(step, model.linear(), model.forest());
            double missing = examples.positives().count() * Splitter.TENTHS / (Splitter.TENTHS - 1.0);
            double shift = 0;
            for (int iteration = 0; missing > 0 && iteration < ITERATIONS; iteration++) {
                double expected = 0;
                for (int row = 0; row < logOdds.length; row++) {
                    expected += examples.labels()[row]
                            ? 0
                            : Examples.probability(logOdds[row] + shift) * Math.exp(examples.offsets()[row]);
                }
                shift = Math.clamp(shift + Math.log(missing / expected), -MAX_SHIFT, MAX_SHIFT);
            }
            return model.plusBias(shift);
        }
    }
}
