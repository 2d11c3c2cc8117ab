package linkpred.graph;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/** What has been computed from one graph and is kept with it: eigenvalues, components, orders, scorers. */
public final class Derived {
    /** Charged for each value, so that many small ones count against the cache too. */
    private static final int ENTRY_BYTES = 256;

    /** The weight between two nodes, named by their store ids and read without direction, changed by at most this. */
    public record WeightChange(long id1, long id2, double amount) {}

    /** A value that is cheaper to carry over to a patched graph than to compute again. */
    public interface Lasting {
        /** The value for the graph after this change, or null. */
        @Nullable
        Lasting after(Change change);

        /** What it holds, unless that is little. */
        default long bytes() {
            return 0;
        }

        /** How much of that it shares with the value that {@link #after} returned. */
        default long sharedBytes() {
            return 0;
        }
    }

    /** What the values hold that were computed between two {@link #clear clearings}. It outlives them, for their users. */
    public static final class Size {
        private final AtomicLong bytes = new AtomicLong();
        /** What was inherited or added later, of which nobody knows who holds it. */
        private final AtomicLong unattributed = new AtomicLong();

        private volatile long shared;

        public long bytes() {
            return bytes.get();
        }

        /** Less what a later graph's values share with them. */
        public long unsharedBytes() {
            return bytes() - shared;
        }

        /** The most that is still alive after the clearing, if its users have fetched so much. */
        public long heldBy(long fetchedBytes) {
            return Math.min(bytes(), unattributed.get() + fetchedBytes);
        }
    }

    private static final class Entry {
        final ReentrantLock computing = new ReentrantLock();
        /** Stands for it without keeping it alive. */
        final Object id = new Object();
        /** With those of the other values that it was computed from, which it may refer to. */
        long bytes;

        volatile @Nullable Object value;
    }

    private final Map<Object, Entry> entries = new ConcurrentHashMap<>();
    private volatile Size size = new Size();

    /**
     * The value for this key, computed once however many callers ask. What {@code compute} leaves reserved on the job
     * that it is given counts as the value's size. The value outlives that job, and must not refer to it.
     */
    @SuppressWarnings("unchecked") // Each key stands for one type.
    public <T> T get(Object key, Job job, Function<Job, T> compute) {
        Entry entry = entries.computeIfAbsent(key, _ -> new Entry());
        Object value = entry.value;
        if (value == null) {
            job.acquire(entry.computing);
            try {
                value = entry.value;
                if (value == null) {
                    return fill(entry, job, compute);
                }
            } finally {
                entry.computing.unlock();
            }
        }
        job.noteFetched(entry.id, entry.bytes);
        return (T) value;
    }

    /** Whether the value for this key has been computed. */
    public boolean holds(Object key) {
        Entry entry = entries.get(key);
        return entry != null && entry.value != null;
    }

    private <T> T fill(Entry entry, Job job, Function<Job, T> compute) {
        T value;
        long bytes;
        long fetchedBefore = job.fetchedBytes();
        try (Job step = job.step()) {
            value = compute.apply(step);
            bytes = step.heldBytes();
            step.handOver(bytes, job);
        }
        job.noteCached(bytes);
        job.noteFetched(entry.id, 0);
        size.bytes.addAndGet(bytes + ENTRY_BYTES);
        entry.bytes = bytes + job.fetchedBytes() - fetchedBefore;
        entry.value = value;
        return value;
    }

    /** Counts memory that a kept value has taken since it was computed. */
    public void grew(long more) {
        Size now = size;
        now.bytes.addAndGet(more);
        now.unattributed.addAndGet(more);
    }

    public long bytes() {
        return size.bytes();
    }

    public Size size() {
        return size;
    }

    /** Lets go of everything. Calls that hold a value keep it. */
    public void clear() {
        entries.clear();
        size = new Size();
    }

    void inherit(Derived before, Change change) {
        long shared = 0;
        for (var old : before.entries.entrySet()) {
            if (old.getValue().value instanceof Lasting lasting) {
                Lasting carried = lasting.after(change);
                if (carried != null) {
                    entries.computeIfAbsent(old.getKey(), _ -> new Entry()).value = carried;
                    grew(carried.bytes() + ENTRY_BYTES);
                    shared += lasting.sharedBytes();
                }
            }
        }
        before.size.shared = shared;
    }
}
