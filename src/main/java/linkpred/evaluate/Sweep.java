package linkpred.evaluate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import linkpred.measure.Kernel;
import linkpred.measure.Scorer;
import linkpred.measure.Search;
import linkpred.run.Job;
import linkpred.run.Key;

/** Has a scorer fill whole rows on all threads. Each row is handed over once and forgotten. */
record Sweep(Scorer scorer, Split split, CandidateRows candidates) {
    private static final double STEPS_PER_TASK = 200_000;
    private static final int MOST_ROWS_PER_TASK = 512;
    /** A batch of rows is cut short where it could hold more scores than this. */
    private static final int MOST_SCORES_PER_BATCH = 1 << 21;

    /**
     * Which of a row's scores are needed.
     *
     * @param floor none below this
     * @param best only so many, and all that have the score of the last of them
     * @param once a pair that lies in two rows only in the one that owns it
     * @param search says which that is, and gives a kernel that may skip the other
     */
    record Wanted(double floor, int best, boolean once, Search search) {
        Wanted(double floor, int best, boolean once) {
            this(floor, best, once, source -> Double.POSITIVE_INFINITY);
        }

        static Wanted ownedIn(Search search) {
            return new Wanted(Double.NEGATIVE_INFINITY, Key.UNLIMITED, true, search);
        }

        static Wanted all(boolean once) {
            return from(Double.NEGATIVE_INFINITY, once);
        }

        static Wanted from(double floor, boolean once) {
            return new Wanted(floor, Key.UNLIMITED, once);
        }

        static Wanted best(int count) {
            return new Wanted(Double.NEGATIVE_INFINITY, count, false);
        }
    }

    /** Each thread gets one reader, which takes its filled rows with their positions among the sources. */
    void run(int[] sources, Wanted wanted, Supplier<ObjIntConsumer<ScoredRow>> readers, Job job) {
        try (Job step = job.step("Evaluating")) {
            boolean pruned = wanted.floor() > Double.NEGATIVE_INFINITY;
            double cost = Arrays.stream(sources)
                    .mapToDouble(pruned ? scorer::rowCost : scorer::fullRowCost)
                    .sum();
            step.requireWithinReach(cost, scorer.advice());
            int batch = Math.max(
                    1,
                    Math.min(
                            scorer.batchSize(),
                            MOST_SCORES_PER_BATCH / split.graph().nodeCount()));
            int rowsPerTask = (int) Math.min(MOST_ROWS_PER_TASK, STEPS_PER_TASK * sources.length / (cost + 1));
            step.parallel(sources.length, Math.max(1, rowsPerTask / batch) * batch, () -> {
                Kernel kernel = wanted.search().kernel(scorer, step);
                ObjIntConsumer<ScoredRow> reader = readers.get();
                List<ScoredRow> rows = new ArrayList<>();
                return (from, to) -> {
                    for (int first = from; first < to; first += batch) {
                        step.progress(first, sources.length);
                        int count = Math.min(batch, to - first);
                        for (int i = 0; i < count; i++) {
                            if (i == rows.size()) {
                                rows.add(new ScoredRow(this, wanted, step));
                            }
                            rows.get(i).start(sources[first + i]);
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
