package linkpred.measure.solve;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Runs many short parallel phases in a row. Waking a thread takes as long as such a phase, so helpers stay awake between
 * them, and each keeps to its own part, whose data is then in its cache. The leader does the parts that nobody has begun.
 */
final class Team {
    private static final int SPINS_PER_YIELD = 64;

    private final int parts;
    private final Job job;
    /** For each part, the last phase that somebody has begun. */
    private final AtomicIntegerArray begun;

    private final AtomicInteger unfinished = new AtomicInteger();
    private IntConsumer work = part -> {};
    private volatile int phase;
    private volatile boolean dismissed;
    private volatile @Nullable Throwable failure;

    Team(int parts, Job job) {
        this.parts = parts;
        this.job = job;
        this.begun = new AtomicIntegerArray(parts);
    }

    /** While the leader's task runs, the job's free threads help with its calls of {@link #forEachPart}. */
    void support(Runnable task) {
        dismissed = false;
        AtomicInteger arrived = new AtomicInteger();
        job.forEach(parts, any -> {
            int part = arrived.getAndIncrement();
            if (part > 0) {
                help(part);
                return;
            }
            try {
                task.run();
            } finally {
                dismissed = true;
            }
        });
    }

    private void help(int part) {
        for (int spins = 1; !dismissed; spins++) {
            attempt(part, phase);
            pause(spins);
        }
    }

    void forEachPart(IntConsumer action) {
        job.check();
        work = action;
        unfinished.set(parts);
        int now = phase + 1;
        phase = now;
        for (int part = 0; part < parts; part++) {
            attempt(part, now);
        }
        for (int spins = 1; unfinished.get() > 0; spins++) {
            pause(spins);
        }
        if (failure != null) {
            throw new IllegalStateException("A part of a parallel phase failed.", failure);
        }
    }

    private void attempt(int part, int now) {
        if (begun.get(part) == now - 1 && begun.compareAndSet(part, now - 1, now)) {
            try {
                work.accept(part);
            } catch (RuntimeException | Error e) {
                failure = e;
            } finally {
                unfinished.decrementAndGet();
            }
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // On a busy server, others must get the processor.
    private static void pause(int spins) {
        if (spins % SPINS_PER_YIELD == 0) {
            Thread.yield();
        } else {
            Thread.onSpinWait();
        }
    }
}
