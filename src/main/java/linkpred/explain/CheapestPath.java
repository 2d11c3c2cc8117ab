package linkpred.explain;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.PriorityQueue;
import linkpred.graph.Adjacency;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Dijkstra's search from both ends at once (Pohl, 1971). The side that has done less goes next, and nothing is kept for
 * nodes that neither reached, so the cost follows the surroundings of the two ends and not the graph.
 */
final class CheapestPath {
    private static final int BYTES_PER_VISIT = 80;

    private record Visit(int node, double cost, @Nullable Visit before) {}

    private static final class Side {
        final Adjacency steps;
        final Int2ObjectMap<Visit> best = new Int2ObjectOpenHashMap<>();
        final PriorityQueue<Visit> queue =
                new PriorityQueue<>(Comparator.comparingDouble(Visit::cost).thenComparingInt(Visit::node));
        long work;

        Side(Adjacency steps, int start) {
            this.steps = steps;
            reach(new Visit(start, 0, null));
        }

        void reach(Visit visit) {
            best.put(visit.node(), visit);
            queue.add(visit);
        }

        long workAfterNext() {
            return work + 1 + steps.degree(queue.element().node());
        }
    }

    private final Network network;
    private final int source;
    private final IntSet closedNodes;
    private final IntSet closedFirstSteps;
    private final Side forward;
    private final Side backward;
    private double cheapest = Double.POSITIVE_INFINITY;
    private @Nullable Visit head;
    private @Nullable Visit tail;

    /** The path may not touch the closed nodes, nor go from the source straight to one of the closed first steps. */
    CheapestPath(Network network, int source, int target, IntSet closedNodes, IntSet closedFirstSteps) {
        this.network = network;
        this.source = source;
        this.closedNodes = closedNodes;
        this.closedFirstSteps = closedFirstSteps;
        forward = new Side(network.out(), source);
        backward = new Side(network.in(), target);
    }

    /** Its nodes from the source to the target, or none. */
    IntList find(Job job) {
        try (Job scratch = job.step()) {
            while (!forward.queue.isEmpty()
                    && !backward.queue.isEmpty()
                    && forward.queue.element().cost() + backward.queue.element().cost() < cheapest) {
                scratch.check();
                advance(forward.workAfterNext() <= backward.workAfterNext() ? forward : backward, scratch);
            }
        }
        IntList nodes = new IntArrayList();
        for (Visit visit = head; visit != null; visit = visit.before()) {
            nodes.add(visit.node());
        }
        Collections.reverse(nodes);
        for (Visit visit = tail; visit != null; visit = visit.before()) {
            nodes.add(visit.node());
        }
        return nodes;
    }

    /** How many steps the search has looked at. */
    long work() {
        return forward.work + backward.work;
    }

    private void advance(Side side, Job job) {
        boolean forwards = side == forward;
        Visit visit = side.queue.remove();
        int node = visit.node();
        if (visit.cost() > side.best.get(node).cost()) {
            return;
        }
        side.work += 1 + side.steps.degree(node);
        job.reserve((long) BYTES_PER_VISIT * side.steps.degree(node));
        for (int entry = side.steps.begin(node); entry < side.steps.end(node); entry++) {
            int next = side.steps.target(entry);
            int from = forwards ? node : next;
            if (closedNodes.contains(next) || (from == source && closedFirstSteps.contains(forwards ? next : node))) {
                continue;
            }
            double cost = visit.cost() + network.cost(from, side.steps.weight(entry));
            Visit known = side.best.get(next);
            if (known != null && known.cost() <= cost) {
                continue;
            }
            side.reach(new Visit(next, cost, visit));
            Visit met = (forwards ? backward : forward).best.get(next);
            if (met != null && cost + met.cost() < cheapest) {
                cheapest = cost + met.cost();
                head = forwards ? visit : met;
                tail = forwards ? met : visit;
            }
        }
    }
}
