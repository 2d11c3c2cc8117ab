package linkpred.learn.boost;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Gradient boosting: returns trees that lower the examples' log loss when added to their offsets. Each tree is a Newton
 * step (Chen and Guestrin, XGBoost, 2016) on a random subsample of the rows and of the features (Friedman, Stochastic
 * gradient boosting, 2002), which regularises it and cuts its cost. A seed gives the same trees at any concurrency.
 *
 * @param earlyStoppingRounds how many trees in a row may fail to lower the loss on the validation set
 * @param minLeafHessian the least sum of p(1 − p) in a leaf, above 0
 * @param l2 the penalty on the square of a leaf's value
 */
public record Booster(
        int maxTrees,
        int earlyStoppingRounds,
        double learningRate,
        int maxLeaves,
        int maxDepth,
        double minLeafHessian,
        double l2,
        double rowFraction,
        double featureFraction) {

    public static final Booster DEFAULT = new Booster(300, 20, 0.1, 16, 5, 5, 10, 0.5, 0.5);

    /** Where early stopping comes late, a higher learning rate fits as well with fewer trees, which score faster. */
    public static final Booster FEWER_TREES = new Booster(120, 12, 0.2, 16, 5, 5, 10, 0.5, 0.5);

    private static final int ROWS_PER_TASK = 8192;

    public Booster withMaxTrees(int count) {
        return new Booster(
                count,
                earlyStoppingRounds,
                learningRate,
                maxLeaves,
                maxDepth,
                minLeafHessian,
                l2,
                rowFraction,
                featureFraction);
    }

    /** The scratch memory of a fit: a bin for each cell, and a row's log-odds, derivatives and place in the partition. */
    public static long scratchBytes(long rows, int width) {
        return rows * (width + Double.BYTES + 4L * Float.BYTES + 2L * Integer.BYTES);
    }

    /** With a validation set it stops early, and keeps the trees up to the least loss on that. */
    public Forest fit(Examples training, @Nullable Examples validation, long seed, Job job) {
        if (training.columns().length == 0) {
            return Forest.EMPTY;
        }
        try (Job step = job.step("Growing trees")) {
            Rounds rounds = new Rounds(this, training, seed, step);
            List<Tree> trees = new ArrayList<>();
            Examples heldOut = validation == null ? null : validation.plus(step);
            double bestLoss = heldOut == null ? 0 : heldOut.logLoss(step);
            int bestCount = 0;
            while (trees.size() < Math.min(maxTrees, (long) bestCount + earlyStoppingRounds)) {
                step.progress(trees.size(), maxTrees);
                trees.add(rounds.nextTree());
                double loss = heldOut == null ? 0 : lossAfter(trees.getLast(), heldOut, step);
                if (heldOut == null || loss < bestLoss) {
                    bestLoss = loss;
                    bestCount = trees.size();
                }
            }
            return new Forest(List.copyOf(trees.subList(0, bestCount)));
        }
    }

    private static double lossAfter(Tree tree, Examples heldOut, Job job) {
        heldOut.addTo(heldOut.offsets(), job, tree);
        return heldOut.logLoss(job);
    }

    /** What lasts from one boosting round to the next. */
    private static final class Rounds {
        private final Booster settings;
        private final Examples examples;
        private final Job job;
        private final SplittableRandom rowRandom;
        private final Random featureRandom;
        private final TreeGrower grower;
        private final int[] rows;
        /** The gradient and the hessian of each row, side by side. */
        private final float[] derivatives;

        Rounds(Booster settings, Examples training, long seed, Job job) {
            this.settings = settings;
            this.job = job;
            examples = training.plus(job);
            rowRandom = new SplittableRandom(seed);
            featureRandom = new Random(seed);
            Bins[] bins = new Bins[training.columns().length];
            job.forEach(
                    bins.length, feature -> bins[feature] = Bins.of(training.columns()[feature], training.size(), job));
            grower = new TreeGrower(bins, training.size(), settings, job);
            rows = job.ints(training.size());
            derivatives = new float[job.reserveArray(2L * training.size(), Float.BYTES)];
        }

        Tree nextTree() {
            double[] logOdds = examples.offsets();
            int count = sampleRows();
            job.parallel(count, ROWS_PER_TASK, () -> (from, to) -> {
                for (int i = from; i < to; i++) {
                    int row = rows[i];
                    double probability = Examples.probability(logOdds[row]);
                    derivatives[2 * row] = (float) (examples.labels()[row] ? probability - 1 : probability);
                    derivatives[2 * row + 1] = (float) (probability * (1 - probability));
                }
            });
            Tree tree = grower.grow(rows, count, sampleFeatures(), derivatives);
            examples.addTo(logOdds, job, tree);
            return tree;
        }

        private int sampleRows() {
            long limit = (long) (settings.rowFraction * (1L << Integer.SIZE));
            int count = 0;
            for (int row = 0; row < rows.length; row++) {
                rows[count] = row;
                count += (int) ((Integer.toUnsignedLong(rowRandom.nextInt()) - limit) >>> 63);
            }
            return count;
        }

        private int[] sampleFeatures() {
            int all = examples.columns().length;
            int[] shuffled = IntArrays.shuffle(IntStream.range(0, all).toArray(), featureRandom);
            return Arrays.copyOf(shuffled, (int) Math.ceil(settings.featureFraction * all));
        }
    }
}
