package linkpred.measure.simrank;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.linalg.Scatter;
import linkpred.linalg.SparseVector;
import linkpred.measure.walk.PackedLinks;
import linkpred.measure.walk.ParallelProduct;
import linkpred.run.Job;
import linkpred.run.ScratchPool;
import org.jspecify.annotations.Nullable;

/**
 * Values at nodes that move a step at a time, all in one direction until they are cleared. While they are few, each is sent to where it goes. Once they cover much of the
 * graph, every node fetches its own instead, from the {@link PackedLinks} and on all threads.
 */
final class Frontier {
    /** Fetching pays once sending would follow this fraction of the links. */
    private static final int DENSE_DIVISOR = 10;

    private final Graph graph;
    private final Job job;
    private final SparseVector few;
    private final SparseVector received;
    private final Map<Adjacency, Dense> fetchers = new HashMap<>();
    /** Holds the values once they are many. */
    private @Nullable Dense dense;

    Frontier(Graph graph, Job job) {
        this.graph = graph;
        this.job = job;
        this.few = SparseVector.borrow(graph.nodeCount(), job);
        this.received = SparseVector.borrow(graph.nodeCount(), job);
    }

    /** What a node divides by: the weight of its predecessors, or 1 without any. */
    double divisor(int node) {
        double strength = graph.in().strength(node);
        return strength == 0 ? 1 : strength;
    }

    void clear() {
        few.clear();
        dense = null;
    }

    void add(int node, double value) {
        if (dense != null) {
            dense.values[dense.links.position(node)] += value;
        } else {
            few.add(node, Scatter.positive(value));
        }
    }

    double get(int node) {
        return dense == null ? few.get(node) : dense.values[dense.links.position(node)];
    }

    /** How many nodes may have a value. */
    int size() {
        return dense == null ? few.size() : graph.nodeCount();
    }

    int node(int position) {
        return dense == null ? few.node(position) : position;
    }

    /** Each node takes {@code factor} times the weighted sum of its successors' values, over its {@link #divisor}. */
    void stepAgainstArrows(double factor) {
        step(graph.in(), graph.out(), factor, 0);
    }

    /** Each node takes the weighted mean of its predecessors' values. Those up to {@code least} may be dropped. */
    void stepAlongArrows(double least) {
        step(graph.out(), graph.in(), 1, least);
    }

    private void step(Adjacency sending, Adjacency fetching, double factor, double least) {
        job.check();
        if (dense == null && isWide(sending)) {
            dense = fetchers.computeIfAbsent(fetching, Dense::new);
            dense.takeOver();
        }
        if (dense != null) {
            dense.fetch(factor);
        } else {
            send(sending, factor, least);
        }
    }

    private boolean isWide(Adjacency links) {
        long budget = (links.entryCount() + (long) graph.nodeCount()) / DENSE_DIVISOR;
        for (int i = 0; i < few.size() && budget >= 0; i++) {
            budget -= links.degree(few.node(i)) + 1;
        }
        return budget < 0;
    }

    private void send(Adjacency links, double factor, double least) {
        for (int i = 0; i < few.size(); i++) {
            Scatter.along(links, few.node(i), few.get(few.node(i)), received);
        }
        few.clear();
        for (int i = 0; i < received.size(); i++) {
            int node = received.node(i);
            double value = factor * received.get(node) / divisor(node);
            if (value > least) {
                few.add(node, value);
            }
        }
        received.clear();
    }

    /** All values, by their positions. Small ones cost nothing here, so all are kept. */
    private final class Dense {
        private final PackedLinks links;
        private final ParallelProduct team;
        private final double[] inverses;
        private final double[] values;
        private final double[] sums;

        Dense(Adjacency fetching) {
            links = PackedLinks.of(graph, fetching, job);
            team = new ParallelProduct(links, job);
            inverses = graph.derived()
                    .get(List.of(Frontier.class, links), job, step -> links.arrange(node -> 1 / divisor(node), step));
            values = ScratchPool.zeros(links.size(), job);
            sums = ScratchPool.zeros(links.size(), job);
        }

        void takeOver() {
            Arrays.fill(values, 0, links.size(), 0);
            for (int i = 0; i < few.size(); i++) {
                values[links.position(few.node(i))] = few.get(few.node(i));
            }
        }

        void fetch(double factor) {
            team.support(() -> {
                team.multiply(values, 0, sums);
                team.forEachBlock(block -> {
                    for (int i = links.begin(block), end = links.begin(block + 1); i < end; i++) {
                        values[i] = factor * sums[i] * inverses[i];
                    }
                });
            });
        }
    }
}
