package linkpred.measure.walk;

import java.util.Arrays;
import linkpred.run.Job;
import linkpred.run.ScratchPool;

/** Keeps a few large vectors between calls, as fresh memory costs a solve as much as several of its passes. */
public final class Vectors {
    private static final int LEAST_KEPT_LENGTH = 1 << 13;
    private static final int KEPT_PER_THREAD = 10;
    /** Vectors serve for one another if their lengths differ by at most this fraction. */
    private static final int SPARE_DIVISOR = 64;

    private static final ScratchPool<double[]> KEPT = new ScratchPool<>(KEPT_PER_THREAD);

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
        double[] vector = KEPT.take(
                kept -> kept.length >= length && kept.length - capacity <= capacity - length,
                () -> new double[capacity]);
        job.onClose(() -> KEPT.giveBack(vector));
        return vector;
    }
}
