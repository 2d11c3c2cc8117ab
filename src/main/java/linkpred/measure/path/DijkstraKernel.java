package linkpred.measure.path;

import linkpred.graph.Graph;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Rounding;

/**
 * Distances with weights. A pair is a {@link BidirectionalDijkstra}. A row is one search (Dijkstra, 1959), which offers
 * the nearest first, and so ends at the floor or when the row is full.
 */
final class DijkstraKernel implements Kernel {
    private final Graph graph;
    private final BidirectionalDijkstra search;
    private final Dijkstra forward;

    DijkstraKernel(Graph graph, Job job) {
        this.graph = graph;
        this.search = new BidirectionalDijkstra(graph.out(), graph.in(), null, job);
        this.forward = search.ends.forward;
    }

    @Override
    public double score(int source, int target) {
        return -Rounding.exact(search.distance(source, target));
    }

    @Override
    public void fill(Collector row) {
        int source = row.source();
        int missing = Math.min(row.limit(), row.targets().size());
        double farthest = Double.MAX_VALUE;
        search.ends.startRow(source);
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
