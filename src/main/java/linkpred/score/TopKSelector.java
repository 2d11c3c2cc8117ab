package linkpred.score;

import linkpred.run.Job;

/**
 * Keeps the best k of the pairs or nodes that it is offered, in the {@link TieOrder}. Most offers fail one comparison with
 * the floor. A short list is kept sorted. A long one may overflow and is then cut by quickselect, which costs a constant
 * for each offer where a heap would cost a logarithm. One thread uses it at a time, for one selection after another.
 */
public final class TopKSelector {
    private static final int LONGEST_SORTED = 32;
    /** A merged list may overflow by only this fraction, as it can be very long. */
    private static final int MERGE_OVERFLOW_DIVISOR = 8;

    private final ScoredPairs kept;
    private int k = 1;
    private Floor floor = Floor.NONE;
    /** Whether the floor is that of exactly the pairs that are kept. */
    private boolean exact = true;

    /** The job holds the selector's memory, which follows the pairs that it keeps and not k. */
    public TopKSelector(Job job) {
        kept = new ScoredPairs(job);
    }

    /** Forgets the last selection. k is at least 1. */
    public void start(int k) {
        start(k, Floor.NONE);
    }

    /** The same, for the best k of those that a floor admits. */
    public void start(int k, Floor least) {
        this.k = k;
        floor = least;
        exact = true;
        kept.clear();
    }

    /** Nothing below it can be among the best k. It only rises, and for a long list it lags. */
    public Floor floor() {
        return floor;
    }

    /** The place of the k-th best so far, or the first floor while there are fewer. It may cost k steps. */
    public Floor exactFloor() {
        if (!exact && kept.size() >= k) {
            kept.keepBest(k);
            floor = kept.last();
            exact = true;
        }
        return floor;
    }

    /** Returns whether the floor admitted it. */
    public boolean offer(int source, int target, double score, int tie) {
        if (!floor.admits(source, target, score, tie)) {
            return false;
        }
        if (k <= LONGEST_SORTED) {
            kept.insert(source, target, score, tie, k);
            floor = kept.size() == k ? kept.last() : floor;
        } else {
            kept.add(source, target, score, tie);
            exact = false;
            if (kept.size() >= 2L * k) {
                exactFloor();
            }
        }
        return true;
    }

    /** Offers a node, or any other number that is not negative. It is read back as a target. */
    public boolean offer(int node, double score) {
        return offer(0, node, score, 0);
    }

    /** Merges another selection into this one. */
    public void offerAll(ScoredPairs pairs) {
        if (k <= LONGEST_SORTED) {
            for (int i = 0; i < pairs.size(); i++) {
                offer(pairs.source(i), pairs.target(i), pairs.score(i), pairs.tie(i));
            }
            return;
        }
        boolean wasFull = kept.size() >= k;
        kept.addAll(pairs, floor);
        exact = false;
        if (!wasFull || kept.size() > (long) k + k / MERGE_OVERFLOW_DIVISOR) {
            exactFloor();
        }
    }

    /** The best k in any order, valid until the next offer. */
    public ScoredPairs best() {
        if (kept.size() > k) {
            exactFloor();
        }
        return kept;
    }

    /** The best k, best first, valid until the next offer. */
    public ScoredPairs sorted() {
        if (k > LONGEST_SORTED) {
            exact &= kept.size() <= k;
            kept.sortBest(k);
        }
        return kept;
    }
}
