package linkpred.evaluate;

import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import linkpred.rank.Candidates;
import linkpred.run.Job;

/**
 * Counts candidates by source without visiting them. A pair that lies in two rows is half a pair in each, so counts over
 * rows are kept in halves.
 */
final class CandidateRows {
    private final Candidates candidates;
    private final int[] sources;
    private final BitSet targets = new BitSet();
    private final BitSet eitherEnd = new BitSet();
    private final int targetCount;
    private final int eitherEndCount;

    CandidateRows(Candidates candidates, Job job) {
        int nodeCount = candidates.graph().nodeCount();
        job.reserveArray(nodeCount, Integer.BYTES + 1);
        this.candidates = candidates;
        sources = IntStream.range(0, nodeCount).filter(candidates::isSource).toArray();
        IntStream.range(0, nodeCount).filter(candidates::isTarget).forEach(targets::set);
        if (!candidates.graph().directed()) {
            IntStream.of(sources).filter(targets::get).forEach(eitherEnd::set);
        }
        targetCount = targets.cardinality();
        eitherEndCount = eitherEnd.cardinality();
    }

    /** Rising. Never write to it. */
    int[] sources() {
        return sources;
    }

    boolean isTarget(int node) {
        return targets.get(node);
    }

    /** Whether, without direction, the node is a source and a target. A pair of two such nodes lies in both their rows. */
    boolean isEitherEnd(int node) {
        return eitherEnd.get(node);
    }

    boolean inBothRows(int source, int target) {
        return eitherEnd.get(source) && eitherEnd.get(target);
    }

    /** What a pair counts for in its source's row. */
    int halves(int source, int target) {
        return inBothRows(source, target) ? 1 : 2;
    }

    /** What all the candidates in a row count for. */
    long halves(int source) {
        long[] halves = {2L * targetCount - (isEitherEnd(source) ? eitherEndCount : 0)};
        forEachExcluded(source, target -> halves[0] -= halves(source, target));
        return halves[0];
    }

    /** The number of candidates in a row. */
    int size(int source) {
        int[] size = {targetCount};
        forEachExcluded(source, target -> size[0]--);
        return size[0];
    }

    /** Gives each target that is no candidate for this source. */
    void forEachExcluded(int source, IntConsumer action) {
        if (isTarget(source)) {
            action.accept(source);
        }
        candidates.graph().forEachBarred(source, target -> {
            if (isTarget(target)) {
                action.accept(target);
            }
        });
    }
}
