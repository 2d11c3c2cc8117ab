package linkpred.evaluate;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;
import linkpred.rank.Candidates;
import linkpred.run.Job;

/**
 * Counts candidates by source without visiting them. A pair that lies in two rows is half a pair in each, so counts over
 * rows are kept in halves.
 */
final class CandidateRows {
    private final Candidates candidates;
    private final int[] sources;
    private final byte[] kinds;
    private int targetCount;
    private int eitherEndCount;

    CandidateRows(Candidates candidates, Job job) {
        this.candidates = candidates;
        kinds = new byte[job.reserveArray(candidates.graph().nodeCount(), Integer.BYTES + 1)];
        IntArrayList found = new IntArrayList(candidates.sources().size());
        for (int node = 0; node < kinds.length; node++) {
            boolean isSource = candidates.isSource(node);
            if (isSource) {
                found.add(node);
            }
            if (candidates.isTarget(node)) {
                kinds[node] =
                        isSource && !candidates.graph().directed() ? CandidateRow.EITHER_END : CandidateRow.TARGET;
                targetCount++;
                eitherEndCount += isEitherEnd(node) ? 1 : 0;
            }
        }
        sources = found.toIntArray();
    }

    /** What each node is to a source that it is neither excluded to nor a positive of. Never write to it. */
    byte[] kinds() {
        return kinds;
    }

    /** Without direction, that is. */
    boolean allTargetsAreSources() {
        return eitherEndCount == targetCount;
    }

    /** Rising. Never write to it. */
    int[] sources() {
        return sources;
    }

    boolean isTarget(int node) {
        return kinds[node] != CandidateRow.EXCLUDED;
    }

    /** Whether, without direction, the node is a source and a target. A pair of two such nodes lies in both their rows. */
    boolean isEitherEnd(int node) {
        return kinds[node] == CandidateRow.EITHER_END;
    }

    boolean inBothRows(int source, int target) {
        return isEitherEnd(source) && isEitherEnd(target);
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
        candidates.graph().forEachExcluded(source, target -> {
            if (isTarget(target)) {
                action.accept(target);
            }
        });
    }
}
