package linkpred.measure.path;

import linkpred.graph.Graph;
import linkpred.measure.Kernel;
import linkpred.measure.Rounding;
import linkpred.measure.Row;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Distances with weights. A pair is searched from both ends until no shorter path can join them (Pohl, 1971), always on the
 * side that has cost less, and the source's side is kept for its next pair. A row is offered nearest first, and ends at the
 * floor or when it is full.
 */
public final class LengthKernel implements Kernel {
    private final Graph graph;
    private final Job job;
    private final Dijkstra forward;
    private @Nullable Dijkstra backward;
    private int forwardRoot = -1;
    /** The links read from this source, less those read from its targets. */
    private long forwardLead;

    public LengthKernel(Graph graph, Job job) {
        this.graph = graph;
        this.job = job;
        this.forward = new Dijkstra(graph.out(), job);
    }

    @Override
    public double score(int source, int target) {
        if (source != forwardRoot) {
            forward.start(source);
            forwardRoot = source;
            forwardLead = 0;
        }
        if (backward == null) {
            backward = new Dijkstra(graph.in(), job);
        }
        backward.start(target);
        double shortest = forward.distanceTo(target);
        while (forward.nextDistance() + backward.nextDistance() < shortest * Rounding.SLACK) {
            boolean fromSource = forwardLead + forward.nextDegree() <= backward.nextDegree();
            Dijkstra side = fromSource ? forward : backward;
            forwardLead += (fromSource ? 1L : -1L) * (side.nextDegree() + 1);
            shortest = Math.min(shortest, side.settleNext(Double.POSITIVE_INFINITY, fromSource ? backward : forward));
        }
        return -Rounding.exact(shortest);
    }

    @Override
    public void fill(Row row) {
        int source = row.source();
        int missing = Math.min(row.limit(), row.targets().size());
        double farthest = Double.MAX_VALUE;
        forwardRoot = -1;
        forward.start(source);
        while (forward.nextDistance() <= farthest) {
            int node = forward.nextNode();
            double score = -Rounding.exact(forward.nextDistance());
            if (score >= row.floor() && row.wants(node)) {
                row.offer(node, score, graph.commonNeighbours(source, node));
                missing--;
            }
            // A full row still takes the targets that tie with its last one.
            farthest = Math.min(farthest, -(missing == 0 ? score : row.floor()) * Rounding.SLACK);
            forward.settleNext(farthest, null);
        }
    }
}
