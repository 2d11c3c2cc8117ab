package linkpred.run;

import java.lang.ref.SoftReference;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Keeps a few pieces of scratch space between calls, until the heap runs short. Fresh memory would cost a small
 * question on a large graph more than its answer.
 */
public final class ScratchPool<T> {
    private final BlockingDeque<SoftReference<T>> kept;

    public ScratchPool(int perThread) {
        kept = new LinkedBlockingDeque<>(perThread * Settings.THREADS);
    }

    /** The last used that fits, which may still be in a processor's cache, or else a new one. Misfits are let go. */
    public T take(Predicate<T> fits, Supplier<T> make) {
        for (SoftReference<T> reference; (reference = kept.pollFirst()) != null; ) {
            T spare = reference.get();
            if (spare != null && fits.test(spare)) {
                return spare;
            }
        }
        return make.get();
    }

    public void giveBack(T spare) {
        kept.offerFirst(new SoftReference<>(spare));
    }
}
