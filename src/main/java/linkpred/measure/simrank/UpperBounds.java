package linkpred.measure.simrank;

import java.util.Arrays;
import java.util.List;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.run.Job;

/**
 * For each node, an upper bound on its SimRank with any other. The best that the other's walk can do is to step to one
 * of this node's predecessors: there it meets this node's walk with that link's probability, and otherwise the two are
 * at most as similar as the bounds of the other predecessors allow. Each round of this lowers all bounds, in one pass.
 */
final class UpperBounds {
    private static final int ROUNDS = 5;

    private final double[] bounds;

    private UpperBounds(Graph graph, double decay, Job job) {
        bounds = job.doubles(graph.nodeCount());
        Arrays.fill(bounds, decay);
        for (int round = 0; round < ROUNDS; round++) {
            job.check();
            Arrays.setAll(bounds, node -> decay * afterOneStep(graph, node));
        }
    }

    /** Kept with the graph. */
    static UpperBounds of(Graph graph, double decay, Job job) {
        return graph.derived().get(List.of(UpperBounds.class, decay), job, step -> new UpperBounds(graph, decay, step));
    }

    private double afterOneStep(Graph graph, int node) {
        Adjacency in = graph.in();
        double apart = 0;
        double gainByMeeting = 0;
        for (int entry = in.begin(node); entry < in.end(node); entry++) {
            int parent = in.target(entry);
            apart += in.weight(entry) * bounds[parent];
            double gain = in.weight(entry) * (1 - bounds[parent]);
            if (gain > gainByMeeting && graph.out().degree(parent) > 1) {
                gainByMeeting = gain;
            }
        }
        return in.degree(node) == 0 ? 0 : (apart + gainByMeeting) / in.strength(node);
    }

    double get(int node) {
        return bounds[node];
    }
}
