package linkpred.linalg;

import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.run.BadInput;
import linkpred.run.Job;

/** The walks from one node, a step at a time: for each node, the summed weight of those that end there. */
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

    public static void requireFinite(double sum) {
        if (sum == Double.POSITIVE_INFINITY) {
            throw new BadInput("The scores exceed 1e308, the largest number. Lower `beta` or `maxLength`.");
        }
    }

    public void start(int root) {
        ends.clear();
        ends.add(root, 1);
    }

    /** Valid until the next step. */
    public SparseVector ends() {
        return ends;
    }

    /** A step of a random walk, which takes links in proportion to their weights. */
    public void stepAtRandom(Adjacency links) {
        step(links, node -> ends.get(node) / links.strength(node));
    }

    /** A link of weight 1 carries what is {@code sent} from its node; 0 ends the walks there. */
    public void step(Adjacency links, IntToDoubleFunction sent) {
        job.check();
        next.clear();
        for (int i = 0; i < ends.size(); i++) {
            int node = ends.node(i);
            double amount = links.degree(node) == 0 ? 0 : sent.applyAsDouble(node);
            if (amount >= Double.MIN_NORMAL) {
                Scatter.along(links, node, amount, next);
            }
        }
        SparseVector before = ends;
        ends = next;
        next = before;
    }
}
