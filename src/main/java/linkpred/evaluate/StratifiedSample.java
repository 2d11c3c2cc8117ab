package linkpred.evaluate;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import linkpred.graph.Order;
import linkpred.run.Job;

/**
 * Items that stand for others: a stratified sample, or all of them. The items are put in order of size and cut into
 * strata, and one is drawn from each. Its weight is the stratum's length, so weighted sums have no bias, and they stay
 * whole numbers, whose total does not depend on the threads.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record StratifiedSample(int[] items, int[] weights, boolean exact) {
    /** The fewest draws, whatever they cost. It bounds the sampling error. */
    static final int LEAST = 1000;

    private static final double STRIDE_GROWTH = 1.1;
    static final long SEED = 42;

    static StratifiedSample all(int[] items, Job job) {
        int[] weights = job.ints(items.length);
        Arrays.fill(weights, 1);
        return new StratifiedSample(items, weights, true);
    }

    /**
     * As many of the items as the budget pays for, and at most {@code most}.
     *
     * @param size orders the items, so that those of a stratum are alike
     * @param favourCostly draws an item in proportion to the root of its cost, which is Neyman's allocation where what
     *     an item adds to the sum grows as its cost does
     */
    static StratifiedSample of(
            int[] items,
            IntToDoubleFunction cost,
            IntToDoubleFunction size,
            boolean favourCostly,
            double budget,
            int most,
            Job job) {
        double[] costs = job.doubles(items.length);
        Arrays.setAll(costs, i -> Math.max(1, cost.applyAsDouble(items[i])));
        if (items.length <= LEAST
                || (items.length <= most && Arrays.stream(costs).sum() <= budget)) {
            return all(items, job);
        }
        int[] order = Order.falling(items.length, i -> size.applyAsDouble(items[i]), job);
        if (favourCostly) {
            Order.sortFalling(order, i -> costs[i], job);
        }
        job.reserveArray(items.length, 2 * Integer.BYTES);
        IntToDoubleFunction spacing = i -> favourCostly ? Math.sqrt(costs[order[0]] / costs[i]) : 1;
        StratifiedSample drawn = all(order, job);
        for (double stride = 1 / spacing.applyAsDouble(order[order.length - 1]);
                drawn.size() > most || drawn.sum(i -> costs[i]) > budget;
                stride *= STRIDE_GROWTH) {
            job.check();
            StratifiedSample fewer = draw(order, spacing, stride);
            if (fewer.size() < LEAST) {
                break;
            }
            drawn = fewer;
        }
        return new StratifiedSample(
                Arrays.stream(drawn.items).map(i -> items[i]).toArray(), drawn.weights, drawn.size() == items.length);
    }

    private static StratifiedSample draw(int[] order, IntToDoubleFunction spacing, double stride) {
        SplittableRandom random = new SplittableRandom(SEED);
        int[] items = new int[order.length];
        int[] weights = new int[order.length];
        int count = 0;
        double edge = 0;
        for (int from = 0; from < order.length; from += weights[count++]) {
            edge += Math.max(1, stride * spacing.applyAsDouble(order[from]));
            weights[count] = Math.max(1, (int) Math.min(order.length, edge) - from);
            items[count] = order[from + random.nextInt(weights[count])];
        }
        return new StratifiedSample(Arrays.copyOf(items, count), Arrays.copyOf(weights, count), false);
    }

    int size() {
        return items.length;
    }

    private double sum(IntToDoubleFunction value) {
        return Arrays.stream(items).mapToDouble(value).sum();
    }
}
