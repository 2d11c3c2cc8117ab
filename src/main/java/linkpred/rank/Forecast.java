package linkpred.rank;

import java.util.function.IntConsumer;
import linkpred.graph.Adjacency;
import linkpred.graph.NodeSet;
import linkpred.linalg.Scatter;
import linkpred.run.Job;
import linkpred.score.Scorer;

/**
 * The steps that the rows of many sources will take. A scorer's estimate counts links, and beside a hub it can be far off
 * either way: millions of ties cost many times more, and champion lists cost nearly nothing. So a long job first times a few
 * rows, and the clock overrules the estimate only where it clearly disagrees on whether the job is within reach.
 */
final class Forecast {
    /** No estimate is too low by more than this factor. */
    private static final int LARGEST_ERROR = 64;
    /** The clock must differ from the limit by this factor. */
    private static final int MARGIN = 2;
    /** With fewer sources, to time a few would be much of the job. */
    private static final int LEAST_SOURCES = 1024;

    private static final int FIRST_SAMPLE = 2;
    /** The first rounds also pay for compilation, and for what the rows share. */
    private static final int LEAST_ROUNDS = 3;

    private static final double TRIAL_NANOS = 1e9;
    /** An estimate of at most this many steps for each link within two steps is that of a walk of two steps. */
    private static final int STEPS_PER_LINK = 3;

    private Forecast() {}

    /** @param fillRow fills the row of the source at a position, on this thread */
    static double of(Scorer scorer, NodeSet sources, double estimate, IntConsumer fillRow) {
        boolean expected = Job.withinReach(estimate);
        if (sources.size() < LEAST_SOURCES
                || Job.withinReach(estimate * LARGEST_ERROR)
                || (!expected && !walksTwoSteps(scorer, sources, estimate))) {
            return estimate;
        }
        long began = System.nanoTime();
        for (int round = 0; ; round++) {
            int sample = Math.min(LEAST_SOURCES, FIRST_SAMPLE << round);
            long roundBegan = System.nanoTime();
            double sampled = 0;
            for (int i = 0; i < sample; i++) {
                int position = (int) ((i + 0.5) * sources.size() / sample);
                sampled += Math.max(1, scorer.rowCost(sources.get(position)));
                fillRow.accept(position);
            }
            long now = System.nanoTime();
            double timed = estimate * (double) (now - roundBegan) / sampled;
            if (Job.withinReach(expected ? timed / MARGIN : timed * MARGIN)) {
                return Math.min(estimate, timed);
            } else if (sample == LEAST_SOURCES || (round + 1 >= LEAST_ROUNDS && now - began > TRIAL_NANOS)) {
                return Math.max(estimate, timed);
            }
        }
    }

    /** Only such rows can be far quicker than their estimate, and they need no long preparation. */
    private static boolean walksTwoSteps(Scorer scorer, NodeSet sources, double estimate) {
        Adjacency out = scorer.graph().out();
        double links = RowRunner.meanCost(
                0, sources.size(), LEAST_SOURCES, at -> (double) Scatter.twoStepCost(out, sources.get(at)));
        return estimate <= STEPS_PER_LINK * links * sources.size();
    }
}
