package linkpred.linalg;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import linkpred.graph.Adjacency;

/** Estimates the cost of a row from the source's surroundings alone, so that a new graph needs no preparation. */
public final class Ball {
    /** Surroundings that hold this fraction of the graph are taken for all of it. */
    private static final int MOST_DIVISOR = 64;

    private static final int USUAL_NODES = 256;

    private Ball() {}

    /** About the steps of one pass over the whole graph. */
    public static double sweepCost(Adjacency links) {
        return links.entryCount() + (double) SparseRows.NODE_COST * links.nodeCount();
    }

    /** About the steps of one pass over the nodes within so many hops. */
    public static double sweepCost(Adjacency links, int source, double hops) {
        double whole = sweepCost(links);
        double cost = SparseRows.cost(links, source);
        IntSet seen = new IntOpenHashSet(USUAL_NODES);
        seen.add(source);
        IntArrayList queue = IntArrayList.of(source);
        for (int hop = 0, next = 0; hop < hops && next < queue.size(); hop++) {
            for (int levelEnd = queue.size(); next < levelEnd; next++) {
                int node = queue.getInt(next);
                for (int entry = links.begin(node); entry < links.end(node); entry++) {
                    if (cost > whole / MOST_DIVISOR) {
                        return whole;
                    }
                    if (seen.add(links.target(entry))) {
                        queue.add(links.target(entry));
                        cost += SparseRows.cost(links, links.target(entry));
                    }
                }
            }
        }
        return cost;
    }
}
