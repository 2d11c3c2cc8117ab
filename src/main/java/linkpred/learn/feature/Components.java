package linkpred.learn.feature;

import linkpred.graph.Adjacency;
import linkpred.run.Job;

/** The connected parts of a graph that is read without direction. */
final class Components {
    private static final int CHECK_MASK = (1 << 12) - 1;

    /** Each node's lowest fellow, plus 1. */
    private final int[] label;

    private final int[] sizeOfLabel;

    Components(Adjacency links, Job job) {
        label = job.ints(links.nodeCount());
        sizeOfLabel = job.ints(label.length + 1L);
        try (Job scratch = job.step()) {
            int[] queue = scratch.ints(label.length);
            for (int root = 0; root < label.length; root++) {
                if (label[root] == 0) {
                    sizeOfLabel[root + 1] = flood(links, root, queue, job);
                }
            }
        }
    }

    private int flood(Adjacency links, int root, int[] queue, Job job) {
        label[root] = root + 1;
        queue[0] = root;
        int size = 1;
        for (int next = 0; next < size; next++) {
            if ((queue[next] & CHECK_MASK) == 0) {
                job.check();
            }
            for (int entry = links.begin(queue[next]); entry < links.end(queue[next]); entry++) {
                if (label[links.target(entry)] == 0) {
                    label[links.target(entry)] = root + 1;
                    queue[size++] = links.target(entry);
                }
            }
        }
        return size;
    }

    boolean join(int one, int other) {
        return label[one] == label[other];
    }

    int sizeAround(int node) {
        return sizeOfLabel[label[node]];
    }
}
