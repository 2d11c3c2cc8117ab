package linkpred.measure.hitting;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import linkpred.run.Job;
import linkpred.score.Collector;

/**
 * Lazy evaluation of targets whose scores are dear but whose upper bounds are cheap: a priority queue scores them by
 * falling bound while one can count.
 */
final class BestFirst {
    /** Once it has scored this many more than the row holds, the floor is high enough to tell what the rest will cost. */
    private static final int TRIAL_TARGETS = 32;

    private final double[] bounds;
    private final int[] targets;
    private final Job job;
    private int count;

    BestFirst(int nodeCount, Job job) {
        this.bounds = job.doubles(nodeCount);
        this.targets = job.ints(nodeCount);
        this.job = job;
    }

    void add(Collector row, int target, double bound) {
        if (bound >= row.floor() && row.wants(target)) {
            bounds[target] = bound;
            targets[count++] = target;
        }
    }

    /** Offers the targets that were added, and forgets them. Each may get a tighter bound when its turn has come. */
    void offerTo(Collector row, IntToDoubleFunction tighterBound, IntToDoubleFunction score, double costEach) {
        int size = count;
        count = 0;
        if (size <= row.limit() && row.floor() == Double.NEGATIVE_INFINITY) {
            offerAll(row, size, score, costEach);
            return;
        }
        var queue = new IntHeapPriorityQueue(
                targets, size, (a, b) -> bounds[a] == bounds[b] ? a - b : Double.compare(bounds[b], bounds[a]));
        int scored = 0;
        while (!queue.isEmpty() && row.admits(queue.firstInt(), bounds[queue.firstInt()])) {
            job.check();
            int target = queue.firstInt();
            double tighter = tighterBound.applyAsDouble(target);
            if (tighter < bounds[target]) {
                bounds[target] = tighter;
                queue.changed();
                continue;
            }
            row.offer(queue.dequeueInt(), score.applyAsDouble(target), 0);
            if (++scored - TRIAL_TARGETS == (size <= row.limit() ? 0 : row.limit())) {
                long left = Arrays.stream(targets, 0, queue.size())
                        .filter(other -> row.admits(other, bounds[other]))
                        .count();
                requireWithinReach(left * costEach);
            }
        }
    }

    void offerTo(Collector row, IntToDoubleFunction score, double costEach) {
        offerTo(row, target -> bounds[target], score, costEach);
    }

    private void offerAll(Collector row, int size, IntToDoubleFunction score, double costEach) {
        requireWithinReach(size * costEach);
        // Threads that share a cache would otherwise all compute the same missing entry at the same time.
        long offset = Integer.toUnsignedLong(HashCommon.mix(row.source()));
        for (int i = 0; i < size; i++) {
            int target = targets[(int) ((offset + i) % size)];
            row.offer(target, score.applyAsDouble(target), 0);
        }
    }

    /** A row has one thread. */
    private void requireWithinReach(double steps) {
        job.requireWithinReach(steps * job.concurrency(), "Set a small `maxLength`, or ask for fewer `targets`");
    }
}
