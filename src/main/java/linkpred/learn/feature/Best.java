package linkpred.learn.feature;

import it.unimi.dsi.fastutil.longs.LongHeaps;
import java.util.Arrays;
import linkpred.run.Job;

/** The few nodes with the highest values, and among equal ones the lower nodes. */
final class Best {
    private final Job job;
    private long[] heap = {};
    private int limit;
    private int size;

    Best(Job job) {
        this.job = job;
    }

    void start(int most) {
        limit = most;
        size = 0;
        if (most > heap.length) {
            heap = job.longs(2L * most);
        }
    }

    private static long key(int node, double value) {
        return (long) Float.floatToRawIntBits((float) value) << Integer.SIZE | (Integer.MAX_VALUE - node);
    }

    /** For a value that is not negative. */
    boolean admits(int node, double value) {
        return size < limit || key(node, value) > heap[0];
    }

    /** For a node that it {@link #admits}. */
    void add(int node, double value) {
        if (size < limit) {
            heap[size++] = key(node, value);
            LongHeaps.upHeap(heap, size, size - 1, null);
        } else {
            heap[0] = key(node, value);
            LongHeaps.downHeap(heap, size, 0, null);
        }
    }

    /** Ends the adding. */
    void sort() {
        Arrays.sort(heap, 0, size);
    }

    int size() {
        return size;
    }

    /** After {@link #sort}, counting from the best. */
    int node(int rank) {
        return Integer.MAX_VALUE - (int) heap[size - 1 - rank];
    }
}
