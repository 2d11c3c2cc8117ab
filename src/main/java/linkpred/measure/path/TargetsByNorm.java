package linkpred.measure.path;

import linkpred.graph.Adjacency;
import linkpred.graph.Order;
import linkpred.linalg.SparseRows;
import linkpred.run.Job;

/** Targets by falling norm: the Euclidean norm of their incoming weights over s^β, which limits the score that each can get. */
final class TargetsByNorm {
    private final int[] nodes;
    private final double[] norms;
    private final long[] linksBefore;

    /** Takes over the array. */
    TargetsByNorm(ThreeHopScorer scorer, int[] nodes, Job job) {
        Adjacency in = scorer.graph().in();
        this.nodes = nodes;
        norms = job.doubles(nodes.length);
        linksBefore = job.longs(nodes.length + 1L);
        Order.sortFalling(nodes, node -> norm(scorer, node), job);
        for (int rank = 0; rank < nodes.length; rank++) {
            norms[rank] = norm(scorer, nodes[rank]);
            linksBefore[rank + 1] = linksBefore[rank] + in.degree(nodes[rank]) + 1;
        }
    }

    private static double norm(ThreeHopScorer scorer, int node) {
        return scorer.atTarget(node, SparseRows.rowLength(scorer.graph().in(), node));
    }

    int node(int rank) {
        return nodes[rank];
    }

    /** How many have at least this norm. */
    int countFrom(double norm) {
        return Order.firstWhere(0, nodes.length, rank -> norms[rank] < norm);
    }

    /** The steps that it takes to read the links of the first so many. */
    long cost(int count) {
        return linksBefore[count];
    }
}
