package linkpred.measure.path;

import static linkpred.measure.path.DoubleDoubleVector.ABSENT;
import static linkpred.measure.path.DoubleDoubleVector.lostInSum;

import it.unimi.dsi.fastutil.ints.IntList;
import linkpred.graph.Adjacency;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Dijkstra's search (1959), one node at a time. Distances are {@link DoubleDoubleVector double-doubles}, so a path has
 * the same length from either end. The queue is a 4-ary heap, which is half as deep as a binary one and compares within
 * a cache line.
 */
final class Dijkstra implements GrowingSearch {
    private static final int CHILDREN = 4;
    private static final int NO_SLOT = -1;
    private static final int SETTLED = -1;

    private final Adjacency links;
    /** Without it, a link is 1 / w long. */
    private final @Nullable LinkLength lengths;

    private final Job job;
    private final DoubleDoubleVector distances;
    private double[] keys = {};
    private int[] heap = {};
    /** Where each slot of the distances is in the heap. */
    private int[] places = {};

    /** For each slot, that of the node before it on its shortest path. */
    private int[] parents = {};
    /** The ends of the link over which the last node that was settled came nearest to the other search. */
    int joinedFrom;

    int joinedTo;

    private int queued;
    private int settled;

    Dijkstra(Adjacency links, @Nullable LinkLength lengths, Job job) {
        this.lengths = lengths;
        this.links = links;
        this.job = job;
        this.distances = new DoubleDoubleVector(links.nodeCount(), job);
    }

    @Override
    public void start(int root) {
        distances.clear();
        queued = 0;
        reach(root, NO_SLOT, 0, 0);
    }

    /** The distance of the nearest node that is not settled, or infinity if there is none. */
    double nextDistance() {
        return queued == 0 ? Double.POSITIVE_INFINITY : keys[0];
    }

    int nextNode() {
        return distances.node(heap[0]);
    }

    @Override
    public long nextCost() {
        return links.degree(nextNode()) + 1L;
    }

    /** The length of the shortest path found to a node, which is infinite if none was. */
    double distanceTo(int node) {
        int slot = distances.slotOf(node);
        return slot == ABSENT ? Double.POSITIVE_INFINITY : distances.high(slot);
    }

    /**
     * Settles the next node, and follows its links to at most this distance.
     *
     * @return the shortest path over one of those links to the root of the other search, or infinity
     */
    double settleNext(double farthest, @Nullable Dijkstra other) {
        int slot = pop();
        int node = distances.node(slot);
        double high = distances.high(slot);
        double low = distances.low(slot);
        double joined = Double.POSITIVE_INFINITY;
        for (int entry = links.begin(node), end = links.end(node); entry < end; entry++) {
            int next = links.target(entry);
            double length = lengths == null ? 1 / links.weight(entry) : lengths.of(node, next, links.weight(entry));
            double sum = high + length;
            if (sum <= farthest && sum < Double.POSITIVE_INFINITY) {
                double lost = low + lostInSum(high, length);
                reach(next, slot, sum + lost, lostInSum(sum, lost));
                double whole = other == null ? joined : other.continued(next, sum, lost);
                if (whole < joined) {
                    joined = whole;
                    joinedFrom = node;
                    joinedTo = next;
                }
            }
        }
        job.checkAt(++settled);
        return joined;
    }

    /** The length of a path to this node, and on from there to this search's root. */
    private double continued(int node, double high, double low) {
        int slot = distances.slotOf(node);
        double sum = slot == ABSENT ? Double.POSITIVE_INFINITY : high + distances.high(slot);
        return Double.isInfinite(sum) ? sum : sum + (low + distances.low(slot) + lostInSum(high, distances.high(slot)));
    }

    /** Appends the nodes from one that was reached back to the root. */
    void traceBack(int node, IntList path) {
        for (int slot = distances.slotOf(node); slot != NO_SLOT; slot = parents[slot]) {
            path.add(distances.node(slot));
        }
    }

    private void reach(int node, int parentSlot, double high, double low) {
        int slot = distances.slotOf(node);
        if (slot == ABSENT) {
            slot = distances.insert(node);
            makeRoom(slot);
            places[slot] = queued++;
        } else if (high > distances.high(slot)
                || (high == distances.high(slot) && low >= distances.low(slot))
                || places[slot] == SETTLED) {
            return;
        }
        distances.set(slot, high, low);
        parents[slot] = parentSlot;
        int place = places[slot];
        while (place > 0 && keys[(place - 1) / CHILDREN] > high) {
            int parent = (place - 1) / CHILDREN;
            put(place, heap[parent], keys[parent]);
            place = parent;
        }
        put(place, slot, high);
    }

    private int pop() {
        int first = heap[0];
        int last = heap[--queued];
        double key = keys[queued];
        int place = 0;
        for (long children = 1; children < queued; children = (long) place * CHILDREN + 1) {
            int least = (int) children;
            for (int child = least + 1; child < Math.min(queued, children + CHILDREN); child++) {
                least = keys[child] < keys[least] ? child : least;
            }
            if (keys[least] >= key) {
                break;
            }
            put(place, heap[least], keys[least]);
            place = least;
        }
        put(place, last, key);
        places[first] = SETTLED;
        return first;
    }

    private void put(int place, int slot, double key) {
        heap[place] = slot;
        keys[place] = key;
        places[slot] = place;
    }

    private void makeRoom(int slot) {
        keys = job.grow(keys, slot + 1L);
        heap = job.grow(heap, slot + 1L);
        parents = job.grow(parents, slot + 1L);
        places = job.grow(places, slot + 1L);
    }
}
