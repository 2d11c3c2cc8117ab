package linkpred.measure.simrank;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.linalg.ParallelProduct;
import linkpred.linalg.Scatter;
import linkpred.linalg.SlicedMatrix;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;
import linkpred.run.ScratchPool;
import org.jspecify.annotations.Nullable;

/**
 * A vector that is multiplied by the transition matrix again and again, in one direction until it is cleared. While it
 * is sparse, each entry is pushed to its neighbours. Once it covers much of the graph, every node pulls its own
 * instead, from the {@link SlicedMatrix} and on all threads, as in direction-optimising search (Beamer, Asanović and
 * Patterson, 2012).
 */
final class Frontier {
    /** Pulling pays once pushing would follow this fraction of the links. */
    private static final int DENSE_DIVISOR = 10;

    private final Graph graph;
    private final Job job;
    private final int linkedNodes;
    private final SparseVector sparse;
    private final SparseVector received;
    private final Map<Adjacency, Dense> pullers = new HashMap<>();
    /** Holds the values once they are many. */
    private @Nullable Dense dense;

    Frontier(Graph graph, Job job) {
        this.graph = graph;
        this.job = job;
        this.linkedNodes = SimRank.linkedNodeCount(graph, job);
        this.sparse = SparseVector.borrow(graph.nodeCount(), job);
        this.received = SparseVector.borrow(graph.nodeCount(), job);
    }

    /** What a node divides by: the weight of its predecessors, or 1 without any. */
    double divisor(int node) {
        double strength = graph.in().strength(node);
        return strength == 0 ? 1 : strength;
    }

    void clear() {
        sparse.clear();
        dense = null;
    }

    void add(int node, double value) {
        if (dense != null) {
            dense.values[dense.matrix.position(node)] += value;
        } else {
            sparse.add(node, Scatter.positive(value));
        }
    }

    double get(int node) {
        return dense == null ? sparse.get(node) : dense.values[dense.matrix.position(node)];
    }

    /** How many nodes may have a value. */
    int size() {
        return dense == null ? sparse.size() : graph.nodeCount();
    }

    int node(int position) {
        return dense == null ? sparse.node(position) : position;
    }

    /** Each node takes {@code factor} times the weighted sum of its successors' values, over its {@link #divisor}. */
    void stepAgainstArrows(double factor) {
        step(graph.in(), graph.out(), factor, 0);
    }

    /** Each node takes the weighted mean of its predecessors' values. Those up to {@code least} may be dropped. */
    void stepAlongArrows(double least) {
        step(graph.out(), graph.in(), 1, least);
    }

    private void step(Adjacency pushing, Adjacency pulling, double factor, double least) {
        job.check();
        if (dense == null && isDense(pushing)) {
            dense = pullers.computeIfAbsent(pulling, Dense::new);
            dense.copySparse();
        }
        if (dense != null) {
            dense.pull(factor);
        } else {
            push(pushing, factor, least);
        }
    }

    private boolean isDense(Adjacency links) {
        long budget = (links.entryCount() + (long) linkedNodes) / DENSE_DIVISOR;
        for (int i = 0; i < sparse.size() && budget >= 0; i++) {
            budget -= links.degree(sparse.node(i)) + 1;
        }
        return budget < 0;
    }

    private void push(Adjacency links, double factor, double least) {
        for (int i = 0; i < sparse.size(); i++) {
            Scatter.along(links, sparse.node(i), sparse.get(sparse.node(i)), received);
        }
        sparse.clear();
        for (int i = 0; i < received.size(); i++) {
            int node = received.node(i);
            double value = factor * received.get(node) / divisor(node);
            if (value > least) {
                sparse.add(node, value);
            }
        }
        received.clear();
    }

    /** All values, by their positions. Small ones cost nothing here, so all are kept. */
    private final class Dense {
        private final SlicedMatrix matrix;
        private final ParallelProduct product;
        private final double[] inverses;
        private final double[] values;
        private final double[] sums;

        Dense(Adjacency pulling) {
            matrix = SlicedMatrix.of(graph, pulling, job);
            product = new ParallelProduct(matrix, job);
            inverses = graph.derived()
                    .get(List.of(Frontier.class, matrix), job, step -> matrix.permute(node -> 1 / divisor(node), step));
            values = ScratchPool.zeros(matrix.size(), job);
            sums = ScratchPool.zeros(matrix.size(), job);
        }

        void copySparse() {
            Arrays.fill(values, 0, matrix.size(), 0);
            for (int i = 0; i < sparse.size(); i++) {
                values[matrix.position(sparse.node(i))] = sparse.get(sparse.node(i));
            }
        }

        void pull(double factor) {
            product.withThreads(() -> {
                product.multiply(values, 0, sums);
                product.forEachBlock(block -> {
                    for (int i = matrix.begin(block), end = matrix.begin(block + 1); i < end; i++) {
                        values[i] = factor * sums[i] * inverses[i];
                    }
                });
            });
        }
    }
}
