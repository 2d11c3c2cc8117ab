package linkpred.measure.path;

import linkpred.graph.Adjacency;
import linkpred.graph.Order;
import linkpred.linalg.SparseRows;
import linkpred.run.Job;

/** Targets by the falling Euclidean length of their incoming weights, which limits the score that each can get. */
final class L3Targets {
    private final int[] nodes;
    private final double[] lengths;
    private final long[] linksBefore;

    /** Takes over the array. */
    L3Targets(Adjacency in, int[] nodes, Job job) {
        this.nodes = nodes;
        lengths = job.doubles(nodes.length);
        linksBefore = job.longs(nodes.length + 1L);
        Order.sortFalling(nodes, node -> SparseRows.rowLength(in, node), job);
        for (int place = 0; place < nodes.length; place++) {
            lengths[place] = SparseRows.rowLength(in, nodes[place]);
            linksBefore[place + 1] = linksBefore[place] + in.degree(nodes[place]) + 1;
        }
    }

    int node(int place) {
        return nodes[place];
    }

    /** How many are at least this long. */
    int countFrom(double length) {
        return Order.firstWhere(0, nodes.length, place -> lengths[place] < length);
    }

    /** The steps that it takes to read the links of the first so many. */
    long cost(int count) {
        return linksBefore[count];
    }
}
