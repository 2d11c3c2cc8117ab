package linkpred.measure.simrank;

import java.util.Arrays;
import linkpred.run.Job;

/** A growing list of amounts at nodes. A node may come more than once. */
final class Amounts {
    private static final int LEAST_CAPACITY = 64;
    private static final int BYTES_EACH = Integer.BYTES + Double.BYTES;

    private final Job job;
    private int[] nodes = {};
    private double[] amounts = {};
    private int size;

    Amounts(Job job) {
        this.job = job;
    }

    void add(int node, double amount) {
        if (size == nodes.length) {
            int capacity = job.reserveArray(Math.max(LEAST_CAPACITY, 2L * size), BYTES_EACH);
            nodes = Arrays.copyOf(nodes, capacity);
            amounts = Arrays.copyOf(amounts, capacity);
            job.release((long) size * BYTES_EACH);
        }
        nodes[size] = node;
        amounts[size++] = amount;
    }

    int size() {
        return size;
    }

    int node(int position) {
        return nodes[position];
    }

    double amount(int position) {
        return amounts[position];
    }

    void set(int position, double amount) {
        amounts[position] = amount;
    }

    void clear() {
        size = 0;
    }
}
