package linkpred.measure.twohop;

import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.graph.AdjacencyBuilder;
import linkpred.graph.Graph;
import linkpred.graph.Order;
import linkpred.run.Job;

/**
 * A graph's links with the nodes renumbered by a falling size. Each list then starts with its hubs, the targets that can
 * still reach a floor are one short run of it, and their sums share cache lines.
 */
final class RankedGraph {
    final int[] nodeOfRank;
    final int[] rankOfNode;
    final double[] sizeOfRank;
    final double[] factorOfRank;
    final Adjacency out;
    /** The head of each list, where it costs no cache miss: most of a hub's neighbours lead to no larger node. */
    final int[] largestNeighbour;

    RankedGraph(TwoHopScorer scorer, IntToDoubleFunction size, Job job) {
        Graph graph = scorer.graph;
        int count = graph.nodeCount();
        nodeOfRank = Order.falling(count, size, job);
        rankOfNode = job.ints(count);
        sizeOfRank = job.doubles(count);
        factorOfRank = job.doubles(count);
        job.forEachOfMany(count, rank -> {
            int node = nodeOfRank[rank];
            rankOfNode[node] = rank;
            sizeOfRank[rank] = size.applyAsDouble(node);
            factorOfRank[rank] = graph.degree(node) == 0 ? 0 : scorer.factor(node);
        });
        out = AdjacencyBuilder.renumber(graph, nodeOfRank, rankOfNode, job);
        largestNeighbour = job.ints(count);
        job.forEachOfMany(
                count, rank -> largestNeighbour[rank] = out.degree(rank) == 0 ? count : out.target(out.begin(rank)));
    }

    /** How many nodes have at least this size. Rows come by size, so the last row's answer is a good guess. */
    int countFrom(double size, int guess) {
        boolean right = (guess == 0 || sizeOfRank[guess - 1] >= size)
                && (guess == sizeOfRank.length || sizeOfRank[guess] < size);
        return right ? guess : Order.firstWhere(0, sizeOfRank.length, rank -> sizeOfRank[rank] < size);
    }

    /** A pair belongs to its smaller end, so that a row has only the few larger nodes to walk to. */
    boolean owns(int source, int target) {
        return rankOfNode[target] < rankOfNode[source];
    }
}
