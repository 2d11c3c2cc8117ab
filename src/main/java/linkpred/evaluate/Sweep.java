package linkpred.evaluate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import linkpred.measure.Kernel;
import linkpred.measure.Scorer;
import linkpred.run.Job;

/** Has a scorer fill whole rows on all threads. Each row is handed over once and forgotten. */
record Sweep(Scorer scorer, Split split, CandidateRows candidates) {
    private static final double STEPS_PER_TASK = 200_000;
    private static final int MOST_ROWS_PER_TASK = 512;
    /** A batch of rows is cut short where it could hold more scores than this. */
    private static final int MOST_SCORES_PER_BATCH = 1 << 21;

    /**
     * @param floor no lower score is wanted
     * @param once whether a pair that lies in two rows is wanted only in that of its lower node
     * @param readers gives each thread what takes its filled rows, with their positions among the sources
     */
    void run(int[] sources, double floor, boolean once, Supplier<ObjIntConsumer<ScoredRow>> readers, Job job) {
        try (Job step = job.step("Evaluating")) {
            double cost = Arrays.stream(sources).mapToDouble(scorer::rowCost).sum();
            step.requireWithinReach(cost, scorer.advice());
            int batch = Math.max(
                    1,
                    Math.min(
                            scorer.batchSize(),
                            MOST_SCORES_PER_BATCH / split.graph().nodeCount()));
            int rowsPerTask = (int) Math.min(MOST_ROWS_PER_TASK, STEPS_PER_TASK * sources.length / (cost + 1));
            step.parallel(sources.length, Math.max(1, rowsPerTask / batch) * batch, () -> {
                Kernel kernel = scorer.kernel(step);
                ObjIntConsumer<ScoredRow> reader = readers.get();
                List<ScoredRow> rows = new ArrayList<>();
                return (from, to) -> {
                    for (int first = from; first < to; first += batch) {
                        step.progress(first, sources.length);
                        int count = Math.min(batch, to - first);
                        for (int i = 0; i < count; i++) {
                            if (i == rows.size()) {
                                rows.add(new ScoredRow(this, once, step));
                            }
                            rows.get(i).start(sources[first + i], floor);
                        }
                        kernel.fill(rows.subList(0, count));
                        for (int i = 0; i < count; i++) {
                            reader.accept(rows.get(i), first + i);
                        }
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
