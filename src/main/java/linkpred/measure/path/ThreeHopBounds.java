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
 * Bounds a source's three-hop scores by what a target would get if it were linked to every node two steps away, which
 * two passes over the graph give for all sources. A pair that is wanted once belongs to the end with the smaller norm,
 * whose row then has only the few larger nodes to look at.
 */
final class ThreeHopBounds implements ScoreBounds {
    private final ThreeHopScorer scorer;
    private final Graph graph;
    private final boolean once;
    private final TargetsByNorm targets;
    private final int[] ranks;
    /** For a walk's first middle node, the most that the two links after it can give. */
    private final double[] onward;

    ThreeHopBounds(ThreeHopScorer scorer, boolean once, Job job) {
        this.scorer = scorer;
        this.graph = scorer.graph();
        this.once = once;
        int count = graph.nodeCount();
        int[] all = job.ints(count);
        Arrays.setAll(all, node -> node);
        targets = new TargetsByNorm(scorer, all, job);
        ranks = job.ints(count);
        for (int rank = 0; rank < count; rank++) {
            ranks[targets.node(rank)] = rank;
        }
        onward = job.doubles(count);
        try (Job scratch = job.step()) {
            double[] last = scratch.doubles(count);
            double[] factors = scratch.doubles(count);
            Arrays.setAll(factors, node -> scorer.atTarget(node, 1));
            Arrays.setAll(last, node -> bestLastLink(node, factors));
            job.check();
            Arrays.setAll(
                    onward,
                    node -> graph.degree(node) == 0
                            ? 0
                            : scorer.through(node, SparseRows.rowTimes(graph.out(), node, last)));
        }
    }

    private double bestLastLink(int node, double[] targetFactors) {
        Adjacency out = graph.out();
        // A walk through a leaf turns back to a neighbour of its source.
        boolean endsAtKnownPair = out.degree(node) == 1 && !graph.directed() && graph.linksAreKnown();
        if (out.degree(node) == 0 || endsAtKnownPair) {
            return 0;
        }
        double best = 0;
        for (int entry = out.begin(node); entry < out.end(node); entry++) {
            double link = out.weight(entry) * targetFactors[out.target(entry)];
            best = link > best ? link : best;
        }
        return scorer.through(node, best);
    }

    @Override
    public double bound(int source) {
        double sum = SparseRows.rowTimes(graph.out(), source, onward);
        return sum == 0 ? 0 : sum / scorer.sourceDivisor(source) * Rounding.SLACK;
    }

    @Override
    public boolean owns(int source, int target) {
        return ranks[target] < ranks[source];
    }

    @Override
    public Kernel kernel(Scorer same, Job job) {
        return new ThreeHopKernel(scorer, this, job);
    }

    TargetsByNorm targets() {
        return targets;
    }

    /** How many of the first {@link #targets} are this source's to score. */
    int ownedBy(int source) {
        return once ? ranks[source] : ranks.length;
    }
}
