package linkpred.evaluate;

import java.util.function.IntConsumer;
import linkpred.graph.NodeSet;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Collector;

/** The row of one source after another, which knows what each node is to that source without a search. */
abstract class CandidateRow implements Collector {
    static final byte EXCLUDED = 0;
    static final byte POSITIVE = 1;
    /** A negative that lies in this row alone. */
    static final byte TARGET = 2;
    /** A negative that lies in its target's row too, if the source is also such a node. */
    static final byte EITHER_END = 3;

    final Split split;
    final CandidateRows candidates;
    final double noEvidence;
    final byte[] kinds;
    int source = -1;

    /** Whether a pair that lies in two rows is wanted only in that of its higher node. */
    private final boolean once;

    private final IntConsumer reset;
    private final IntConsumer exclude;
    private final IntConsumer hide;
    private boolean eitherEnd;

    CandidateRow(Sweep sweep, boolean once, Job job) {
        this.split = sweep.split();
        this.candidates = sweep.candidates();
        this.noEvidence = sweep.scorer().noEvidence();
        this.once = once;
        byte[] plain = candidates.kinds();
        job.reserve(plain.length);
        byte[] own = plain.clone();
        kinds = own;
        reset = node -> own[node] = plain[node];
        exclude = node -> own[node] = EXCLUDED;
        hide = node -> own[node] = POSITIVE;
    }

    void start(int next) {
        if (source >= 0) {
            mark(reset, reset);
        }
        source = next;
        eitherEnd = candidates.isEitherEnd(source);
        mark(exclude, hide);
    }

    private void mark(IntConsumer excluded, IntConsumer positive) {
        excluded.accept(source);
        split.graph().forEachExcluded(source, excluded);
        split.forEachPositive(source, positive);
    }

    /** Whether the negatives of this kind lie in two rows. */
    final boolean isShared(byte kind) {
        return eitherEnd && kind == EITHER_END;
    }

    /** Whether a negative with a higher target than the source is left to that target's row. */
    final boolean leavesHigher(byte kind) {
        return once && isShared(kind);
    }

    @Override
    public final int source() {
        return source;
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
    public final boolean wants(int target) {
        return kinds[target] != EXCLUDED && !(target > source && leavesHigher(kinds[target]));
    }
}
