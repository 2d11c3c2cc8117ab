package linkpred.measure.path;

import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.run.Job;
import linkpred.score.Rounding;
import linkpred.score.ScoreBounds;

/**
 * Bounds a source's distances by its shortest way out: one link to a node that is not excluded, or two links that do not
 * turn back. The bound is reached by most sources, so a search ends within the long runs of equal distances.
 */
final class DistanceBounds implements ScoreBounds {
    private final Graph graph;
    private final Adjacency out;
    /** Where each node's heaviest link leads, its weight, and the weight of the next heaviest. */
    private final int[] nearest;

    private final double[] heaviest;
    private final double[] second;

    DistanceBounds(Graph graph, Job job) {
        this.graph = graph;
        out = graph.out();
        nearest = job.ints(graph.nodeCount());
        heaviest = job.doubles(graph.nodeCount());
        second = job.doubles(graph.nodeCount());
        Arrays.setAll(nearest, this::weighLinks);
    }

    private int weighLinks(int node) {
        int target = -1;
        // Without weights any two links will do.
        int end = graph.weighted() ? out.end(node) : Math.min(out.end(node), out.begin(node) + 2);
        for (int entry = out.begin(node); entry < end; entry++) {
            double weight = out.weight(entry);
            second[node] = Math.max(second[node], Math.min(heaviest[node], weight));
            if (weight > heaviest[node]) {
                heaviest[node] = weight;
                target = out.target(entry);
            }
        }
        return target;
    }

    @Override
    public double bound(int source) {
        double least = Double.POSITIVE_INFINITY;
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            int node = out.target(entry);
            boolean isCandidate = !graph.linksAreKnown() && !graph.isExcluded(source, node);
            double onward = isCandidate ? 0 : 1 / (nearest[node] == source ? second[node] : heaviest[node]);
            least = Math.min(least, 1 / out.weight(entry) + onward);
        }
        return -Rounding.exact(least);
    }
}
