package linkpred.rank;

import linkpred.graph.NodeSet;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.ScoreBuffer;

/** Keeps the best candidates of one source after another. */
final class RowCollector implements Collector {
    private static final int LONGEST_SORTED = 32;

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
    private final Links links;
    private Floor floor = Floor.at(Double.NEGATIVE_INFINITY);
    private int source;
    /** How many links the row held when it last set its floor. */
    private int sizeAtFloor;
    /** Whether the offers at hand are known to hold no known link. */
    private boolean unlinked;

    RowCollector(Candidates candidates, double noEvidence, int limit, Ownership ownership, End end, Job job) {
        this.candidates = candidates;
        this.noEvidence = noEvidence;
        this.limit = limit;
        this.ownership = ownership;
        this.end = end;
        this.links = new Links(job);
    }

    void start(int next, Floor least) {
        source = next;
        floor = least;
        sizeAtFloor = 0;
        links.cut(0);
    }

    /** At least the best {@link #limit} of the row, in any order. */
    Links links() {
        return links;
    }

    /** The best {@link #limit} of the row, best first. */
    Links sorted() {
        if (limit > LONGEST_SORTED) {
            links.sortBest(limit);
        }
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
        if (links.size() >= limit && links.size() > sizeAtFloor) {
            raiseFloor();
        }
        long pair = isSwapped(target)
                ? Links.pairKey(/* source= */ target, /* target= */ source)
                : Links.pairKey(source, target);
        return score > noEvidence && floor.admits(score, 0, pair);
    }

    @Override
    public boolean offer(int target, double score, int tie) {
        boolean swapped = isSwapped(target);
        int first = swapped ? target : source;
        int second = swapped ? source : target;
        if (score <= noEvidence || !floor.admits(score, tie, Links.pairKey(first, second))) {
            return false;
        }
        if (wants(target)) {
            keep(first, second, score, tie);
        }
        return true;
    }

    @Override
    public void offerAll(ScoreBuffer drafts) {
        unlinked = true;
        Collector.super.offerAll(drafts);
        unlinked = false;
    }

    /** A short list is kept sorted, with an exact floor. A long one overflows, and is then cut in linear time. */
    private void keep(int first, int second, double score, int tie) {
        if (limit <= LONGEST_SORTED) {
            links.insert(first, second, score, tie, limit);
            floor = links.size() == limit ? Floor.atLastOf(links) : floor;
            sizeAtFloor = links.size();
        } else {
            links.add(first, second, score, tie);
            if (links.size() >= 2L * limit) {
                raiseFloor();
            }
        }
    }

    private boolean isSwapped(int target) {
        return end == End.TARGET || (end == End.EITHER && target < source);
    }

    private void raiseFloor() {
        links.keepBest(limit);
        floor = Floor.atLastOf(links);
        sizeAtFloor = limit;
    }
}
