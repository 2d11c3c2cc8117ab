package linkpred.evaluate;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerArray;
import linkpred.run.Job;

/**
 * Without direction, a scorer that is not symmetric ranks a pair by the better of two scores, which come in two different
 * rows. So the pairs among a bounded sample of nodes keep the best bucket that they have been seen in.
 */
final class BetterOrders {
    /** Their pairs take 50 MB. */
    static final int MOST_NODES = 5000;

    private static final int UNSAMPLED = -1;

    private final Levels levels;
    private final Job job;
    private final int[] slots;
    private final int[] weights;
    private final int count;
    /** How far above the end of the buckets each pair is; 0 for one with no evidence. */
    private final AtomicIntegerArray heights;

    BetterOrders(Sample rows, Sweep sweep, Levels levels, Job job) {
        this.levels = levels;
        this.job = job;
        slots = job.ints(sweep.split().graph().nodeCount());
        Arrays.fill(slots, UNSAMPLED);
        weights = job.ints(rows.size());
        int used = 0;
        for (int i = 0; i < rows.size(); i++) {
            if (sweep.candidates().isEitherEnd(rows.items()[i])) {
                slots[rows.items()[i]] = used;
                weights[used++] = rows.weights()[i];
            }
        }
        count = used;
        heights = new AtomicIntegerArray(job.reserveArray(cell(count, 0), Integer.BYTES));
    }

    private static int cell(int higher, int lower) {
        return higher * (higher - 1) / 2 + lower;
    }

    void add(ScoredRow row) {
        int slot = slots[row.source()];
        Scores shared = row.shared();
        for (int i = 0; i < shared.size(); i++) {
            int other = slots[row.sharedWith(i)];
            if (other != UNSAMPLED) {
                int height = levels.bucketCount() - levels.bucket(shared.score(i), shared.tie(i));
                heights.accumulateAndGet(cell(Math.max(slot, other), Math.min(slot, other)), height, Math::max);
            }
        }
    }

    void addTo(double[] negatives) {
        double nodes = Arrays.stream(weights).asDoubleStream().sum();
        double squares = Arrays.stream(weights)
                .mapToDouble(weight -> (double) weight * weight)
                .sum();
        // No two nodes of one stratum are drawn, so the pairs that were seen stand for theirs too.
        double scale = nodes * (nodes - 1) / (nodes * nodes - squares);
        for (int higher = 1; higher < count; higher++) {
            job.check();
            for (int lower = 0; lower < higher; lower++) {
                int height = heights.get(cell(higher, lower));
                if (height > 0) {
                    negatives[levels.bucketCount() - height] += scale * weights[higher] * weights[lower];
                }
            }
        }
    }
}
