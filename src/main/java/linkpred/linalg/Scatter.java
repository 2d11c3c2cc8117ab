package linkpred.linalg;

import linkpred.graph.Adjacency;

/** One step along a node's links, into a {@link SparseVector}. */
public final class Scatter {
    private Scatter() {}

    /** Adds an amount, times each link's weight, at a node's neighbours. What would underflow to 0 still touches them. */
    public static void along(Adjacency links, int node, double amount, SparseVector into) {
        int[] targets = links.targets();
        double[] weights = links.weights();
        if (weights == null) {
            into.addToAll(targets, links.begin(node), links.end(node), positive(amount));
            return;
        }
        for (int entry = links.begin(node), end = links.end(node); entry < end; entry++) {
            into.add(targets[entry], positive(amount * weights[entry]));
        }
    }

    public static double positive(double amount) {
        return amount > 0 ? amount : Double.MIN_VALUE;
    }

    /** How many links a walk of two steps from this node follows. */
    public static long twoStepCost(Adjacency links, int node) {
        long cost = links.degree(node);
        for (int entry = links.begin(node); entry < links.end(node); entry++) {
            cost += links.degree(links.target(entry));
        }
        return cost;
    }
}
