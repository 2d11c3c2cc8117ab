package linkpred.score;

import linkpred.graph.NodeSet;

/** Collects one source's scores. It meets the kernel in one number, the floor, below which nothing need be offered. */
public interface Collector {
    int source();

    /** A lower score cannot count. It only rises. */
    double floor();

    /** At a score equal to the floor, fewer common neighbours than this cannot count. */
    default int tieFloor() {
        return 0;
    }

    /** Only this many of the wanted targets, the best, can count. Among equal ones the lower node wins. */
    int limit();

    /** No node from this one on is wanted. */
    default int targetLimit() {
        return Integer.MAX_VALUE;
    }

    /** A superset of the wanted targets. It is the same object for all rows of a call. */
    NodeSet targets();

    /** Whether the pair is a candidate. {@link #offer} checks this too; it is here to spare work on the others. */
    boolean wants(int target);

    /** Whether this score for this target, with no tie-break, could count. Slower than a look at the floor, but exact. */
    default boolean admits(int target, double score) {
        return score >= floor();
    }

    /**
     * Takes a final score. It ignores a target that is not wanted or has no evidence.
     *
     * @param tie the common neighbours if the scorer {@link Scorer#breaksTies breaks ties}, and otherwise 0
     * @return false if the score is too low to count, so that a kernel that offers the best first can stop
     */
    boolean offer(int target, double score, int tie);

    /** As an offer of each. */
    default void offerAll(ScoreBuffer buffer) {
        buffer.offerTo(this);
    }
}
