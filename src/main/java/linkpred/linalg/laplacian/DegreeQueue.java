package linkpred.linalg.laplacian;

import java.util.Arrays;
import linkpred.run.Job;

/** A bucket queue of nodes by a changing degree, the lowest first. */
final class DegreeQueue {
    private static final int NONE = -1;

    private final int[] degrees;
    private final int[] heads;
    private final int[] next;
    private final int[] previous;
    private int lowest;
    private int size;
    private long degreeSum;

    DegreeQueue(int nodeCount, Job job) {
        degrees = job.ints(nodeCount);
        heads = job.ints(nodeCount + 1L);
        next = job.ints(nodeCount);
        previous = job.ints(nodeCount);
        Arrays.fill(heads, NONE);
    }

    int size() {
        return size;
    }

    long degreeSum() {
        return degreeSum;
    }

    int degree(int node) {
        return degrees[node];
    }

    void add(int node, int anyDegree) {
        int degree = Math.clamp(anyDegree, 0, heads.length - 1);
        degrees[node] = degree;
        previous[node] = NONE;
        next[node] = heads[degree];
        if (heads[degree] != NONE) {
            previous[heads[degree]] = node;
        }
        heads[degree] = node;
        lowest = Math.min(lowest, degree);
        degreeSum += degree;
        size++;
    }

    void remove(int node) {
        if (previous[node] == NONE) {
            heads[degrees[node]] = next[node];
        } else {
            next[previous[node]] = next[node];
        }
        if (next[node] != NONE) {
            previous[next[node]] = previous[node];
        }
        degreeSum -= degrees[node];
        size--;
    }

    int removeLowest() {
        while (heads[lowest] == NONE) {
            lowest++;
        }
        int node = heads[lowest];
        remove(node);
        return node;
    }
}
