package linkpred.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A call at work, or one step of it: its threads, its memory, its progress and whether it may go on. What a job reserved
 * is released when it closes, so scratch space belongs to a {@link #step} and results to the job around it. Any thread
 * may use a job.
 */
public final class Job implements AutoCloseable {
    public static final Key<Integer> CONCURRENCY = Key.count(
                    "concurrency", 1, "How many threads to use. It never changes a result.")
            .byDefault("the processors");

    private static final String SMALLER_GRAPH = "Narrow the graph with `nodeLabels` or `relationshipTypes`";
    private static final int LEAST_GROWTH = 16;
    private static final int LOCK_POLL_MILLIS = 20;
    private static final int STEPS_PER_CHECK_MASK = (1 << 12) - 1;
    private static final int SMALL_TASKS_PER_RANGE = 2048;

    /** The transaction that a job runs in. */
    public interface Host {
        /** Throws if the transaction was terminated or has timed out. */
        void checkAlive();

        /** The most that a call could ever hold. */
        long memoryLimit();

        /** Counts bytes against the transaction, or gives them back if negative. */
        void account(long bytes);

        void showStatus(String status);
    }

    /** One thread's share of a parallel loop. */
    @FunctionalInterface
    public interface Worker {
        void run(int from, int to);
    }

    private final Host host;
    private final Job root;
    private final @Nullable Job parent;
    private final String phase;
    private final String remedy;
    private final int concurrency;
    private final AtomicInteger spareThreads;
    private final List<Runnable> cleanups = new ArrayList<>(0);
    private long held;
    private long heldByAllSteps;
    private long cached;
    private volatile long cachedByAllSteps;
    private final Set<Object> fetched;
    private volatile long fetchedBytes;
    private volatile int percent = -1;

    public Job(Host host, int concurrency) {
        this.host = host;
        this.root = this;
        this.fetched = ConcurrentHashMap.newKeySet();
        this.parent = null;
        this.phase = "The call";
        this.remedy = SMALLER_GRAPH;
        this.concurrency = Math.min(concurrency, Settings.THREADS);
        this.spareThreads = new AtomicInteger(this.concurrency - 1);
    }

    private Job(Job parent, String phase, String remedy) {
        this.host = parent.host;
        this.root = parent.root;
        this.fetched = parent.fetched;
        this.parent = parent;
        this.phase = phase;
        this.remedy = remedy;
        this.concurrency = parent.concurrency;
        this.spareThreads = parent.spareThreads;
    }

    /** A scope for scratch memory. */
    public Job step() {
        return new Job(this, phase, remedy);
    }

    /** A phase that SHOW TRANSACTIONS names, such as "Ranking". */
    public Job step(String name) {
        return step(name, remedy);
    }

    /** A phase with its own advice for when it does not fit, such as "Lower `topN`". */
    public Job step(String name, String advice) {
        Job step = new Job(this, name, advice);
        step.progress(0, 1);
        return step;
    }

    public int concurrency() {
        return concurrency;
    }

    /** Throws if the call must stop. Cheap enough for every few thousand steps of a loop. */
    public void check() {
        host.checkAlive();
    }

    /** For a loop of tiny steps: checks at every few thousandth. */
    public void checkAt(int step) {
        if ((step & STEPS_PER_CHECK_MASK) == 0) {
            check();
        }
    }

    /** Reports how far this phase is, and throws if the call must stop. */
    public void progress(double done, double total) {
        check();
        int now = (int) Math.min(100, 100 * done / Math.max(total, 1));
        if (now != percent) {
            percent = now;
            show();
        }
    }

    private void show() {
        if (percent >= 0) {
            host.showStatus("linkpred: " + phase + " " + percent + "%");
        } else if (parent != null) {
            parent.show();
        } else {
            host.showStatus("");
        }
    }

    /** Waits for a lock for as long as the call may go on. */
    public void acquire(Lock lock) {
        try {
            while (!lock.tryLock(LOCK_POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                check();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for another call.", e);
        }
    }

    /** Whether work of this many steps, each about a nanosecond, is within reach. */
    public static boolean withinReach(double steps) {
        return steps <= Settings.MOST_STEPS;
    }

    /** Refuses work that is out of reach. */
    public void requireWithinReach(double steps, String advice) {
        if (!withinReach(steps)) {
            throw new BadInput(String.format(
                    Locale.ROOT,
                    "%s would take about %.1e steps, and the limit is %.1e. %s, or raise linkpred.maxSeconds.",
                    phase,
                    steps,
                    Settings.MOST_STEPS,
                    advice));
        }
    }

    /** How much more the call could reserve. */
    public long freeBytes() {
        synchronized (root) {
            return host.memoryLimit() - root.heldByAllSteps;
        }
    }

    /** Call before allocating. Refuses what can never fit. */
    public void reserve(long bytes) {
        synchronized (root) {
            if (bytes > freeBytes()) {
                throw new BadInput(phase + " needs at least " + (((root.heldByAllSteps + bytes) >> 20) + 1)
                        + " MB of memory, and a call may use " + (host.memoryLimit() >> 20) + " MB. " + remedy
                        + ", or give the server more heap.");
            }
            host.account(bytes);
            held += bytes;
            root.heldByAllSteps += bytes;
        }
    }

    public void release(long bytes) {
        synchronized (root) {
            host.account(-bytes);
            held -= bytes;
            root.heldByAllSteps -= bytes;
        }
    }

    /** Has another step of the same call hold some of this job's memory. The transaction's count stays as it is. */
    public void handOver(long bytes, Job holder) {
        synchronized (root) {
            held -= bytes;
            holder.held += bytes;
        }
    }

    /** Says that some of what this job holds is in a cache too, so that it is not counted twice. */
    public void noteCached(long bytes) {
        synchronized (root) {
            cached += bytes;
            root.cachedByAllSteps = root.cachedByAllSteps + bytes;
        }
    }

    /** How much of what the call holds is in a cache too. It takes no lock. */
    public long cachedBytes() {
        return root.cachedByAllSteps;
    }

    /** Says that the call has taken a value from a cache, and may keep it alive. Only the first time counts. */
    public void noteFetched(Object id, long bytes) {
        if (!fetched.contains(id) && fetched.add(id)) {
            synchronized (root) {
                root.fetchedBytes = root.fetchedBytes + bytes;
            }
        }
    }

    /** The size of all that the call has taken from caches. It takes no lock. */
    public long fetchedBytes() {
        return root.fetchedBytes;
    }

    /** What this job holds, apart from its steps. */
    public long heldBytes() {
        synchronized (root) {
            return held;
        }
    }

    public int[] ints(long length) {
        return new int[reserveArray(length, Integer.BYTES)];
    }

    public long[] longs(long length) {
        return new long[reserveArray(length, Long.BYTES)];
    }

    public double[] doubles(long length) {
        return new double[reserveArray(length, Double.BYTES)];
    }

    /** An array of this job's, or a copy with room for at least so many. It grows by half, so appending costs a constant. */
    public int[] grow(int[] array, long length) {
        return length <= array.length
                ? array
                : Arrays.copyOf(array, reserveGrowth(array.length, length, Integer.BYTES));
    }

    public long[] grow(long[] array, long length) {
        return length <= array.length ? array : Arrays.copyOf(array, reserveGrowth(array.length, length, Long.BYTES));
    }

    public double[] grow(double[] array, long length) {
        return length <= array.length ? array : Arrays.copyOf(array, reserveGrowth(array.length, length, Double.BYTES));
    }

    private int reserveGrowth(int held, long length, int bytesEach) {
        int grown = reserveArray(Math.max(length, held + (long) held / 2 + LEAST_GROWTH), bytesEach);
        release((long) held * bytesEach);
        return grown;
    }

    /** Reserves an array of any type, and returns its length. */
    public int reserveArray(long length, int bytesEach) {
        if (length > Integer.MAX_VALUE - Long.BYTES) {
            throw new BadInput(
                    phase + " needs " + length + " entries in one array, and the limit is 2^31. " + remedy + ".");
        }
        reserve(length * bytesEach);
        return (int) length;
    }

    public void onClose(Runnable cleanup) {
        synchronized (root) {
            cleanups.add(cleanup);
        }
    }

    /**
     * Runs over 0 to {@code count} in ranges of {@code grain}, on the threads that the call has free, so loops may nest.
     * Each thread gets one worker. The ranges are the same at any concurrency: sums kept by range do not depend on it.
     */
    public void parallel(int count, int grain, Supplier<? extends Worker> workers) {
        new ParallelLoop(this, count, grain, workers).run(spareThreads);
    }

    /** A parallel loop over tasks that are each worth a thread. */
    public void forEach(int count, IntConsumer task) {
        parallel(count, 1, () -> (from, to) -> task.accept(from));
    }

    /** A parallel loop over small tasks, such as one for each node. */
    public void forEachOfMany(int count, IntConsumer task) {
        parallel(count, SMALL_TASKS_PER_RANGE, () -> (from, to) -> {
            for (int i = from; i < to; i++) {
                task.accept(i);
            }
        });
    }

    @Override
    public void close() {
        synchronized (root) {
            cleanups.forEach(Runnable::run);
            cleanups.clear();
            if (cached != 0) {
                noteCached(-cached);
            }
            if (held != 0) {
                release(held);
            }
        }
        if (percent >= 0) {
            percent = -1;
            show();
        }
    }
}
