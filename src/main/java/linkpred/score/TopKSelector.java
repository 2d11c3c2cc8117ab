package linkpred.score;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.function.IntPredicate;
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

    private final Job job;
    private final ScoredPairs kept;
    private final Histogram histogram = new Histogram();
    private long[] keys = {};
    private int k = 1;
    private Floor floor = Floor.NONE;
    /** Whether the floor is that of exactly the pairs that are kept. */
    private boolean exact = true;

    /** The job holds the selector's memory, which follows the pairs that it keeps and not k. */
    public TopKSelector(Job job) {
        this.job = job;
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

    /**
     * A whole selection: fills a list with the best k of the first {@code size} nodes that pass a test, best first. Only
     * the nodes with the highest values are tested. Each value is a float, and not negative, so that it sorts with its
     * node as one long.
     */
    public void choose(int k, int[] nodes, double[] values, int size, IntPredicate passes, IntList chosen) {
        chosen.clear();
        // NaN excludes nothing, not even an infinite value.
        double below = Double.NaN;
        for (long wanted = k; below != 0 && chosen.size() < k; wanted *= Histogram.RETRY_FACTOR) {
            double least = histogram.estimateKth(values, size, wanted);
            int count = 0;
            keys = job.grow(keys, size + 1L);
            for (int i = 0; i < size; i++) {
                // The better of two nodes has the lower key.
                keys[count] = (long) ~Float.floatToRawIntBits((float) values[i] + 0f) << Integer.SIZE | nodes[i];
                count += values[i] >= least && !(values[i] >= below) ? 1 : 0;
            }
            Arrays.sort(keys, 0, count);
            for (int i = 0; i < count && chosen.size() < k; i++) {
                if (passes.test((int) keys[i])) {
                    chosen.add((int) keys[i]);
                }
            }
            below = least >= below ? below : least;
        }
    }
}
