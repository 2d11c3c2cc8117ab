package linkpred.measure.simrank;

import linkpred.run.Job;

/** A growing list of values at nodes. A node may come more than once. */
final class NodeValues {

    private final Job job;
    private int[] nodes = {};
    private double[] values = {};
    private int size;

    NodeValues(Job job) {
        this.job = job;
    }

    void add(int node, double value) {
        if (size == nodes.length) {
            nodes = job.grow(nodes, size + 1L);
            values = job.grow(values, size + 1L);
        }
        nodes[size] = node;
        values[size++] = value;
    }

    int size() {
        return size;
    }

    int node(int position) {
        return nodes[position];
    }

    double value(int position) {
        return values[position];
    }

    void set(int position, double value) {
        values[position] = value;
    }

    void clear() {
        size = 0;
    }
}
