package linkpred.linalg;

import linkpred.graph.Adjacency;

/** The inner loops of a sparse matrix times a vector. */
public final class SparseRows {
    /** Visiting a node takes as long as this many links. */
    public static final int NODE_COST = 8;

    private SparseRows() {}

    /** The work of one node's row. */
    public static double cost(Adjacency links, int node) {
        return links.degree(node) + NODE_COST;
    }

    /** The sum of the values at a node's neighbours, each times its link's weight. */
    public static double rowTimes(Adjacency links, int node, double[] values) {
        int[] targets = links.targets();
        double[] weights = links.weights();
        int end = links.end(node);
        double sum = 0;
        if (weights == null) {
            for (int entry = links.begin(node); entry < end; entry++) {
                sum += values[targets[entry]];
            }
        } else {
            for (int entry = links.begin(node); entry < end; entry++) {
                sum += weights[entry] * values[targets[entry]];
            }
        }
        return sum;
    }

    /** Adds an amount, times each link's weight, to the values at a node's neighbours. */
    public static void addRow(Adjacency links, int node, double amount, double[] values) {
        int[] targets = links.targets();
        double[] weights = links.weights();
        int end = links.end(node);
        if (weights == null) {
            for (int entry = links.begin(node); entry < end; entry++) {
                values[targets[entry]] += amount;
            }
        } else {
            for (int entry = links.begin(node); entry < end; entry++) {
                values[targets[entry]] += amount * weights[entry];
            }
        }
    }

    /** The Euclidean length of a node's row. */
    public static double rowLength(Adjacency links, int node) {
        if (links.weights() == null || links.degree(node) == 0) {
            return Math.sqrt(links.degree(node));
        }
        double strength = links.strength(node);
        double squares = 0;
        for (int entry = links.begin(node); entry < links.end(node); entry++) {
            double share = links.weight(entry) / strength;
            squares += share * share;
        }
        return strength * Math.sqrt(squares);
    }
}
