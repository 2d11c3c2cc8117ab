package linkpred.measure.solve;

import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import linkpred.run.Job;
import linkpred.run.Settings;

/** Keeps a few large vectors between calls, as fresh memory costs a solve as much as several of its passes. */
public final class Vectors {
    private static final int LEAST_KEPT_LENGTH = 1 << 13;
    private static final int KEPT_PER_THREAD = 10;
    /** Vectors serve for one another if their lengths differ by at most this fraction. */
    private static final int SPARE_DIVISOR = 64;

    private static final BlockingQueue<SoftReference<double[]>> KEPT =
            new ArrayBlockingQueue<>(KEPT_PER_THREAD * Settings.THREADS);

    private Vectors() {}

    /** At least so many zeros, until the job closes. */
    public static double[] borrow(int length, Job job) {
        double[] vector = borrowUsed(length, job);
        Arrays.fill(vector, 0);
        return vector;
    }

    /** The same, but with whatever its last user left in it. */
    static double[] borrowUsed(int length, Job job) {
        if (length < LEAST_KEPT_LENGTH) {
            return job.doubles(length);
        }
        int capacity = job.reserveArray(length + (long) length / SPARE_DIVISOR, Double.BYTES);
        double[] vector = keptOrNew(length, capacity);
        job.onClose(() -> KEPT.offer(new SoftReference<>(vector)));
        return vector;
    }

    private static double[] keptOrNew(int length, int capacity) {
        for (SoftReference<double[]> reference; (reference = KEPT.poll()) != null; ) {
            double[] kept = reference.get();
            if (kept != null && kept.length >= length && kept.length - capacity <= capacity - length) {
                return kept;
            }
        }
        return new double[capacity];
    }
}
