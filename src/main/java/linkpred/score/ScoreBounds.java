package linkpred.score;

import linkpred.graph.NodeSet;
import linkpred.run.Job;

/** What lets a top-n skip work. Sources are visited by falling bound, until the bound is below the n-th best score. */
@FunctionalInterface
public interface ScoreBounds {
    /**
     * No candidate in this source's row has a higher score, as it is reported. A bound that equals the best score exactly
     * lets a run of ties end early.
     */
    double bound(int source);

    /** Where each pair is wanted once: whether it belongs to this row and not to the target's. */
    default boolean owns(int source, int target) {
        return source < target;
    }

    /** Falling floors to try first, for scorers whose bounds say little but whose rows are quick above a high floor. */
    default double[] trialFloors() {
        return new double[0];
    }

    /** Whether a sample of the sources should estimate the floor for so many links, which is then tried first. */
    default boolean samplesFloorFor(int count) {
        return false;
    }

    /** Whether nodes with the very same links score the same, so that {@link TwinBounds} hold under type constraints too. */
    default boolean twinsTie() {
        return false;
    }

    /** About the steps that this source's row takes above this floor. */
    default double rowCost(Scorer scorer, int source, double floor) {
        return scorer.rowCost(source);
    }

    /** A forecast of the steps that the best so many pairs take, where bounds are known to prune little; otherwise 0. */
    default double expectedCost(int count, double threshold, NodeSet sources, Job job) {
        return 0;
    }

    /** A kernel for this search's rows, which may leave out the targets that a source does not own. */
    default Kernel kernel(Scorer scorer, Job job) {
        return scorer.kernel(job);
    }
}
