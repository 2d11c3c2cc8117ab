package linkpred.measure.walk;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import linkpred.run.Job;
import linkpred.run.ScratchPool;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs many short parallel phases over the blocks of some {@link PackedLinks}. Waking a thread takes as long as such a phase, so
 * helpers stay awake between them, and each keeps to its own part of the blocks, whose data is then in its cache. The leader does
 * the parts that nobody has begun. A thread yields only after a long wait: on a busy machine it may then be a
 * while until its next turn, and the task cannot end before that.
 */
public final class ParallelProduct {
    private static final int LEADER = 0;
    /** Numbers this far apart do not share a cache line. */
    private static final int SPACING = 32;
    /** Less work than this is not worth waking a thread for. */
    private static final double STEPS_PER_THREAD = 100_000;
    /** A wait is long if a thread could have done its part of a product meanwhile. */
    private static final double PATIENCE_NANOS_PER_STEP = 0.25;

    @FunctionalInterface
    private interface Phase {
        void run(int thread, int fromBlock, int toBlock);
    }

    private final PackedLinks links;
    private final int parts;
    private final Job job;
    private final double[][] copies;
    private final double[] forms = new double[Positions.BLOCKS];
    /** For each part, twice the number of phases that it has been through, and 1 more while somebody is at it. */
    private final AtomicIntegerArray progress;

    private Phase work = (thread, from, to) -> {};
    /** Whether a helper took a part of the last phase. */
    private boolean helped;

    private volatile int phase;
    private volatile boolean dismissed;
    private volatile @Nullable Throwable failure;

    public ParallelProduct(PackedLinks links, Job job) {
        int worthwhile = (int) Math.max(1, links.passCost() / STEPS_PER_THREAD);
        this.links = links;
        this.parts = Math.min(worthwhile, Math.min(job.concurrency(), Positions.BLOCKS));
        this.job = job;
        this.copies = new double[parts][0];
        this.progress = new AtomicIntegerArray(place(parts));
    }

    /** While the leader's task runs, the job's free threads help with its phases. */
    public void support(Runnable task) {
        dismissed = false;
        AtomicInteger arrived = new AtomicInteger();
        job.forEach(parts, any -> {
            int thread = arrived.getAndIncrement();
            if (thread != LEADER) {
                help(thread);
                return;
            }
            try {
                task.run();
            } finally {
                dismissed = true;
            }
        });
    }

    /** {@link PackedLinks#multiply} for all blocks. Threads do not change the result. */
    public double multiply(double[] values, double kept, double[] sums) {
        run((thread, from, to) -> {
            double[] near = thread == LEADER && !helped ? values : copy(values, thread);
            for (int block = from; block < to; block++) {
                forms[block] = links.multiply(block, near, values, kept, sums);
            }
        });
        double form = 0;
        for (double part : forms) {
            form += part;
        }
        return form;
    }

    /** To read at random what another processor has just written can take longer than to do all the work alone. */
    private double[] copy(double[] values, int thread) {
        if (copies[thread].length == 0) {
            copies[thread] = ScratchPool.doubles(links.size(), job);
        }
        System.arraycopy(values, 0, copies[thread], 0, links.size());
        return copies[thread];
    }

    public void forEachBlock(IntConsumer action) {
        run((thread, from, to) -> {
            for (int block = from; block < to; block++) {
                action.accept(block);
            }
        });
    }

    private void run(Phase action) {
        job.check();
        work = action;
        int now = phase + 1;
        phase = now;
        int own = 0;
        for (int part = 0; part < parts; part++) {
            own += attempt(LEADER, part, now) ? 1 : 0;
        }
        helped = own < parts;
        for (int part = 0; part < parts; part++) {
            for (long since = System.nanoTime(); progress.get(place(part)) != 2 * now; ) {
                pause(since);
            }
        }
        if (failure != null) {
            throw ExceptionUtils.<RuntimeException>asRuntimeException(failure);
        }
    }

    private void help(int thread) {
        for (long since = System.nanoTime(); !dismissed; pause(since)) {
            since = attempt(thread, thread, phase) ? System.nanoTime() : since;
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // The thread that this one waits for may need its processor.
    private void pause(long waitingSince) {
        if (System.nanoTime() - waitingSince > PATIENCE_NANOS_PER_STEP * links.passCost()) {
            Thread.yield();
        } else {
            Thread.onSpinWait();
        }
    }

    private boolean attempt(int thread, int part, int now) {
        int before = 2 * (now - 1);
        if (progress.get(place(part)) != before || !progress.compareAndSet(place(part), before, before + 1)) {
            return false;
        }
        try {
            work.run(thread, part * Positions.BLOCKS / parts, (part + 1) * Positions.BLOCKS / parts);
        } catch (RuntimeException | Error e) {
            failure = e;
        } finally {
            progress.set(place(part), 2 * now);
        }
        return true;
    }

    private static int place(int part) {
        return (part + 1) * SPACING;
    }
}
