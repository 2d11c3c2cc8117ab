package linkpred.graph;

import java.util.List;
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

    /**
     * How a patched graph differs from the one before it.
     *
     * @param rows the nodes whose links were replaced, by their new numbers
     * @param renumbers whether any of the earlier nodes has gone, or has another number
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Change(List<WeightChange> weights, int[] rows, int nodeCount, boolean renumbers) {}

    /** A value that is cheaper to carry over to a patched graph than to compute again. */
    public interface Lasting {
        /** The value for the graph after this change, or null. */
        @Nullable
        Lasting after(Change change);

        /** What it holds, unless that is little. */
        default long bytes() {
            return 0;
        }
    }

    private static final class Slot {
        final ReentrantLock computing = new ReentrantLock();
        volatile @Nullable Object value;
    }

    private final Map<Object, Slot> slots = new ConcurrentHashMap<>();
    private final AtomicLong bytes = new AtomicLong();

    /**
     * The value for this key, computed once however many callers ask. What {@code compute} leaves reserved on the job
     * that it is given counts as the value's size. The value outlives that job, and must not refer to it.
     */
    @SuppressWarnings("unchecked") // Each key stands for one type.
    public <T> T get(Object key, Job job, Function<Job, T> compute) {
        Slot slot = slots.computeIfAbsent(key, absent -> new Slot());
        Object value = slot.value;
        if (value != null) {
            return (T) value;
        }
        job.acquire(slot.computing);
        try {
            value = slot.value;
            return value != null ? (T) value : fill(slot, job, compute);
        } finally {
            slot.computing.unlock();
        }
    }

    /** Whether the value for this key has been computed. */
    public boolean holds(Object key) {
        Slot slot = slots.get(key);
        return slot != null && slot.value != null;
    }

    private <T> T fill(Slot slot, Job job, Function<Job, T> compute) {
        T value;
        long size;
        try (Job step = job.step()) {
            value = compute.apply(step);
            size = step.heldBytes();
            step.handOver(size, job);
        }
        bytes.addAndGet(size + ENTRY_BYTES);
        slot.value = value;
        return value;
    }

    /** Counts memory that a kept value has taken since it was computed. */
    public void grew(long more) {
        bytes.addAndGet(more);
    }

    public long bytes() {
        return bytes.get();
    }

    /** Lets go of everything. Calls that hold a value keep it. */
    public void clear() {
        slots.clear();
        bytes.set(0);
    }

    void inherit(Derived before, Change change) {
        before.slots.forEach((key, old) -> {
            Lasting carried = old.value instanceof Lasting lasting ? lasting.after(change) : null;
            if (carried != null) {
                slots.computeIfAbsent(key, absent -> new Slot()).value = carried;
                bytes.addAndGet(carried.bytes() + ENTRY_BYTES);
            }
        });
    }
}
