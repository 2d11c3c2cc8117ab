package linkpred.measure.simrank;

import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.measure.Scatter;
import linkpred.measure.SparseVector;
import linkpred.measure.solve.Sweep;
import linkpred.run.Job;

/**
 * Moves amounts one step along links, each times its link's weight. A few are sent to where they go. Once they cover much of
 * the graph, every node fetches its own instead, which reads the links in order and on all threads.
 */
final class Wave {
    /** Fetching pays once sending would follow this fraction of the links. */
    private static final int DENSE_DIVISOR = 4;

    private static final int NODES_PER_TASK = 8192;

    private final int nodeCount;
    private final Job job;
    private final SparseVector received;
    private double[] sent = {};
    private double[] fetched = {};

    Wave(int nodeCount, Job job) {
        this.nodeCount = nodeCount;
        this.job = job;
        this.received = SparseVector.borrow(nodeCount, job);
    }

    /** Replaces the amounts by what arrives, each node once. {@code against} is the transpose of {@code along}. */
    void step(Amounts amounts, Adjacency along, Adjacency against) {
        job.check();
        long budget = (along.entryCount() + (long) nodeCount) / DENSE_DIVISOR;
        for (int i = 0; i < amounts.size() && budget >= 0; i++) {
            budget -= along.degree(amounts.node(i)) + 1;
        }
        if (budget >= 0) {
            send(amounts, along);
        } else {
            fetch(amounts, against);
        }
    }

    private void send(Amounts amounts, Adjacency along) {
        for (int i = 0; i < amounts.size(); i++) {
            Scatter.along(along, amounts.node(i), amounts.amount(i), received);
        }
        amounts.clear();
        for (int i = 0; i < received.size(); i++) {
            amounts.add(received.node(i), received.get(received.node(i)));
        }
        received.clear();
    }

    private void fetch(Amounts amounts, Adjacency against) {
        if (sent.length == 0) {
            sent = job.doubles(nodeCount);
            fetched = job.doubles(nodeCount);
        }
        Arrays.fill(sent, 0);
        for (int i = 0; i < amounts.size(); i++) {
            sent[amounts.node(i)] += amounts.amount(i);
        }
        job.parallel(nodeCount, NODES_PER_TASK, () -> (from, to) -> {
            for (int node = from; node < to; node++) {
                fetched[node] = Sweep.rowTimes(against, node, sent);
            }
        });
        amounts.clear();
        for (int node = 0; node < nodeCount; node++) {
            if (fetched[node] > 0) {
                amounts.add(node, fetched[node]);
            }
        }
    }
}
