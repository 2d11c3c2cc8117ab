package linkpred.linalg;

import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.run.Job;

/**
 * Repeated sparse products with one node's unit vector: for each node, the summed weight of the walks that end there.
 */
public final class Walks {
    /** A term this much smaller than its sum changes nothing. */
    public static final double ROUNDING_ERROR = 0x1p-50;

    private final Job job;
    private SparseVector ends;
    private SparseVector next;

    public Walks(int nodeCount, Job job) {
        this.job = job;
        ends = SparseVector.borrow(nodeCount, job);
        next = SparseVector.borrow(nodeCount, job);
    }

    public void start(int root) {
        ends.clear();
        ends.add(root, 1);
    }

    /** Valid until the next step. */
    public SparseVector ends() {
        return ends;
    }

    /** A step of a random walk, which takes edges in proportion to their weights. */
    public void stepAtRandom(Adjacency matrix) {
        step(matrix, node -> ends.get(node) / matrix.strength(node));
    }

    /** Each row is added times its node's {@code coefficient}; 0 ends the walks there. */
    public void step(Adjacency matrix, IntToDoubleFunction coefficient) {
        job.check();
        next.clear();
        for (int i = 0; i < ends.size(); i++) {
            int node = ends.node(i);
            double amount = matrix.degree(node) == 0 ? 0 : coefficient.applyAsDouble(node);
            if (amount >= Double.MIN_NORMAL) {
                Scatter.along(matrix, node, amount, next);
            }
        }
        SparseVector before = ends;
        ends = next;
        next = before;
    }
}
