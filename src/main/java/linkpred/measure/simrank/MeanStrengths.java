package linkpred.measure.simrank;

import linkpred.graph.Graph;
import linkpred.run.Job;

/**
 * The largest mean strength that a walk from any node finds after so many steps. It starts at the largest hub's and only
 * falls, mostly by far, as no walk stays at a hub.
 */
final class MeanStrengths {
    private static final int STEPS = 10;

    private final double[] largest = new double[STEPS + 1];

    private MeanStrengths(Graph graph, Job job) {
        try (Job scratch = job.step()) {
            Frontier strengths = new Frontier(graph, scratch);
            for (int node = 0; node < graph.nodeCount(); node++) {
                strengths.add(node, graph.in().strength(node));
            }
            for (int step = 0; step <= STEPS; step++) {
                for (int node = 0; node < graph.nodeCount(); node++) {
                    largest[step] = strengths.get(node) > largest[step] ? strengths.get(node) : largest[step];
                }
                if (step < STEPS) {
                    strengths.stepAlongArrows(0);
                }
            }
        }
    }

    /** Kept with the graph. */
    static MeanStrengths of(Graph graph, Job job) {
        return graph.derived().get(MeanStrengths.class, job, step -> new MeanStrengths(graph, step));
    }

    double largestAfter(int steps) {
        return largest[Math.min(steps, STEPS)];
    }
}
