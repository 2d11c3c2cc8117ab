package linkpred.measure.path;

import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.linalg.SparseRows;
import linkpred.run.Job;
import linkpred.score.Kernel;
import linkpred.score.Rounding;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;

/**
 * Bounds PropFlow by what each node could yield to any one target: the largest share of its own links, and what the
 * nodes behind them could yield in turn. That takes one pass over the graph for each hop, for all nodes at once.
 */
final class FlowBounds implements ScoreBounds {
    /** Flow reaches a target at most twice: on its way out, and in the one step back that ends it. */
    static final double MOST_YIELD = 2;

    private static final int MOST_BOUNDED_HOPS = 4;
    private static final int ROUNDINGS_PER_PATH = 8;
    private final Graph graph;
    private final Adjacency out;
    private final int maxLength;
    /** By the hops that are left, less one, and by node. */
    private final double[][] yields;
    /** What a neighbour of the source could yield through the nodes behind it. */
    private final double[] yieldsBehind;

    FlowBounds(Graph graph, int maxLength, Job job) {
        this.graph = graph;
        this.out = graph.out();
        this.maxLength = maxLength;
        int count = graph.nodeCount();
        yields = new double[Math.min(maxLength, MOST_BOUNDED_HOPS)][];
        double[] largestShares = job.doubles(count);
        Arrays.setAll(largestShares, node -> share(node, out.heaviest(node)));
        yields[0] = largestShares;
        for (int hop = 1; hop < yields.length; hop++) {
            job.check();
            double[] behind = yields[hop - 1];
            yields[hop] = job.doubles(count);
            Arrays.setAll(yields[hop], node -> Math.min(MOST_YIELD, largestShares[node] + mean(node, behind)));
        }
        yieldsBehind = job.doubles(count);
        try (Job scratch = job.step()) {
            // A leaf two hops away only sends back to a neighbour of the source.
            boolean leavesYieldNothing = !graph.directed() && graph.linksAreKnown();
            double[] second = scratch.doubles(count);
            Arrays.setAll(
                    second, node -> leavesYieldNothing && out.degree(node) == 1 ? 0 : yieldOf(node, maxLength - 2));
            Arrays.setAll(yieldsBehind, node -> mean(node, second));
        }
    }

    private double share(int node, double weight) {
        return weight == 0 ? 0 : weight / out.strength(node);
    }

    private double mean(int node, double[] values) {
        return share(node, SparseRows.rowTimes(out, node, values));
    }

    /** The most that one target gets from a unit of flow at this node, with so many hops left. */
    double yieldOf(int node, int hops) {
        return hops <= 0 ? 0 : hops > yields.length ? MOST_YIELD : yields[hops - 1][node];
    }

    @Override
    public double bound(int source) {
        double firstHop = graph.linksAreKnown() ? 0 : yields[0][source];
        double secondHop = maxLength > 1 ? mean(source, yields[0]) : 0;
        double later = mean(source, yieldsBehind);
        // Without later hops, as in a star, the bound is met, and rounds as the score does.
        double slack = later > 0 ? Rounding.SLACK : 1 + Math.ulp(1.0) * (ROUNDINGS_PER_PATH + out.degree(source));
        return Rounding.exact((firstHop + secondHop + later) * slack);
    }

    @Override
    public Kernel kernel(Scorer scorer, Job job) {
        return new FlowKernel(graph, maxLength, this, job);
    }
}
