package linkpred.feature;

import linkpred.graph.Adjacency;
import linkpred.run.Job;
import linkpred.run.ScratchPool;

/**
 * Numbers some of a graph's nodes from 0 as they are added, so that their values fit small arrays. It is the sparse set of
 * Briggs and Torczon (1993): clearing it costs only its members.
 */
final class LocalNumbering {
    static final int ABSENT = -1;

    private static final ScratchPool<LocalNumbering> POOL =
            new ScratchPool<>(2 * Integer.BYTES, LocalNumbering::new, LocalNumbering::clear);

    /** Each node's number plus 1, or 0. */
    private final int[] successors;

    private final int[] nodes;
    private int size;

    private LocalNumbering(int capacity) {
        successors = new int[capacity];
        // One more, as a node is written to the list before it is known to be new.
        nodes = new int[capacity + 1];
    }

    /** An empty one, until the job closes. */
    static LocalNumbering borrow(int nodeCount, Job job) {
        return POOL.borrow(nodeCount, job);
    }

    void add(int node) {
        if (successors[node] == 0) {
            nodes[size++] = node;
            successors[node] = size;
        }
    }

    /** Adds a node's neighbours, in the order of its row. Which of them are new is unpredictable, so there is no branch. */
    void addRow(Adjacency links, int node) {
        int[] targets = links.targets();
        int count = size;
        for (int entry = links.begin(node), end = links.end(node); entry < end; entry++) {
            int target = targets[entry];
            int known = successors[target];
            int isNew = (known - 1) >>> 31;
            nodes[count] = target;
            count += isNew;
            successors[target] = known | (count & -isNew);
        }
        size = count;
    }

    /** Adds a run of nodes, and an amount to the sum at each one's number. */
    void addToAll(int[] run, int from, int to, double[] sums, double amount) {
        int count = size;
        for (int i = from; i < to; i++) {
            int node = run[i];
            int known = successors[node];
            int isNew = (known - 1) >>> 31;
            nodes[count] = node;
            count += isNew;
            int successor = known | (count & -isNew);
            successors[node] = successor;
            sums[successor - 1] += amount;
        }
        size = count;
    }

    /** Or {@link #ABSENT}. */
    int numberOf(int node) {
        return successors[node] - 1;
    }

    int node(int number) {
        return nodes[number];
    }

    int size() {
        return size;
    }

    void clear() {
        for (int number = 0; number < size; number++) {
            successors[nodes[number]] = 0;
        }
        size = 0;
    }
}
