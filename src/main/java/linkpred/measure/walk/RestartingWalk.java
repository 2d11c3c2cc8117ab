package linkpred.measure.walk;

import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.linalg.Ball;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * A random walk that goes on with a fixed chance at each step, and otherwise, or at a dead end, restarts. A pair's score is
 * the visits to the target between two restarts at the source, over all visits between them.
 */
public final class RestartingWalk {
    private final Graph graph;
    private final double damping;
    private final double[] shares;
    private double strongest;
    /** Where dead ends make them differ: for each node, the inverse of all visits between two restarts there. */
    private double @Nullable [] visitShares;

    public RestartingWalk(Graph graph, double damping, Job job) {
        this.graph = graph;
        this.damping = damping;
        job.requireWithinReach(passes(Math.ulp(1.0)) * Ball.sweepCost(graph.out()), "Lower `dampingFactor`");
        shares = job.doubles(graph.nodeCount());
        boolean deadEnds = false;
        for (int node = 0; node < shares.length; node++) {
            shares[node] = damping / strength(node);
            strongest = Math.max(strongest, graph.out().strength(node));
            deadEnds |= graph.out().degree(node) == 0 && graph.in().degree(node) > 0;
        }
        if (deadEnds) {
            double[] inverses = job.doubles(shares.length);
            try (Job step = job.step()) {
                Push push = new Push(backward(), step);
                push.spreadFromAll(this::strength);
                Arrays.setAll(inverses, node -> strength(node) / push.amount(node));
            }
            visitShares = inverses;
        }
    }

    public double damping() {
        return damping;
    }

    /** The sum of a node's weights along the arrows. Any number serves for a dead end, which divides nothing. */
    public double strength(int node) {
        return graph.out().degree(node) == 0 ? 1 : graph.out().strength(node);
    }

    /** About how many passes shrink the error by this factor. */
    public double passes(double shrinking) {
        return 1
                + Math.log(shrinking)
                        / Math.log(graph.directed() ? damping * damping : Push.relaxationFor(damping) - 1);
    }

    /** The scores of one source. */
    public DiffusionOperator forward() {
        return new Visits(false);
    }

    /** The scores of one target. A node's amount stands for its visits to the target, times its strength. */
    public DiffusionOperator backward() {
        return new Visits(true);
    }

    private double visitShare(int node) {
        return visitShares == null ? 1 - damping : visitShares[node];
    }

    private final class Visits implements DiffusionOperator {
        private final boolean backward;

        Visits(boolean backward) {
            this.backward = backward;
        }

        @Override
        public Graph graph() {
            return graph;
        }

        @Override
        public Adjacency links() {
            return backward ? graph.in() : graph.out();
        }

        @Override
        public double[] shares() {
            return shares;
        }

        @Override
        public double rate() {
            return damping;
        }

        @Override
        public double factor(int root, int node) {
            return backward ? strength(root) / strength(node) * visitShare(node) : visitShare(root);
        }

        @Override
        public double largestFactor(int root) {
            return backward ? Double.POSITIVE_INFINITY : visitShare(root);
        }

        @Override
        public double error(int node, Waiting waiting) {
            return backward
                    ? waiting.largest() * strength(node) / visitShare(node)
                    : forwardError(strength(node), waiting);
        }

        @Override
        public double largestError(int root, Waiting waiting) {
            return backward ? waiting.largest() * strength(root) : visitShare(root) * forwardError(strongest, waiting);
        }

        /** Without direction, a step raises neither the largest amount for its strength nor the length. */
        private double forwardError(double strength, Waiting waiting) {
            double all = damping * waiting.sum();
            double own = Math.min(waiting.largest() * strength, waiting.length() * Math.sqrt(damping * strength));
            return (graph.directed() ? all : Math.min(all, own)) / (1 - damping);
        }
    }
}
