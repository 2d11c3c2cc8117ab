package linkpred.measure.walk;

import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.linalg.Ball;
import linkpred.linalg.DiffusionOperator;
import linkpred.linalg.DiffusionSolver;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * The linear systems of a random walk that goes on with a fixed chance at each step, and otherwise, or at a dead end,
 * restarts (Tong, Faloutsos and Pan, "Fast random walk with restart and its applications", 2006). A pair's score is the
 * expected visits to the target between two restarts at the source, over all visits between them.
 */
final class RandomWalkWithRestart {
    private final Graph graph;
    private final double damping;
    private final double[] diagonal;
    private double strongest;
    /**
     * Where dead ends make them differ: for each node, the inverse of all expected visits between two restarts there.
     */
    private double @Nullable [] normalizers;

    RandomWalkWithRestart(Graph graph, double damping, Job job) {
        this.graph = graph;
        this.damping = damping;
        job.requireWithinReach(passes(Math.ulp(1.0)) * Ball.sweepCost(graph.out()), "Lower `dampingFactor`");
        diagonal = job.doubles(graph.nodeCount());
        boolean deadEnds = false;
        for (int node = 0; node < diagonal.length; node++) {
            diagonal[node] = damping / strength(node);
            strongest = Math.max(strongest, graph.out().strength(node));
            deadEnds |= graph.out().degree(node) == 0 && graph.in().degree(node) > 0;
        }
        if (deadEnds) {
            double[] inverses = job.doubles(diagonal.length);
            try (Job step = job.step()) {
                DiffusionSolver solver = new DiffusionSolver(backward(), step);
                solver.solve(this::strength);
                Arrays.setAll(inverses, node -> strength(node) / solver.solution(node));
            }
            normalizers = inverses;
        }
    }

    double damping() {
        return damping;
    }

    /** The sum of a node's weights along the arrows. Any number serves for a dead end, which divides nothing. */
    double strength(int node) {
        return graph.out().degree(node) == 0 ? 1 : graph.out().strength(node);
    }

    /** About how many passes shrink the error by this factor. */
    double passes(double reduction) {
        return 1
                + Math.log(reduction)
                        / Math.log(graph.directed() ? damping * damping : DiffusionSolver.relaxationFor(damping) - 1);
    }

    /** The scores of one source. */
    DiffusionOperator forward() {
        return new Visits(false);
    }

    /** The scores of one target. A node's entry is its expected visits to the target, times its strength. */
    DiffusionOperator backward() {
        return new Visits(true);
    }

    private double normalizer(int node) {
        return normalizers == null ? 1 - damping : normalizers[node];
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
        public Adjacency matrix() {
            return backward ? graph.in() : graph.out();
        }

        @Override
        public double[] diagonal() {
            return diagonal;
        }

        @Override
        public double rate() {
            return damping;
        }

        @Override
        public double scale(int root, int node) {
            return backward ? strength(root) / strength(node) * normalizer(node) : normalizer(root);
        }

        @Override
        public double largestScale(int root) {
            return backward ? Double.POSITIVE_INFINITY : normalizer(root);
        }

        @Override
        public double error(int node, Norms residual) {
            return backward
                    ? residual.max() * strength(node) / normalizer(node)
                    : forwardError(strength(node), residual);
        }

        @Override
        public double largestError(int root, Norms residual) {
            return backward ? residual.max() * strength(root) : normalizer(root) * forwardError(strongest, residual);
        }

        /** Without direction, a step raises neither the residual's maximum nor its l2 norm. */
        private double forwardError(double strength, Norms residual) {
            double byL1 = damping * residual.l1();
            double byOtherNorms = Math.min(residual.max() * strength, residual.l2() * Math.sqrt(damping * strength));
            return (graph.directed() ? byL1 : Math.min(byL1, byOtherNorms)) / (1 - damping);
        }
    }
}
