package linkpred.measure.twohop;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.measure.Kernel;
import linkpred.measure.Reach;
import linkpred.measure.Rounding;
import linkpred.measure.Row;
import linkpred.measure.Scorer;
import linkpred.measure.Search;
import linkpred.run.Job;

/**
 * The sum over the common neighbours of a factor for each, times the mean weight of its two links. A pair scores at most
 * what either end would if all its neighbours were shared. So a top-n visits only the sources whose bound reaches the
 * floor, and from those walks only to the targets whose bound does.
 */
public final class SharedSum extends TwoHopScorer {
    /** The factor of a common neighbour needs all its relationships. */
    public static final Reach REACH = new Reach(Reach.Ring.NEIGHBOURS, Reach.Ring.COMMON_NEIGHBOURS);

    private final IntToDoubleFunction factor;

    public SharedSum(Graph graph, IntToDoubleFunction factor) {
        super(graph, Blend.MEAN);
        this.factor = factor;
    }

    @Override
    double factor(int middle) {
        return factor.applyAsDouble(middle);
    }

    @Override
    double score(double shared, int source, int target) {
        return Rounding.exact(shared);
    }

    @Override
    double leastShared(int source, double floor) {
        return floor / Rounding.SLACK;
    }

    @Override
    public Search search(boolean once, Job job) {
        double[] asSource = bounds(graph.out(), job);
        double[] asTarget = bounds(graph.in(), job);
        RankedTargets ranked = graph.derived()
                .get(List.of(this, RankedTargets.class), job, step -> new RankedTargets(graph, v -> asTarget[v], step));
        return new Search() {
            @Override
            public double bound(int source) {
                return asSource[source];
            }

            @Override
            public boolean owns(int source, int target) {
                return ranked.rankOfNode[target] < ranked.rankOfNode[source];
            }

            @Override
            public Kernel kernel(Scorer scorer, Job step) {
                return new PrunedKernel(ranked, once, step);
            }
        };
    }

    /** Summed in the order of a score and rounded like one, so a bound that is met is met exactly. */
    private double[] bounds(Adjacency links, Job job) {
        return graph.derived().get(List.of(this, links), job, step -> {
            int count = graph.nodeCount();
            double[] bounds = step.doubles(count);
            try (Job scratch = step.step()) {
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
                        sum += factors[middle]
                                * (graph.weighted() ? blend.of(links.weight(entry), heaviest[middle]) : 1);
                    }
                    bounds[node] = Rounding.exact(sum);
                });
            }
            return bounds;
        });
    }

    private final class PrunedKernel extends TwoHopKernel {
        private final RankedTargets ranked;
        private final boolean once;

        PrunedKernel(RankedTargets ranked, boolean once, Job job) {
            super(SharedSum.this, job);
            this.ranked = ranked;
            this.once = once;
        }

        @Override
        public void fill(Row row) {
            int source = row.source();
            int limit = once ? ranked.rankOfNode[source] : ranked.countFrom(row.floor());
            for (int entry = out.begin(source); entry < out.end(source); entry++) {
                spread(entry, ranked.lists, ranked.lists.begin(out.target(entry)), limit);
            }
            offer(row, ranked.nodeOfRank);
        }
    }
}
