package linkpred.evaluate;

import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntConsumer;
import linkpred.rank.RowRunner;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Scorer;

/** Has a scorer fill rows of a split's candidates on all threads. Each row is handed over once and forgotten. */
final class RowReader {
    /** One thread's collector, and what is done once it holds the row of the source at a position. */
    record Worker(CandidateRow row, IntConsumer filled) {
        private RowRunner.Reader over(int[] sources) {
            return new RowRunner.Reader() {
                @Override
                public Collector start(int position) {
                    row.start(sources[position]);
                    return row;
                }

                @Override
                public void finish(int position) {
                    filled.accept(position);
                }
            };
        }
    }

    private final Scorer scorer;
    private final Split split;
    private final CandidateRows candidates;
    /** Each source's, or 0 until it is asked for. */
    private final double[] fullCosts;

    RowReader(Scorer scorer, Split split, Job job) {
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

    /** Of all the positives, each scored by itself and not in its row. */
    Scores positiveScores(Job job) {
        return Scores.of(split.positives(), scorer, split.candidates(), job);
    }

    double fullCost(int source) {
        if (fullCosts[source] == 0) {
            fullCosts[source] = scorer.fullRowCost(source);
        }
        return fullCosts[source];
    }

    /** @param pruned whether the rows have a floor */
    void read(int[] sources, boolean pruned, Function<Job, Worker> workers, Job job) {
        try (Job step = job.step("Evaluating")) {
            double cost = Arrays.stream(sources)
                    .mapToDouble(pruned ? scorer::rowCost : this::fullCost)
                    .sum();
            RowRunner.runAll(
                    scorer,
                    sources.length,
                    cost,
                    pruned,
                    scratch -> workers.apply(scratch).over(sources),
                    step);
        }
    }

    /** Whether a pair can lie in two rows with two scores, of which the higher counts. */
    boolean symmetrizes() {
        return !scorer.symmetric() && !split.graph().directed();
    }
}
