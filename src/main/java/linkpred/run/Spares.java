package linkpred.run;

import java.lang.ref.SoftReference;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Keeps a few pieces of scratch space between calls, until the heap runs short. Fresh memory would cost a small question on
 * a large graph more than its answer.
 */
public final class Spares<T> {
    private final BlockingQueue<SoftReference<T>> kept;

    public Spares(int perThread) {
        kept = new ArrayBlockingQueue<>(perThread * Settings.THREADS);
    }

    /** One that fits, or else a new one. Those that do not fit are let go. */
    public T take(Predicate<T> fits, Supplier<T> make) {
        for (SoftReference<T> reference; (reference = kept.poll()) != null; ) {
            T spare = reference.get();
            if (spare != null && fits.test(spare)) {
                return spare;
            }
        }
        return make.get();
    }

    public void giveBack(T spare) {
        kept.offer(new SoftReference<>(spare));
    }
}
