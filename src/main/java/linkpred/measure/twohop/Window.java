package linkpred.measure.twohop;

import linkpred.score.Collector;

/**
 * The targets that can reach a row's floor, as a run of ranks, and what they must share for that. Each of the source's
 * links has a worth, and the worths of some links limit what a target can get from them.
 */
abstract class Window {
    final RankedGraph ranked;
    /** Whether a pair is wanted only from its smaller end. */
    final boolean once;

    int first;
    int end;

    Window(RankedGraph ranked, boolean once) {
        this.ranked = ranked;
        this.once = once;
    }

    /** Takes the row's floor as it now is, and sets the run. */
    abstract void frame(Collector row, int sourceRank);

    abstract double worth(int middleRank, double weight);

    /** The least worth that a target of the run must share. */
    abstract double needed();

    /** With a smaller sum so far, no target of the run reaches the floor even if it also shares links of this worth. */
    abstract double leastSum(double worth);

    /** Leaves out more such targets, where that depends on their sizes. */
    void sift(TwoHopAccumulator targets, double worth) {}

    /** For a long row that takes so many steps. */
    boolean gainsFromSeeds(long steps) {
        return true;
    }

    /** Orders targets by how likely they are to count, from their sums so far. Above 0. */
    double promise(int targetRank, double sum) {
        return sum;
    }
}
