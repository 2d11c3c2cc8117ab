package linkpred.measure.path;

import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;

/**
 * Distances without weights. A pair is a balanced bidirectional breadth-first search, which on small-world graphs reads
 * about the square root of the links (Borassi and Natale, 2016). A row takes the targets two steps away from a kernel
 * of common neighbours, and searches on only if they have not filled it.
 */
final class BreadthFirstKernel implements Kernel {
    private final Graph graph;
    private final Adjacency out;
    private final Job job;
    private final BidirectionalSearch<BreadthFirst> ends;
    private final BreadthFirst forward;
    private final Kernel commonNeighbours;

    BreadthFirstKernel(Graph graph, Kernel commonNeighbours, Job job) {
        this.commonNeighbours = commonNeighbours;
        this.graph = graph;
        this.out = graph.out();
        this.job = job;
        this.ends = new BidirectionalSearch<>(new BreadthFirst(out, job), () -> new BreadthFirst(graph.in(), job));
        this.forward = ends.forward;
    }

    @Override
    public double score(int source, int target) {
        ends.startSource(source);
        if (forward.hopsTo(target) != BreadthFirst.UNREACHED) {
            return -forward.hopsTo(target);
        }
        BreadthFirst backward = ends.startTarget(target);
        while (forward.nextCost() > 0 && backward.nextCost() > 0) {
            boolean fromSource = ends.forwardIsCheaperThan(backward);
            BreadthFirst side = fromSource ? forward : backward;
            if (side.isAboutToMeet(fromSource ? backward : forward)) {
                return -(forward.depth() + 1.0 + backward.depth());
            }
            ends.charge(side);
            side.grow();
        }
        return Double.NEGATIVE_INFINITY;
    }

    @Override
    public void fill(Collector row) {
        int source = row.source();
        TwoHopCollector near = new TwoHopCollector(
                graph, row, Math.min(row.limit(), row.targets().size()));
        for (int entry = out.begin(source); !graph.linksAreKnown() && entry < out.end(source); entry++) {
            if (row.wants(out.target(entry))) {
                near.offerAt(out.target(entry), 1, graph.commonNeighbours(source, out.target(entry)));
            }
        }
        job.check();
        if (row.floor() <= TwoHopCollector.SCORE) {
            commonNeighbours.fill(near);
        }
        if (near.missing() == 0 || row.floor() > -3) {
            return;
        }
        ends.startRow(source);
        forward.grow();
        forward.grow();
        while (near.missing() > 0 && forward.nextCost() > 0 && row.floor() <= -(forward.depth() + 1)) {
            forward.grow();
            for (int i = 0; i < forward.frontierSize(); i++) {
                near.offerAt(forward.frontierNode(i), forward.depth(), 0);
            }
        }
    }
}
