package linkpred.measure.path;

import static linkpred.measure.path.DoubleDoubleVector.ABSENT;
import static linkpred.measure.path.DoubleDoubleVector.lostInSum;

import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Dijkstra's search, one node at a time, over links that are 1 / w long. Distances are {@link DoubleDoubleVector wide}, so a path
 * has the same length from either end. The queue is a heap of four children to a parent, which is half as deep as a binary
 * one and compares within a cache line.
 */
final class Dijkstra implements Front {
    private static final int CHILDREN = 4;
    private static final int LEAST_CAPACITY = 32;
    private static final int SETTLED = -1;

    private final Adjacency links;
    private final Job job;
    private final DoubleDoubleVector distances;
    private double[] keys = {};
    private int[] heap = {};
    /** Where each slot of the distances is in the heap. */
    private int[] places = {};

    private int waiting;
    private int settled;

    Dijkstra(Adjacency links, Job job) {
        this.links = links;
        this.job = job;
        this.distances = new DoubleDoubleVector(links.nodeCount(), job);
    }

    @Override
    public void start(int root) {
        distances.clear();
        waiting = 0;
        reach(root, 0, 0);
    }

    /** The distance of the nearest node that is not settled, or infinity if there is none. */
    double nextDistance() {
        return waiting == 0 ? Double.POSITIVE_INFINITY : keys[0];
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
            double length = 1 / links.weight(entry);
            double sum = high + length;
            if (sum <= farthest && sum < Double.POSITIVE_INFINITY) {
                double lost = low + lostInSum(high, length);
                reach(links.target(entry), sum + lost, lostInSum(sum, lost));
                joined = other == null ? joined : Math.min(joined, other.continued(links.target(entry), sum, lost));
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

    private void reach(int node, double high, double low) {
        int slot = distances.slotOf(node);
        if (slot == ABSENT) {
            slot = distances.insert(node);
            makeRoom(slot);
            places[slot] = waiting++;
        } else if (high > distances.high(slot)
                || (high == distances.high(slot) && low >= distances.low(slot))
                || places[slot] == SETTLED) {
            return;
        }
        distances.set(slot, high, low);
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
        int last = heap[--waiting];
        double key = keys[waiting];
        int place = 0;
        for (long children = 1; children < waiting; children = (long) place * CHILDREN + 1) {
            int least = (int) children;
            for (int child = least + 1; child < Math.min(waiting, children + CHILDREN); child++) {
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
        if (slot == places.length) {
            int bytesEach = Double.BYTES + 2 * Integer.BYTES;
            int capacity = job.reserveArray(Math.max(LEAST_CAPACITY, 2L * slot), bytesEach);
            keys = Arrays.copyOf(keys, capacity);
            heap = Arrays.copyOf(heap, capacity);
            places = Arrays.copyOf(places, capacity);
            job.release((long) slot * bytesEach);
        }
    }
}
