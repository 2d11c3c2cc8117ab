package linkpred.evaluate;

import java.util.Arrays;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import linkpred.run.Job;
import linkpred.score.Kernel;
import linkpred.score.Scorer;

/** Has a scorer fill whole rows on all threads. Each row is handed over once and forgotten. */
final class Sweep {
    private static final double STEPS_PER_TASK = 200_000;
    private static final int MOST_ROWS_PER_TASK = 512;

    /** One thread's row, and what is done with it before and after it is filled, given its position among the sources. */
    record Reader<R extends CandidateRow>(R row, ObjIntConsumer<R> before, ObjIntConsumer<R> after) {
        static <R extends CandidateRow> Reader<R> ofFilled(R row, ObjIntConsumer<R> after) {
            return new Reader<>(row, (started, position) -> {}, after);
        }
    }

    private final Scorer scorer;
    private final Split split;
    private final CandidateRows candidates;
    /** Each source's, or 0 until it is asked for. */
    private final double[] fullCosts;

    Sweep(Scorer scorer, Split split, Job job) {
        this.scorer = scorer;
        this.split = split;
        this.candidates = new CandidateRows(split.candidates(), job);
        this.fullCosts = job.doubles(split.graph().nodeCount());
    }

    Scorer scorer() {
        return scorer;
    }

    Split split() {
        return split;
    }

    CandidateRows candidates() {
        return candidates;
    }

    double fullCost(int source) {
        if (fullCosts[source] == 0) {
            fullCosts[source] = scorer.fullRowCost(source);
        }
        return fullCosts[source];
    }

    /** @param pruned whether the rows have a floor, or get one */
    <R extends CandidateRow> void run(int[] sources, boolean pruned, Function<Job, Reader<R>> readers, Job job) {
        try (Job step = job.step("Evaluating")) {
            double cost = Arrays.stream(sources)
                    .mapToDouble(pruned ? scorer::rowCost : this::fullCost)
                    .sum();
            step.requireWithinReach(cost, scorer.advice());
            int rowsPerTask = (int) Math.min(MOST_ROWS_PER_TASK, STEPS_PER_TASK * sources.length / (cost + 1));
            step.parallel(sources.length, Math.max(1, rowsPerTask), () -> {
                Kernel kernel = pruned ? scorer.kernelForMany(cost, step) : scorer.kernel(step);
                Reader<R> reader = readers.apply(step);
                return (from, to) -> {
                    step.progress(from, sources.length);
                    for (int position = from; position < to; position++) {
                        reader.row.start(sources[position]);
                        reader.before.accept(reader.row, position);
                        kernel.fill(reader.row);
                        reader.after.accept(reader.row, position);
                    }
                };
            });
        }
    }

    /** Whether a pair can lie in two rows with two scores, of which the better one counts. */
    boolean ranksBetterOrder() {
        return !scorer.symmetric() && !split.graph().directed();
    }
}
