package linkpred.measure.twohop;

import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.graph.AdjacencyBuilder;
import linkpred.graph.Graph;
import linkpred.graph.Order;
import linkpred.graph.Overlap;
import linkpred.run.Job;

/**
 * Each node's successors, renumbered by a falling size. The targets that can still reach a floor are then one short run of
 * every list, and their sums share cache lines. It is the inverted index of Bayardo, Ma and Srikant's All-Pairs (2007).
 */
final class RankedTargets {
    final int[] nodeOfRank;
    final int[] rankOfNode;
    final double[] sizeOfRank;
    final Adjacency lists;

    RankedTargets(Graph graph, IntToDoubleFunction size, Job job) {
        int count = graph.nodeCount();
        nodeOfRank = Order.falling(count, size, job);
        rankOfNode = job.ints(count);
        sizeOfRank = job.doubles(count);
        for (int rank = 0; rank < count; rank++) {
            rankOfNode[nodeOfRank[rank]] = rank;
            sizeOfRank[rank] = size.applyAsDouble(nodeOfRank[rank]);
        }
        lists = AdjacencyBuilder.transpose(graph.in(), nodeOfRank, graph.out(), job);
    }

    /** How many targets have at least this size. */
    int countFrom(double size) {
        return Order.firstWhere(0, sizeOfRank.length, rank -> sizeOfRank[rank] < size);
    }

    /** The first entry of a node's list with at least this rank. */
    int entryFrom(int node, int rank) {
        int begin = lists.begin(node);
        return rank == 0 ? begin : Overlap.firstFrom(lists.targets(), begin, lists.end(node), rank);
    }
}
