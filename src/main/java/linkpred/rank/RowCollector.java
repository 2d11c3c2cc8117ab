package linkpred.rank;

import linkpred.graph.NodeSet;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Floor;
import linkpred.score.ScoreBuffer;
import linkpred.score.ScoredPairs;
import linkpred.score.TopKSelector;

/** Keeps the best candidates of one source after another. */
final class RowCollector implements Collector {

    /** Which of the two rows that hold a pair takes it. */
    @FunctionalInterface
    interface Ownership {
        boolean owns(int source, int target);
    }

    /** Which end of its links a row's own node is. */
    enum End {
        SOURCE,
        TARGET,
        /** The lower of the two nodes is the source. */
        EITHER
    }

    private final Candidates candidates;
    private final double noEvidence;
    private final int limit;
    private final Ownership ownership;
    private final End end;
    private final TopKSelector best;

    private int source;

    /** Whether the offers at hand are known to hold no known link. */
    private boolean unlinked;

    RowCollector(Candidates candidates, double noEvidence, int limit, Ownership ownership, End end, Job job) {
        this.candidates = candidates;
        this.noEvidence = noEvidence;
        this.limit = limit;
        this.ownership = ownership;
        this.end = end;
        this.best = new TopKSelector(job);
    }

    void start(int next, Floor least) {
        source = next;
        best.start(limit, least);
    }

    /** The best {@link #limit} of the row, in any order. */
    ScoredPairs best() {
        return best.best();
    }

    /** The same, best first. */
    ScoredPairs sorted() {
        return best.sorted();
    }

    @Override
    public int source() {
        return source;
    }

    @Override
    public double floor() {
        return best.floor().score();
    }

    @Override
    public int tieFloor() {
        return best.floor().tie();
    }

    @Override
    public int limit() {
        return limit;
    }

    @Override
    public NodeSet targets() {
        return end == End.TARGET ? candidates.sources() : candidates.targets();
    }

    @Override
    public boolean wants(int target) {
        if (end == End.TARGET) {
            return candidates.allows(/* source= */ target, /* target= */ source);
        }
        return target != source
                && candidates.isTarget(target)
                && candidates.constraints().allows(source, target)
                && ownership.owns(source, target)
                && !(unlinked
                        ? candidates.graph().isExcludedBesideLinks(source, target)
                        : candidates.graph().isExcluded(source, target));
    }

    @Override
    public boolean admits(int target, double score) {
        boolean swapped = isSwapped(target);
        return score > noEvidence
                && best.exactFloor().admits(swapped ? target : source, swapped ? source : target, score, 0);
    }

    @Override
    public boolean offer(int target, double score, int tie) {
        boolean swapped = isSwapped(target);
        int first = swapped ? target : source;
        int second = swapped ? source : target;
        if (score <= noEvidence || !best.floor().admits(first, second, score, tie)) {
            return false;
        }
        if (wants(target)) {
            best.offer(first, second, score, tie);
        }
        return true;
    }

    @Override
    public void offerAll(ScoreBuffer drafts) {
        unlinked = true;
        Collector.super.offerAll(drafts);
        unlinked = false;
    }

    private boolean isSwapped(int target) {
        return end == End.TARGET || (end == End.EITHER && target < source);
    }
}
