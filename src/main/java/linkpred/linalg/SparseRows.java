package linkpred.linalg;

import linkpred.graph.Adjacency;

/** The inner loops of a product of a CSR matrix and a dense vector. */
public final class SparseRows {
    /** Visiting a row takes as long as this many entries. */
    public static final int NODE_COST = 8;

    private SparseRows() {}

    /** The work of one node's row. */
    public static double cost(Adjacency matrix, int node) {
        return matrix.degree(node) + NODE_COST;
    }

    /** The dot product of a node's row and a vector. */
    public static double rowTimes(Adjacency matrix, int node, double[] values) {
        int[] targets = matrix.targets();
        double[] weights = matrix.weights();
        int end = matrix.end(node);
        double sum = 0;
        if (weights == null) {
            for (int entry = matrix.begin(node); entry < end; entry++) {
                sum += values[targets[entry]];
            }
        } else {
            for (int entry = matrix.begin(node); entry < end; entry++) {
                sum += weights[entry] * values[targets[entry]];
            }
        }
        return sum;
    }

    /** Adds an amount times a node's row to a vector. */
    public static void addRow(Adjacency matrix, int node, double amount, double[] values) {
        int[] targets = matrix.targets();
        double[] weights = matrix.weights();
        int end = matrix.end(node);
        if (weights == null) {
            for (int entry = matrix.begin(node); entry < end; entry++) {
                values[targets[entry]] += amount;
            }
        } else {
            for (int entry = matrix.begin(node); entry < end; entry++) {
                values[targets[entry]] += amount * weights[entry];
            }
        }
    }

    /** The Euclidean norm of a node's row. */
    public static double rowLength(Adjacency matrix, int node) {
        if (matrix.weights() == null || matrix.degree(node) == 0) {
            return Math.sqrt(matrix.degree(node));
        }
        double strength = matrix.strength(node);
        double squares = 0;
        for (int entry = matrix.begin(node); entry < matrix.end(node); entry++) {
            double share = matrix.weight(entry) / strength;
            squares += share * share;
        }
        return strength * Math.sqrt(squares);
    }
}
