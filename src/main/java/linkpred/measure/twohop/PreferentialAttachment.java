package linkpred.measure.twohop;

import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.graph.Order;
import linkpred.measure.Grounds;
import linkpred.measure.Measure;
import linkpred.measure.Reach;
import linkpred.measure.Structure;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Rounding;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;
import org.jspecify.annotations.Nullable;

/**
 * The product of the two degrees, or of the two strengths (Barabási and others, 2002). Every source ranks the targets in
 * the same order, so a row reads down one sorted list until a score no longer counts.
 */
public final class PreferentialAttachment implements Measure {
    private static final int STEPS_PER_ROW = 1000;

    @Override
    public String name() {
        return "preferentialAttachment";
    }

    @Override
    public Reach reach() {
        return new Reach(Reach.Ring.EVERYTHING, Reach.Ring.ENDS);
    }

    @Override
    public Structure structure() {
        return Structure.MONOTONE_IN_STRENGTHS;
    }

    @Override
    public Grounds grounds(Graph graph, Config config) {
        return Grounds.of(Grounds.Kind.DEGREES);
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        return new Product(graph);
    }

    private record Product(Graph graph) implements Scorer {
        double score(int source, int target) {
            double product = graph.out().strength(source) * graph.in().strength(target);
            return graph.weighted() ? Rounding.exact(product) : product;
        }

        int[] strongestFirst(Job job) {
            return graph.derived().get(this, job, step -> Order.falling(graph.nodeCount(), graph.in()::strength, step));
        }

        @Override
        public boolean symmetric() {
            return !graph.directed();
        }

        @Override
        public double rowCost(int source) {
            return STEPS_PER_ROW;
        }

        @Override
        public Kernel kernel(Job job) {
            return new ListReader(this, job);
        }

        /** A pair belongs to its stronger end, whose bound is then the next node down the list. */
        @Override
        public ScoreBounds search(boolean once, Job job) {
            int[] order = strongestFirst(job);
            int[] rankOfNode = job.ints(order.length);
            for (int rank = 0; rank < order.length; rank++) {
                rankOfNode[order[rank]] = rank;
            }
            return new ScoreBounds() {
                @Override
                public double bound(int source) {
                    for (int rank = once ? rankOfNode[source] + 1 : 0; rank < order.length; rank++) {
                        if (order[rank] != source && !graph.isExcluded(source, order[rank])) {
                            return score(source, order[rank]);
                        }
                    }
                    return 0;
                }

                @Override
                public boolean owns(int source, int target) {
                    return rankOfNode[source] < rankOfNode[target];
                }
            };
        }
    }

    private static final class ListReader implements Kernel {
        private final Product product;
        private final Job job;
        private int[] targets = {};
        private @Nullable NodeSet listed;

        ListReader(Product product, Job job) {
            this.product = product;
            this.job = job;
        }

        @Override
        public double score(int source, int target) {
            return product.score(source, target);
        }

        @Override
        public void fill(Collector row) {
            if (row.targets() != listed) {
                listed = row.targets();
                targets = product.strongestFirst(job);
                if (listed.size() < targets.length) {
                    job.reserveArray(listed.size(), Integer.BYTES);
                    targets = Arrays.stream(targets).filter(listed::contains).toArray();
                }
            }
            int at = 0;
            while (at < targets.length) {
                double score = score(row.source(), targets[at]);
                if (row.offer(targets[at], score, 0)) {
                    at++;
                } else if (score > 0 && score == row.floor()) {
                    // It lost a tie, as will all of the same strength. Rounding may tie a weaker one, with a lower
                    // number.
                    at = firstWeakerThan(at);
                } else {
                    return;
                }
            }
        }

        private int firstWeakerThan(int at) {
            Adjacency in = product.graph.in();
            double strength = in.strength(targets[at]);
            return Order.firstWhere(at, targets.length, later -> in.strength(targets[later]) < strength);
        }
    }
}
