package linkpred.linalg.laplacian;

import java.util.Arrays;
import java.util.BitSet;
import linkpred.graph.Adjacency;
import linkpred.run.Job;

/**
 * The Schur complement that is left while nodes are eliminated. Edges are appended, and parallel or dead ones are
 * cleared away only when a list is full or short, so that touching a hub costs no more than touching a leaf.
 */
final class EliminationGraph {
    private static final int ENTRY_BYTES = Integer.BYTES + Double.BYTES;
    private static final int NODE_BYTES = 48;
    private static final int SPARE_ENTRIES = 2;
    private static final int RESERVED_AT_ONCE = 1 << 16;
    /** A list up to this many times as long as what is added to it is searched for parallel edges. */
    private static final int SHORT_LIST = 6;

    private static final int[] NO_NODES = {};
    private static final double[] NO_WEIGHTS = {};

    private final Job job;
    private final BitSet grounds;
    private final DegreeQueue queue;
    private final int[][] neighbours;
    private final double[][] weights;
    private final int[] lengths;
    private final boolean[] eliminated;
    /** Each node's index in the list at hand, plus 1; otherwise 0. */
    private final int[] indices;

    private final int[] indicesInStar;
    private long unreservedBytes;

    /** The grounds are never eliminated, so their edges need not be kept. */
    EliminationGraph(Adjacency matrix, BitSet grounds, Job job) {
        int count = matrix.nodeCount();
        this.job = job;
        this.grounds = grounds;
        job.reserve(ENTRY_BYTES * (matrix.entryCount() + (long) SPARE_ENTRIES * count) + (long) NODE_BYTES * count);
        queue = new DegreeQueue(count, job);
        neighbours = new int[count][];
        weights = new double[count][];
        eliminated = new boolean[count];
        lengths = job.ints(count);
        indices = job.ints(count);
        indicesInStar = job.ints(count);
        for (int node = grounds.nextClearBit(0); node < count; node = grounds.nextClearBit(node + 1)) {
            lengths[node] = matrix.degree(node);
            neighbours[node] = new int[lengths[node] + SPARE_ENTRIES];
            weights[node] = new double[lengths[node] + SPARE_ENTRIES];
            for (int i = 0; i < lengths[node]; i++) {
                neighbours[node][i] = matrix.target(matrix.begin(node) + i);
                weights[node][i] = matrix.weight(matrix.begin(node) + i);
            }
            queue.add(node, lengths[node]);
        }
    }

    /** An eliminated node, with the first {@code size} entries of the arrays as its edges. */
    @SuppressWarnings("ArrayRecordComponent")
    record Star(int centre, int size, int[] nodes, double[] weights) {}

    int nodeCount() {
        return queue.size();
    }

    long entryCount() {
        return queue.degreeSum();
    }

    /** Eliminates a node of about the lowest degree. */
    Star removeLowest() {
        int node = queue.removeLowest();
        for (int i = 0; i < lengths[node]; i++) {
            changeDegree(neighbours[node][i], -1);
        }
        compact(node);
        eliminated[node] = true;
        Star star = new Star(node, lengths[node], neighbours[node], weights[node]);
        unreservedBytes -= (long) ENTRY_BYTES * neighbours[node].length;
        neighbours[node] = NO_NODES;
        weights[node] = NO_WEIGHTS;
        return star;
    }

    void addEdge(int first, int second, double weight) {
        append(first, second, weight);
        append(second, first, weight);
    }

    /** Joins all the star's nodes with one another, each pair by the product of its weights over the pivot. */
    void addClique(Star star, double pivot) {
        int[] met = new int[star.size + 1];
        for (int i = 0; i < star.size; i++) {
            indicesInStar[star.nodes[i]] = i + 1;
        }
        for (int i = 0; i < star.size; i++) {
            int node = star.nodes[i];
            if (grounds.get(node)) {
                continue;
            }
            double multiplier = star.weights[i] / pivot;
            met[i + 1] = i + 1;
            if (lengths[node] <= SHORT_LIST * star.size) {
                addToExisting(node, star, multiplier, met, i + 1);
            }
            for (int j = 0; j < star.size; j++) {
                if (met[j + 1] != i + 1) {
                    append(node, star.nodes[j], multiplier * star.weights[j]);
                }
            }
        }
        for (int i = 0; i < star.size; i++) {
            indicesInStar[star.nodes[i]] = 0;
        }
    }

    private void addToExisting(int node, Star star, double multiplier, int[] met, int mark) {
        int[] others = neighbours[node];
        double[] own = weights[node];
        int length = lengths[node];
        for (int i = 0; i < length; i++) {
            int index = indicesInStar[others[i]];
            if (index > 0 && met[index] != mark) {
                met[index] = mark;
                own[i] += multiplier * star.weights[index - 1];
            } else if (eliminated[others[i]]) {
                length--;
                others[i] = others[length];
                own[i--] = own[length];
            }
        }
        lengths[node] = length;
        changeDegree(node, length - queue.degree(node));
    }

    private void append(int node, int other, double weight) {
        if (grounds.get(node)) {
            return;
        }
        if (lengths[node] == neighbours[node].length) {
            compact(node);
            changeDegree(node, lengths[node] - queue.degree(node));
            grow(node, lengths[node] + lengths[node] / 2 + SPARE_ENTRIES);
        }
        neighbours[node][lengths[node]] = other;
        weights[node][lengths[node]++] = weight;
        changeDegree(node, 1);
    }

    private void grow(int node, int capacity) {
        if (capacity > neighbours[node].length) {
            unreservedBytes += (long) ENTRY_BYTES * (capacity - neighbours[node].length);
            if (unreservedBytes > 0) {
                job.reserve(unreservedBytes + RESERVED_AT_ONCE);
                unreservedBytes = -RESERVED_AT_ONCE;
            }
            neighbours[node] = Arrays.copyOf(neighbours[node], capacity);
            weights[node] = Arrays.copyOf(weights[node], capacity);
        }
    }

    private void changeDegree(int node, int by) {
        if (!eliminated[node] && !grounds.get(node)) {
            queue.remove(node);
            queue.add(node, queue.degree(node) + by);
        }
    }

    /** Drops a node's dead edges and merges its parallel ones. */
    private void compact(int node) {
        int[] others = neighbours[node];
        double[] own = weights[node];
        int length = 0;
        for (int i = 0; i < lengths[node]; i++) {
            int other = others[i];
            if (indices[other] > 0) {
                own[indices[other] - 1] += own[i];
            } else if (!eliminated[other]) {
                others[length] = other;
                own[length++] = own[i];
                indices[other] = length;
            }
        }
        for (int i = 0; i < length; i++) {
            indices[others[i]] = 0;
        }
        lengths[node] = length;
    }
}
