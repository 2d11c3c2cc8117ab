package linkpred.evaluate;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import linkpred.run.Job;

/** Bins that each thread fills by itself. They hold multiples of one half, so their sum does not depend on the threads. */
final class Histogram {
    private final int binCount;
    private final Job job;
    private final Queue<double[]> parts = new ConcurrentLinkedQueue<>();

    Histogram(int binCount, Job job) {
        this.binCount = binCount;
        this.job = job;
    }

    double[] binsForThread() {
        double[] part = job.doubles(binCount);
        parts.add(part);
        return part;
    }

    double[] sum() {
        double[] sum = job.doubles(binCount);
        for (double[] part : parts) {
            for (int bin = 0; bin < binCount; bin++) {
                sum[bin] += part[bin];
            }
        }
        return sum;
    }
}
