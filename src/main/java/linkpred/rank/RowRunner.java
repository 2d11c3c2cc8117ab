package linkpred.rank;

import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Scorer;
import org.jspecify.annotations.Nullable;

/**
 * Fills rows of scores on all threads. Rows are known by their positions in the caller's list of sources. Each thread has
 * one kernel and one {@link Reader}, which serve one batch of rows after another.
 */
public final class RowRunner {
    /** Less work than this is not worth waking a thread for. */
    private static final double STEPS_PER_TASK = 400_000;

    private static final int MOST_ROWS_PER_TASK = 1024;

    /** One thread's use of the rows. */
    public interface Reader {
        /** The collector, made ready for the row at this position, or null to skip the row. */
        @Nullable
        Collector start(int position);

        /** Called once the kernel has filled that collector. */
        void finish(int position);
    }

    private record Worker(Kernel kernel, Reader reader) {
        void fill(int from, int to) {
            for (int position = from; position < to; position++) {
                Collector row = reader.start(position);
                if (row != null) {
                    kernel.fill(row);
                    reader.finish(position);
                }
            }
        }
    }

    private final Supplier<Kernel> kernels;
    private final Supplier<? extends Reader> readers;
    private final Job job;
    private final Queue<Worker> idle = new ConcurrentLinkedQueue<>();

    public RowRunner(Supplier<Kernel> kernels, Supplier<? extends Reader> readers, Job job) {
        this.kernels = kernels;
        this.readers = readers;
        this.job = job;
    }

    /**
     * Fills so many rows as one batch, and shows its progress on the job. It refuses at once what is out of reach.
     *
     * @param cost the steps of all the rows together
     * @param pruned whether the rows have a floor or a limit
     * @param readers makes each thread's reader, from the job that holds its scratch space
     */
    public static void runAll(
            Scorer scorer, int count, double cost, boolean pruned, Function<Job, ? extends Reader> readers, Job job) {
        job.requireWithinReach(cost, scorer.advice());
        try (Job scratch = job.step()) {
            job.parallel(count, grain(cost / Math.max(1, count)), () -> {
                Kernel kernel = pruned ? scorer.kernelForMany(cost, scratch) : scorer.kernel(scratch);
                Worker worker = new Worker(kernel, readers.apply(scratch));
                return (from, to) -> {
                    job.progress(from, count);
                    worker.fill(from, to);
                };
            });
        }
    }

    /** Fills one batch. A task is {@code grain} rows, counted from the first, which one thread fills in order. */
    public void run(int from, int to, int grain) {
        Queue<Worker> busy = new ConcurrentLinkedQueue<>();
        job.parallel(to - from, grain, () -> {
            // A thread keeps its worker for the whole batch, so that the scratch space stays in its cache.
            Worker worker = Objects.requireNonNullElseGet(idle.poll(), () -> new Worker(kernels.get(), readers.get()));
            busy.add(worker);
            return (first, last) -> worker.fill(from + first, from + last);
        });
        idle.addAll(busy);
    }

    /** The mean cost of the rows at these positions, from an even sample of at most so many. */
    public static double meanCost(int from, int to, int samples, IntToDoubleFunction costAt) {
        int count = Math.min(samples, to - from);
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += costAt.applyAsDouble(from + (int) ((i + 0.5) * (to - from) / count));
        }
        return Math.max(1, sum / Math.max(1, count));
    }

    /** How many rows of this cost make one task. */
    public static int grain(double meanCost) {
        return (int) Math.clamp(STEPS_PER_TASK / meanCost, 1, MOST_ROWS_PER_TASK);
    }
}
