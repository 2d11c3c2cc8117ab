package linkpred.linalg;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import linkpred.graph.Adjacency;

/** Estimates the cost of a product from one node's surroundings alone, so that a new graph needs no preparation. */
public final class Ball {
    /** Surroundings that hold this fraction of the graph are taken for all of it. */
    private static final int MOST_DIVISOR = 64;

    private static final int USUAL_NODES = 256;

    private Ball() {}

    /** About the steps of one pass over the whole graph. */
    public static double sweepCost(Adjacency matrix) {
        return matrix.entryCount() + (double) SparseRows.NODE_COST * matrix.nodeCount();
    }

    /** About the steps of one pass over the nodes within so many hops. */
    public static double sweepCost(Adjacency matrix, int source, double hops) {
        double whole = sweepCost(matrix);
        double cost = SparseRows.cost(matrix, source);
        IntSet seen = new IntOpenHashSet(USUAL_NODES);
        seen.add(source);
        IntArrayList queue = IntArrayList.of(source);
        for (int hop = 0, next = 0; hop < hops && next < queue.size(); hop++) {
            for (int levelEnd = queue.size(); next < levelEnd; next++) {
                int node = queue.getInt(next);
                for (int entry = matrix.begin(node); entry < matrix.end(node); entry++) {
                    if (cost > whole / MOST_DIVISOR) {
                        return whole;
                    }
                    if (seen.add(matrix.target(entry))) {
                        queue.add(matrix.target(entry));
                        cost += SparseRows.cost(matrix, matrix.target(entry));
                    }
                }
            }
        }
        return cost;
    }
}
