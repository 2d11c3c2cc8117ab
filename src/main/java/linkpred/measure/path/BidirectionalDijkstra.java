package linkpred.measure.path;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Collections;
import linkpred.graph.Adjacency;
import linkpred.run.Job;
import linkpred.score.Rounding;
import org.jspecify.annotations.Nullable;

/**
 * The shortest path between two nodes. Dijkstra's search grows from both ends until no shorter path can join them (Pohl,
 * "Bi-directional search", 1971), so the cost follows the surroundings of the two ends and not the graph.
 */
public final class BidirectionalDijkstra {
    final BidirectionalSearch<Dijkstra> ends;

    private long work;
    /** The link of the shortest path at which the two searches met. */
    private int lastForward;

    private int firstBackward;

    /** Without {@code lengths}, a link is 1 / w long. */
    public BidirectionalDijkstra(Adjacency out, Adjacency in, @Nullable LinkLength lengths, Job job) {
        LinkLength reversed = lengths == null ? null : (head, tail, weight) -> lengths.of(tail, head, weight);
        ends = new BidirectionalSearch<>(new Dijkstra(out, lengths, job), () -> new Dijkstra(in, reversed, job));
    }

    /** Infinite if there is no path. It goes on from the last search from this source, so the lengths must not have changed. */
    double distance(int source, int target) {
        ends.startSource(source);
        return meet(ends.startTarget(target), ends.forward.distanceTo(target), Rounding.SLACK);
    }

    /** The nodes of a shortest path between two different nodes, or none. */
    public IntList path(int source, int target) {
        ends.forgetSource();
        ends.startSource(source);
        Dijkstra backward = ends.startTarget(target);
        IntList nodes = new IntArrayList();
        if (meet(backward, Double.POSITIVE_INFINITY, 1) < Double.POSITIVE_INFINITY) {
            ends.forward.traceBack(lastForward, nodes);
            Collections.reverse(nodes);
            backward.traceBack(firstBackward, nodes);
        }
        return nodes;
    }

    /** How many nodes and links all searches so far have read. */
    public long work() {
        return work;
    }

    /** @param slack above 1, it also looks at the paths that only rounding could make shorter */
    private double meet(Dijkstra backward, double known, double slack) {
        Dijkstra forward = ends.forward;
        double shortest = known;
        while (forward.nextDistance() + backward.nextDistance() < shortest * slack) {
            boolean fromSource = ends.forwardIsCheaperThan(backward);
            Dijkstra side = fromSource ? forward : backward;
            ends.charge(side);
            work += side.nextCost();
            double joined = side.settleNext(Double.POSITIVE_INFINITY, fromSource ? backward : forward);
            if (joined < shortest) {
                shortest = joined;
                lastForward = fromSource ? side.joinedFrom : side.joinedTo;
                firstBackward = fromSource ? side.joinedTo : side.joinedFrom;
            }
        }
        return shortest;
    }
}
