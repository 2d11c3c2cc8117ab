package linkpred.rank;

import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import linkpred.run.Job;
import linkpred.score.Kernel;
import org.jspecify.annotations.Nullable;

/** Fills the rows of a list of sources on all threads, a stretch at a time, with the same scratch space throughout. */
final class RowRunner {
    /** Less work than this is not worth waking a thread for. */
    private static final double STEPS_PER_TASK = 400_000;

    private static final int MOST_ROWS_PER_TASK = 1024;

    private final IntUnaryOperator sourceAt;
    private final Supplier<Kernel> kernels;
    private final Supplier<RowCollector> collectors;
    private final Job job;
    private final Queue<Hand> idle = new ConcurrentLinkedQueue<>();

    RowRunner(IntUnaryOperator sourceAt, Supplier<Kernel> kernels, Supplier<RowCollector> collectors, Job job) {

        this.sourceAt = sourceAt;
        this.kernels = kernels;
        this.collectors = collectors;
        this.job = job;
    }

    /** The mean cost of the rows at these positions, from at most so many of them. */
    static double meanCost(IntUnaryOperator sourceAt, int from, int to, int samples, IntToDoubleFunction rowCost) {
        int count = Math.min(samples, to - from);
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += rowCost.applyAsDouble(sourceAt.applyAsInt(from + (int) ((i + 0.5) * (to - from) / count)));
        }
        return Math.max(1, sum / Math.max(1, count));
    }

    /** How many rows of this cost make one task. */
    static int grain(double meanCost) {
        return (int) Math.max(1, Math.min(MOST_ROWS_PER_TASK, STEPS_PER_TASK / meanCost));
    }

    /**
     * @param floorAt gives the floor for the row at a position, or null to skip it
     * @param done takes each filled row and the number of its task, on the thread that filled it
     */
    void fill(int from, int to, int grain, IntFunction<@Nullable Floor> floorAt, ObjIntConsumer<RowCollector> done) {
        Queue<Hand> busy = new ConcurrentLinkedQueue<>();
        job.parallel(to - from, grain, () -> {
            // A thread keeps its hand for the whole stretch, so that the scratch space stays in its cache.
            Hand hand = Objects.requireNonNullElseGet(idle.poll(), Hand::new);
            busy.add(hand);
            return (first, last) -> hand.fill(from + first, from + last, floorAt, done, first / grain);
        });
        idle.addAll(busy);
    }

    private final class Hand {
        private final Kernel kernel = kernels.get();
        private final RowCollector row = collectors.get();

        void fill(int from, int to, IntFunction<@Nullable Floor> floorAt, ObjIntConsumer<RowCollector> done, int task) {
            for (int position = from; position < to; position++) {
                Floor floor = floorAt.apply(position);
                if (floor != null) {
                    row.start(sourceAt.applyAsInt(position), floor);
                    kernel.fill(row);
                    done.accept(row, task);
                }
            }
        }
    }
}
