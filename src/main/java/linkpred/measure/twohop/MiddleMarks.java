package linkpred.measure.twohop;

import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.linalg.SparseVector;

/** Marks the first of a source's neighbours, so that one pass over a target's own sums their terms, with no merge. */
final class MiddleMarks {
    private final TwoHopScorer.Blend blend;
    private final Adjacency out;
    private final Adjacency in;
    private final IntToDoubleFunction factor;
    /** With weights, that of the source's link. Without, the whole term. */
    private final SparseVector marks;

    private int last = -1;
    private int termCount;

    MiddleMarks(TwoHopScorer.Blend blend, Adjacency out, Adjacency in, IntToDoubleFunction factor, SparseVector marks) {
        this.blend = blend;
        this.out = out;
        this.in = in;
        this.factor = factor;
        this.marks = marks;
    }

    /** Marks the source's links before this entry, in place of any others. */
    void mark(int source, int end) {
        marks.clear();
        last = -1;
        for (int entry = out.begin(source); entry < end; entry++) {
            last = out.target(entry);
            marks.add(last, out.weights() == null ? factor.applyAsDouble(last) : out.weight(entry));
        }
    }

    /** Adds the terms by rising middle node. */
    double sum(int target) {
        int[] middles = in.targets();
        double[] weights = in.weights();
        double sum = 0;
        termCount = 0;
        for (int entry = in.begin(target), end = in.end(target); entry < end && middles[entry] <= last; entry++) {
            double mark = marks.get(middles[entry]);
            if (weights == null) {
                sum += mark;
            } else if (mark > 0) {
                sum += factor.applyAsDouble(middles[entry]) * blend.of(mark, weights[entry]);
                termCount++;
            }
        }
        return sum;
    }

    /** With weights, how many terms the last sum had. */
    int termCount() {
        return termCount;
    }
}
