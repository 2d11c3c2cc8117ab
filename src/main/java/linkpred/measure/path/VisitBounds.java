package linkpred.measure.path;

import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.linalg.SparseVector;
import linkpred.linalg.Walks;
import linkpred.run.Job;
import linkpred.score.Rounding;

/**
 * For each source, the most visits that a random walk of a few steps can expect to pay to any one candidate. Flow follows
 * only some of those walks, so this bounds PropFlow, and closely. Every target is followed backwards, but only while the
 * visits to it are many, which is near it.
 */
final class VisitBounds {
    private static final double NEGLIGIBLE = 1 / 256.0;

    private final Graph graph;
    private final double[] most;
    /** Each step drops at most what is negligible. */
    private final double error;

    VisitBounds(Graph graph, int length, Job job) {
        this.graph = graph;
        most = job.doubles(graph.nodeCount());
        error = NEGLIGIBLE * (length - 1);
        try (Job step = job.step("Bounding scores")) {
            Walks walks = new Walks(most.length, step);
            for (int target = 0; target < most.length; target++) {
                step.progress(target, most.length);
                follow(target, length, walks);
            }
        }
    }

    /** About the steps that it takes to make them. */
    static double cost(Adjacency links, int length) {
        double twoSteps = 0;
        for (int node = 0; node < links.nodeCount(); node++) {
            twoSteps += links.degree(node) * Math.min(links.degree(node), 1 / NEGLIGIBLE);
        }
        return length * twoSteps;
    }

    private void follow(int target, int length, Walks walks) {
        walks.start(target);
        walks.step(graph.in(), node -> 1);
        for (int step = 1; step < length; step++) {
            walks.ends().add(target, Double.MIN_NORMAL);
            walks.step(graph.in(), node -> {
                double visits = visits(node, walks.ends()) + (node == target ? 1 : 0);
                return visits >= NEGLIGIBLE ? visits : 0;
            });
        }
        for (int i = 0; i < walks.ends().size(); i++) {
            int source = walks.ends().node(i);
            double visits = visits(source, walks.ends());
            if (visits > most[source] && source != target && !graph.isExcluded(source, target)) {
                most[source] = visits;
            }
        }
    }

    private double visits(int node, SparseVector sums) {
        return graph.out().degree(node) == 0 ? 0 : sums.get(node) / graph.out().strength(node);
    }

    double of(int source) {
        return (most[source] + error) * Rounding.SLACK;
    }
}
