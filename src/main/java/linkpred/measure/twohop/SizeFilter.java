package linkpred.measure.twohop;

import linkpred.score.Collector;

/**
 * The size filter of a similarity join: the targets that can reach a row's floor, as a range of ranks, and what they
 * must share for that. Each of the source's links has a largest contribution, and their sum bounds what a target can
 * get from those links.
 */
abstract class SizeFilter {
    final SizeOrderedGraph ranked;
    /** Whether a pair is wanted only from its smaller end. */
    final boolean once;

    int first;
    int end;

    SizeFilter(SizeOrderedGraph ranked, boolean once) {
        this.ranked = ranked;
        this.once = once;
    }

    /** Takes the row's floor as it now is, and sets the run. */
    abstract void setRange(Collector row, int sourceRank);

    abstract double contribution(int middleRank, double weight);

    /** The least contribution that a target of the run must share. */
    abstract double needed();

    /** With a smaller sum so far, no target of the run reaches the floor even if it also accumulator links of this contribution. */
    abstract double leastSum(double contribution);

    /** Leaves out more such targets, where that depends on their sizes. */
    void dropBySize(TwoHopAccumulator targets, double contribution) {}

    /** For a long row that takes so many steps. */
    boolean gainsFromSeeds(long steps) {
        return true;
    }

    /** Orders targets by how likely they are to count, from their sums so far. Above 0. */
    double estimate(int targetRank, double sum) {
        return sum;
    }
}
