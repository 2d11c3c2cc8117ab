package linkpred.measure.path;

import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.linalg.Scatter;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Rounding;
import org.jspecify.annotations.Nullable;

/**
 * PropFlow from one source (Lichtenwalter, Lussier and Chawla, 2010). The list of nodes that have received flow is the
 * queue of the breadth-first search, so the inner loop is one addition for each link. Without direction a score is
 * final once the level behind its node has sent, and a pair stops there. A row stops when the flow that is still moving
 * could lift no target to the floor.
 */
final class FlowKernel implements Kernel {
    /** A level is wide if it has more links than this fraction of the nodes. */
    private static final int WIDE_DIVISOR = 2;

    private final Graph graph;
    private final Adjacency out;
    private final int maxLength;
    private final @Nullable FlowBounds bounds;
    private final Job job;
    private final SparseVector received;
    /** What a link of weight 1 carries of what each node of the frontier got from the level before it. */
    private double[] moving = {};

    private int source = -1;
    private int hops;
    /** Positions in {@link #received}: the level that sent last begins at the first, and the frontier at the second. */
    private int senderBegin;

    private int frontierBegin;

    FlowKernel(Graph graph, int maxLength, @Nullable FlowBounds bounds, Job job) {
        this.graph = graph;
        this.out = graph.out();
        this.maxLength = maxLength;
        this.bounds = bounds;
        this.job = job;
        this.received = SparseVector.borrow(graph.nodeCount(), job);
    }

    @Override
    public double score(int from, int target) {
        if (from != source) {
            start(from);
        }
        boolean isFirst = hops == 0;
        while (isMoving() && received.get(target) == 0) {
            expand();
        }
        // Only the target's own level and the next can still send to it. A source's later pairs take the whole flow.
        for (int levels = 0; isMoving() && (levels < 2 || graph.directed() || !isFirst); levels++) {
            expand();
        }
        return Rounding.exact(received.get(target));
    }

    @Override
    public void fill(Collector row) {
        start(row.source());
        int offered = 1;
        while (isMoving()) {
            expand();
            int settled = !isMoving() ? received.size() : graph.directed() ? 1 : senderBegin;
            for (; offered < settled; offered++) {
                int node = received.node(offered);
                if (received.get(node) * Rounding.SLACK >= row.floor()) {
                    row.offer(node, Rounding.exact(received.get(node)), 0);
                }
            }
            if (row.floor() > 0 && !canYetCount(row, offered)) {
                return;
            }
        }
    }

    /** Whether a target from this position on, or one not yet reached, could end at the floor. */
    private boolean canYetCount(Collector row, int from) {
        double toCome = 0;
        for (int position = frontierBegin; position < received.size(); position++) {
            int node = received.node(position);
            toCome += received.get(node)
                    * (bounds == null ? FlowBounds.MOST_YIELD : bounds.yieldOf(node, maxLength - hops));
        }
        double needed = row.floor() / Rounding.SLACK - toCome;
        for (int position = from; needed > 0 && position < received.size(); position++) {
            int node = received.node(position);
            if (received.get(node) >= needed && row.wants(node)) {
                return true;
            }
        }
        return needed <= 0;
    }

    private void start(int from) {
        source = from;
        hops = 0;
        senderBegin = 0;
        frontierBegin = 0;
        received.clear();
        received.add(source, 1);
    }

    private boolean isMoving() {
        return hops < maxLength && frontierBegin < received.size();
    }

    private void expand() {
        int count = received.size() - frontierBegin;
        moving = job.grow(moving, count);
        long links = 0;
        for (int i = 0; i < count; i++) {
            int node = received.node(frontierBegin + i);
            moving[i] = received.get(node) / out.strength(node);
            links += out.degree(node);
        }
        send(count, links > graph.nodeCount() / WIDE_DIVISOR);

        senderBegin = frontierBegin;
        frontierBegin += count;
        hops++;
    }

    /**
     * After a wide level, a pass over all nodes finds the new frontier sooner, and in the order in which its links are
     * stored.
     */
    private void send(int count, boolean wide) {
        for (int i = 0; i < count; i++) {
            int node = received.node(frontierBegin + i);
            if (wide && !graph.weighted()) {
                received.addUnlisted(out.targets(), out.begin(node), out.end(node), Scatter.positive(moving[i]));
            } else {
                Scatter.along(out, node, moving[i], received);
            }
            job.checkAt(i);
        }
        if (wide) {
            received.listAnew(frontierBegin + count, graph.nodeCount());
        }
    }
}
