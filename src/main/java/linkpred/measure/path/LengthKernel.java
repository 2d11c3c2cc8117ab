package linkpred.measure.path;

import linkpred.graph.Graph;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Rounding;

/**
 * Distances with weights. A pair is searched from {@link BothEnds} until no shorter path can join them (Pohl, 1971). A row is
 * offered nearest first, and ends at the floor or when it is full.
 */
public final class LengthKernel implements Kernel {
    private final Graph graph;
    private final BothEnds<Dijkstra> ends;
    private final Dijkstra forward;

    public LengthKernel(Graph graph, Job job) {
        this.graph = graph;
        this.ends = new BothEnds<>(graph, links -> new Dijkstra(links, job));
        this.forward = ends.forward;
    }

    @Override
    public double score(int source, int target) {
        ends.startSource(source);
        Dijkstra backward = ends.startTarget(target);
        double shortest = forward.distanceTo(target);
        while (forward.nextDistance() + backward.nextDistance() < shortest * Rounding.SLACK) {
            boolean fromSource = ends.forwardIsCheaperThan(backward);
            Dijkstra side = fromSource ? forward : backward;
            ends.charge(side);
            shortest = Math.min(shortest, side.settleNext(Double.POSITIVE_INFINITY, fromSource ? backward : forward));
        }
        return -Rounding.exact(shortest);
    }

    @Override
    public void fill(Collector row) {
        int source = row.source();
        int missing = Math.min(row.limit(), row.targets().size());
        double farthest = Double.MAX_VALUE;
        ends.startRow(source);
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
