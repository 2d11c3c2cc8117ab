package linkpred.run;

import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * Lends scratch space with an entry for each node, and keeps it between calls until the heap runs short. Fresh memory
 * would cost a small question on a large graph more than its answer.
 */
public final class ScratchPool<T> {
    private static final int KEPT_PER_THREAD = 16;
    private static final int LEAST_KEPT_LENGTH = 1024;

    /** With this fraction to spare, a piece still serves after commits have added nodes. */
    private static final int SPARE_DIVISOR = 32;

    private static final ScratchPool<double[]> DOUBLES = new ScratchPool<>(Double.BYTES, double[]::new, _ -> {});

    private record Piece<T>(T scratch, int capacity) {}

    private final int bytesPerEntry;
    private final IntFunction<T> allocate;
    private final Consumer<T> reset;
    private final BlockingDeque<SoftReference<Piece<T>>> idle =
            new LinkedBlockingDeque<>(KEPT_PER_THREAD * Settings.THREADS);

    /**
     * @param allocate makes a piece of the given capacity
     * @param reset makes a piece as good as new, at whatever point its call was stopped
     */
    public ScratchPool(int bytesPerEntry, IntFunction<T> allocate, Consumer<T> reset) {
        this.bytesPerEntry = bytesPerEntry;
        this.allocate = allocate;
        this.reset = reset;
    }

    /** An array that begins with so many zeros, until the job closes. It may be longer. */
    public static double[] zeros(int length, Job job) {
        double[] array = doubles(length, job);
        Arrays.fill(array, 0, length, 0);
        return array;
    }

    /** The same, but with whatever its last user left in it. */
    public static double[] doubles(int length, Job job) {
        return DOUBLES.borrow(length, job);
    }

    /** A piece with room for at least so many entries. The job is charged for it, and returns it when it closes. */
    public T borrow(int length, Job job) {
        int capacity = job.reserveArray(length + (long) length / SPARE_DIVISOR, bytesPerEntry);
        if (length < LEAST_KEPT_LENGTH) {
            return allocate.apply(capacity);
        }
        Piece<T> piece = take(length, capacity);
        job.onClose(() -> {
            reset.accept(piece.scratch);
            idle.offerFirst(new SoftReference<>(piece));
        });
        return piece.scratch;
    }

    /** The last used that is large enough, which may still be in a processor's cache. Smaller ones are let go. */
    private Piece<T> take(int length, int capacity) {
        for (SoftReference<Piece<T>> reference; (reference = idle.pollFirst()) != null; ) {
            Piece<T> piece = reference.get();
            if (piece != null && piece.capacity >= length) {
                return piece;
            }
        }
        return new Piece<>(allocate.apply(capacity), capacity);
    }
}
