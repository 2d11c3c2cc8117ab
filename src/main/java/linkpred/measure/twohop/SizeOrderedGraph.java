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
final class SizeOrderedGraph {
    final int[] nodeOfRank;
    final int[] rankOfNode;
    final double[] sizeOfRank;
    final double[] factorOfRank;
    /** With weights, that of each list's heaviest link. */
    final double[] heaviestOfRank;

    final Adjacency out;
    final Adjacency in;
    /** Without direction, for each entry of a node: how many larger nodes come before it in that neighbour's list. */
    final int[] ahead;

    SizeOrderedGraph(TwoHopScorer scorer, IntToDoubleFunction size, Job job) {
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
        out = AdjacencyBuilder.renumber(graph.out(), graph.in(), nodeOfRank, rankOfNode, job);
        in = graph.directed() ? AdjacencyBuilder.renumber(graph.in(), graph.out(), nodeOfRank, rankOfNode, job) : out;
        heaviestOfRank = job.doubles(graph.weighted() ? count : 0);
        job.forEachOfMany(heaviestOfRank.length, rank -> heaviestOfRank[rank] = out.heaviest(rank));
        ahead = job.ints(graph.directed() ? 0 : out.entryCount());
        try (Job scratch = job.step()) {
            int[] seen = scratch.ints(count);
            // The rows follow one another, by rank.
            for (int entry = 0; entry < ahead.length; entry++) {
                ahead[entry] = seen[out.target(entry)]++;
                scratch.checkAt(entry);
            }
        }
    }

    /** How many nodes have at least this size. Rows come by size, so the last row's answer is a good guess. */
    int countFrom(double size, int guess) {
        boolean right = (guess == 0 || sizeOfRank[guess - 1] >= size)
                && (guess == sizeOfRank.length || sizeOfRank[guess] < size);
        return right ? guess : Order.firstWhere(0, sizeOfRank.length, rank -> sizeOfRank[rank] < size);
    }

    /** Without direction, whether a node is not the largest neighbour of this neighbour of its. */
    boolean leadsToLarger(int node, int neighbour) {
        return out.target(out.begin(rankOfNode[neighbour])) < rankOfNode[node];
    }

    /** A pair belongs to its smaller end, so that a row has only the few larger nodes to walk to. */
    boolean owns(int source, int target) {
        return rankOfNode[target] < rankOfNode[source];
    }
}
