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
 * Bounds a source's L3 scores by what a target would get if it were linked to every node two steps away, which two passes
 * over the graph give for all sources. A pair belongs to its weaker end, whose row then has only the few stronger nodes to
 * look at.
 */
public final class L3Search implements ScoreBounds {
    private final Graph graph;
    private final boolean once;
    private final L3Targets targets;
    private final int[] places;
    /** For a walk's first middle node, the most that the two links after it can give. */
    private final double[] onward;

    public L3Search(Graph graph, boolean once, Job job) {
        this.graph = graph;
        this.once = once;
        int count = graph.nodeCount();
        int[] all = job.ints(count);
        Arrays.setAll(all, node -> node);
        targets = new L3Targets(graph.in(), all, job);
        places = job.ints(count);
        for (int place = 0; place < count; place++) {
            places[targets.node(place)] = place;
        }
        onward = job.doubles(count);
        try (Job scratch = job.step()) {
            double[] last = scratch.doubles(count);
            Arrays.setAll(last, this::bestLastLink);
            job.check();
            Arrays.setAll(
                    onward,
                    node -> graph.degree(node) == 0
                            ? 0
                            : L3.outerLink(graph, node, SparseRows.rowTimes(graph.out(), node, last)));
        }
    }

    private double bestLastLink(int node) {
        Adjacency out = graph.out();
        // A walk through a leaf turns back to a neighbour of its source.
        boolean endsAtKnownPair = out.degree(node) == 1 && !graph.directed() && graph.linksAreKnown();
        return out.degree(node) == 0 || endsAtKnownPair ? 0 : L3.outerLink(graph, node, out.heaviest(node));
    }

    @Override
    public double bound(int source) {
        return SparseRows.rowTimes(graph.out(), source, onward) * Rounding.SLACK;
    }

    @Override
    public boolean owns(int source, int target) {
        return places[target] < places[source];
    }

    @Override
    public Kernel kernel(Scorer scorer, Job job) {
        return new L3Kernel(graph, this, job);
    }

    L3Targets targets() {
        return targets;
    }

    /** How many of the first {@link #targets} are this source's to score. */
    int ownedBy(int source) {
        return once ? places[source] : places.length;
    }
}
