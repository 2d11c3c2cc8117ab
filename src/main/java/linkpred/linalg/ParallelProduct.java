package linkpred.linalg;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import linkpred.run.Job;
import linkpred.run.ScratchPool;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Runs many short parallel phases over the blocks of a {@link SlicedMatrix}. On 200,000 edges, waking a thread takes as
 * long as a phase, so helpers spin between phases, and each keeps to its own part of the blocks, whose data is then in
 * its cache. The leader does the parts that nobody has begun. A thread yields only after a long wait: on a busy machine
 * it may then be a while until its next turn, and the task cannot end before that.
 */
public final class ParallelProduct {
    private static final int LEADER = 0;
    /** Numbers this far apart do not share a cache line. */
    private static final int SPACING = 32;
    /** Less work than this is not worth waking a thread for. */
    private static final double STEPS_PER_THREAD = 100_000;
    /** A wait is long if a thread could have done its part of a product meanwhile. */
    private static final double SPIN_NANOS_PER_STEP = 0.25;

    @FunctionalInterface
    private interface Phase {
        void run(int thread, int fromBlock, int toBlock);
    }

    private final SlicedMatrix matrix;
    private final int parts;
    private final Job job;
    private final double[][] copies;
    private final double[] blockForms = new double[RowPermutation.BLOCKS];
    /** For each part, twice the number of phases that it has been through, and 1 more while somebody is at it. */
    private final AtomicIntegerArray progress;

    private Phase work = (_, _, _) -> {};
    /** Whether a helper took a part of the last phase. */
    private boolean helped;

    private volatile int phase;
    private volatile boolean dismissed;
    private volatile @Nullable Throwable failure;

    public ParallelProduct(SlicedMatrix matrix, Job job) {
        int worthwhile = (int) Math.max(1, matrix.productCost() / STEPS_PER_THREAD);
        this.matrix = matrix;
        this.parts = Math.min(worthwhile, Math.min(job.concurrency(), RowPermutation.BLOCKS));
        this.job = job;
        this.copies = new double[parts][0];
        this.progress = new AtomicIntegerArray(paddedIndex(parts));
    }

    /** While the leader's task runs, the job's free threads help with its phases. */
    public void withThreads(Runnable task) {
        dismissed = false;
        AtomicInteger arrived = new AtomicInteger();
        job.forEach(parts, _ -> {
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

    /** {@link SlicedMatrix#multiply} for all blocks. Threads do not change the result. */
    public double multiply(double[] values, double beta, double[] sums) {
        run((thread, from, to) -> {
            double[] local = thread == LEADER && !helped ? values : copy(values, thread);
            for (int block = from; block < to; block++) {
                blockForms[block] = matrix.multiply(block, local, values, beta, sums);
            }
        });
        double quadraticForm = 0;
        for (double part : blockForms) {
            quadraticForm += part;
        }
        return quadraticForm;
    }

    /** To read at random what another processor has just written can take longer than to do all the work alone. */
    private double[] copy(double[] values, int thread) {
        if (copies[thread].length == 0) {
            copies[thread] = ScratchPool.doubles(matrix.size(), job);
        }
        System.arraycopy(values, 0, copies[thread], 0, matrix.size());
        return copies[thread];
    }

    public void forEachBlock(IntConsumer action) {
        run((_, from, to) -> {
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
            for (long since = System.nanoTime(); progress.get(paddedIndex(part)) != 2 * now; ) {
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
        if (System.nanoTime() - waitingSince > SPIN_NANOS_PER_STEP * matrix.productCost()) {
            Thread.yield();
        } else {
            Thread.onSpinWait();
        }
    }

    private boolean attempt(int thread, int part, int now) {
        int before = 2 * (now - 1);
        if (progress.get(paddedIndex(part)) != before
                || !progress.compareAndSet(paddedIndex(part), before, before + 1)) {
            return false;
        }
        try {
            work.run(thread, part * RowPermutation.BLOCKS / parts, (part + 1) * RowPermutation.BLOCKS / parts);
        } catch (RuntimeException | Error e) {
            failure = e;
        } finally {
            progress.set(paddedIndex(part), 2 * now);
        }
        return true;
    }

    private static int paddedIndex(int part) {
        return (part + 1) * SPACING;
    }
}
