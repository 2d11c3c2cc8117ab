package linkpred.evaluate;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import linkpred.run.Job;

/** Counts in halves of pairs. Each thread keeps its own, and as they are whole numbers their sum is always the same. */
final class Buckets {
    private final int count;
    private final Job job;
    private final Queue<long[]> parts = new ConcurrentLinkedQueue<>();

    Buckets(int count, Job job) {
        this.count = count;
        this.job = job;
    }

    long[] halvesForThread() {
        long[] part = job.longs(count);
        parts.add(part);
        return part;
    }

    double[] pairs() {
        double[] pairs = job.doubles(count);
        for (int bucket = 0; bucket < count; bucket++) {
            long halves = 0;
            for (long[] part : parts) {
                halves += part[bucket];
            }
            pairs[bucket] = halves / 2.0;
        }
        return pairs;
    }
}
