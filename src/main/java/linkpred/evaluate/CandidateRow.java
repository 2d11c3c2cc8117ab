package linkpred.evaluate;

import java.util.function.IntConsumer;
import linkpred.graph.NodeSet;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Collector;

/** Collects the row of one source after another, and knows without a search what each node is to that source. */
abstract class CandidateRow implements Collector {
    final Split split;
    final CandidateRows candidates;
    final double noEvidence;

    /** Each node's group, but for the source's positives and for the nodes that are excluded to it. */
    final char[] groups;

    /** The group of the source's positives, which follows all others. */
    final char positiveGroup;

    /** By group, the weight of a negative in this row, and 0 for what is no negative. */
    final double[] weights;

    int source = -1;

    private final IntConsumer unmark;
    private final IntConsumer markExcluded;
    private final IntConsumer markPositive;

    CandidateRow(RowReader reader, Job job) {
        split = reader.split();
        candidates = reader.candidates();
        noEvidence = reader.scorer().noEvidence();
        groups = candidates.copyOfGroups(job);
        positiveGroup = (char) candidates.groupCount();
        weights = job.doubles(positiveGroup + 1L);
        unmark = node -> groups[node] = candidates.group(node);
        markExcluded = node -> groups[node] = CandidateRows.NEITHER;
        markPositive = node -> groups[node] = positiveGroup;
    }

    void start(int next) {
        if (source >= 0) {
            mark(unmark, unmark);
        }
        source = next;
        mark(markExcluded, markPositive);
        for (int group = 0; group < positiveGroup; group++) {
            weights[group] = candidates.weightOfGroups(candidates.group(source), group);
        }
    }

    private void mark(IntConsumer excluded, IntConsumer positive) {
        excluded.accept(source);
        split.graph().forEachExcluded(source, excluded);
        split.forEachPositive(source, positive);
    }

    final boolean isPositive(int target) {
        return groups[target] == positiveGroup;
    }

    /** 0 if the pair is no negative. */
    final double weightOfNegative(int target) {
        return weights[groups[target]];
    }

    @Override
    public final int source() {
        return source;
    }

    @Override
    public double floor() {
        return Double.NEGATIVE_INFINITY;
    }

    @Override
    public final int limit() {
        return Key.UNLIMITED;
    }

    @Override
    public final NodeSet targets() {
        return split.candidates().targets();
    }

    @Override
    public boolean wants(int target) {
        return isPositive(target) || weightOfNegative(target) > 0;
    }
}
