package linkpred.rank;

import linkpred.graph.NodeSet;
import linkpred.measure.Row;
import linkpred.run.Job;

/** Keeps the best candidates of one source after another. */
final class RowCollector implements Row {
    /** Which of the two rows that hold a pair takes it. */
    @FunctionalInterface
    interface Ownership {
        boolean owns(int source, int target);
    }

    private final Candidates candidates;
    private final double noEvidence;
    private final int limit;
    private final Ownership ownership;
    private final boolean lowerNodeFirst;
    private final Links links;
    private Floor floor = Floor.at(Double.NEGATIVE_INFINITY);
    private int source;

    RowCollector(
            Candidates candidates, double noEvidence, int limit, Ownership ownership, boolean lowerNodeFirst, Job job) {
        this.candidates = candidates;
        this.noEvidence = noEvidence;
        this.limit = limit;
        this.ownership = ownership;
        this.lowerNodeFirst = lowerNodeFirst;
        this.links = new Links(job);
    }

    void start(int next, Floor least) {
        source = next;
        floor = least;
        links.clear();
    }

    /** At least the best {@link #limit} of the row, in any order. */
    Links links() {
        return links;
    }

    @Override
    public int source() {
        return source;
    }

    @Override
    public double floor() {
        return floor.score();
    }

    @Override
    public int tieFloor() {
        return floor.tie();
    }

    @Override
    public int limit() {
        return limit;
    }

    @Override
    public NodeSet targets() {
        return candidates.targets();
    }

    @Override
    public boolean wants(int target) {
        return target != source
                && candidates.isTarget(target)
                && ownership.owns(source, target)
                && !candidates.graph().isBarred(source, target);
    }

    @Override
    public boolean offer(int target, double score, int tie) {
        boolean swapped = lowerNodeFirst && target < source;
        int first = swapped ? target : source;
        int second = swapped ? source : target;
        if (score <= noEvidence || !floor.admits(score, tie, Links.pairKey(first, second))) {
            return false;
        }
        if (wants(target)) {
            links.add(first, second, score, tie);
            if (links.size() >= 2L * limit) {
                links.keepBest(limit);
                floor = Floor.atLastOf(links);
            }
        }
        return true;
    }
}
