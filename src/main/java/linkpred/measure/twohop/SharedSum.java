package linkpred.measure.twohop;

import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.measure.Reach;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Rounding;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;

/**
 * The sum over the common neighbours of a factor for each, times the mean weight of its two links. A pair scores at most
 * what either end would if all its neighbours were shared. So a top-n visits only the sources whose bound reaches the
 * floor, and from those walks only to the targets whose bound does.
 */
public final class SharedSum extends TwoHopScorer {
    /** The factor of a common neighbour needs all its relationships. */
    public static final Reach REACH = new Reach(Reach.Ring.NEIGHBOURS, Reach.Ring.COMMON_NEIGHBOURS);

    /** The first sources cannot fill so long a list with good links, so its floor would rise slowly. */
    private static final int MANY_LINKS = 500;

    private final IntToDoubleFunction factor;
    private final boolean counts;

    public SharedSum(Graph graph, IntToDoubleFunction factor) {
        this(graph, factor, false);
    }

    /** With a factor of 1. */
    public SharedSum(Graph graph) {
        this(graph, _ -> 1, !graph.weighted());
    }

    private SharedSum(Graph graph, IntToDoubleFunction factor, boolean counts) {
        super(graph, Blend.MEAN);
        this.factor = factor;
        this.counts = counts;
    }

    @Override
    public double factor(int middle) {
        return factor.applyAsDouble(middle);
    }

    @Override
    double score(double shared, int source, int target) {
        return counts ? shared : Rounding.exact(shared);
    }

    @Override
    double[] roughScores(int source, int[] targets, double[] shared, double[] room, int count) {
        return shared;
    }

    @Override
    double sourceSize(int source) {
        return 0;
    }

    @Override
    boolean sumsWholeNumbers() {
        return counts;
    }

    @Override
    double leastShared(int source, double floor) {
        return floor / Rounding.SLACK;
    }

    @Override
    public ScoreBounds search(boolean once, Job job) {
        SizeOrderedGraph ranked = ranked(job);
        // Where a pair belongs to its smaller end, only the middles that lead to a larger node count.
        double[] asSource = bounds(graph.out(), (node, middle) -> !once || ranked.leadsToLarger(node, middle), job);

        return new ScoreBounds() {
            @Override
            public double bound(int source) {
                return asSource[source];
            }

            @Override
            public boolean owns(int source, int target) {
                return ranked.owns(source, target);
            }

            @Override
            public boolean samplesFloorFor(int count) {
                return count >= MANY_LINKS;
            }

            @Override
            public Kernel kernel(Scorer scorer, Job step) {
                return prunedKernel(once, step);
            }
        };
    }

    @Override
    SizeFilter filter(boolean once, Job job) {
        return new ByBound(ranked(job), once);
    }

    @Override
    SizeOrderedGraph rank(Job job) {
        try (Job scratch = job.step()) {
            double[] asTarget = bounds(graph.in(), (_, _) -> true, scratch);
            return new SizeOrderedGraph(this, node -> asTarget[node], job);
        }
    }

    private interface LinkFilter {
        boolean counts(int node, int middle);
    }

    /** Summed in the order of a score and rounded like one, so a bound that is met is met exactly. */
    private double[] bounds(Adjacency links, LinkFilter filter, Job job) {
        int count = graph.nodeCount();
        double[] bounds = job.doubles(count);
        try (Job scratch = job.step()) {
            double[] factors = scratch.doubles(count);
            double[] heaviest = scratch.doubles(count);
            scratch.forEachOfMany(count, middle -> {
                boolean leadsOn = links.degree(middle) > 0 && graph.degree(middle) > 1;
                factors[middle] = leadsOn ? factor(middle) : 0;
                heaviest[middle] = links.heaviest(middle);
            });
            scratch.forEachOfMany(count, node -> {
                double sum = 0;
                for (int entry = links.begin(node); entry < links.end(node); entry++) {
                    int middle = links.target(entry);
                    double weight = graph.weighted() ? blend.of(links.weight(entry), heaviest[middle]) : 1;
                    sum += filter.counts(node, middle) ? factors[middle] * weight : 0;
                }
                bounds[node] = Rounding.exact(sum);
            });
        }
        return bounds;
    }

    /** A node's size is its bound as a target. */
    private final class ByBound extends SizeFilter {
        private double floor;

        ByBound(SizeOrderedGraph ranked, boolean once) {
            super(ranked, once);
        }

        @Override
        void setRange(Collector row, int sourceRank) {
            floor = leastShared(row.source(), Math.max(0, row.floor()));
            end = once ? sourceRank : ranked.countFrom(floor, end);
        }

        @Override
        double contribution(int middleRank, double weight) {
            return ranked.factorOfRank[middleRank]
                    * (graph.weighted() ? blend.of(weight, ranked.heaviestOfRank[middleRank]) : 1);
        }

        @Override
        double needed() {
            return floor;
        }

        @Override
        double leastSum(double contribution) {
            return floor - contribution;
        }
    }
}
