package linkpred.linalg;

import linkpred.graph.Adjacency;

/** Adds a multiple of a matrix row to a {@link SparseVector}. */
public final class Scatter {
    private Scatter() {}

    /** Adds an amount times a node's row. A product that would underflow to 0 still touches its entry. */
    public static void along(Adjacency matrix, int node, double amount, SparseVector into) {
        int[] targets = matrix.targets();
        double[] weights = matrix.weights();
        if (weights == null) {
            into.addToAll(targets, matrix.begin(node), matrix.end(node), positive(amount));
            return;
        }
        for (int entry = matrix.begin(node), end = matrix.end(node); entry < end; entry++) {
            into.add(targets[entry], positive(amount * weights[entry]));
        }
    }

    public static double positive(double amount) {
        return amount > 0 ? amount : Double.MIN_VALUE;
    }

    /** How many entries two products with this node's unit vector read. */
    public static long twoStepCost(Adjacency matrix, int node) {
        long cost = matrix.degree(node);
        for (int entry = matrix.begin(node); entry < matrix.end(node); entry++) {
            cost += matrix.degree(matrix.target(entry));
        }
        return cost;
    }
}
