package linkpred.measure.hitting;

import java.util.Arrays;
import linkpred.graph.Graph;
import linkpred.graph.Nodes;
import linkpred.graph.Order;
import linkpred.linalg.Components;
import linkpred.measure.laplacian.Green;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Rounding;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;
import linkpred.score.TwinBounds;

/**
 * Commute time is the component's strength times the resistance, and between unlinked nodes that is at least
 * 1 / s(u) + 1 / s(v), as if all other nodes were one. A pair belongs to its stronger end, so a few hubs own the best. With an exact factor it belongs to
 * the end that is hit sooner, which is within half the commute time, and {@link NearSources} mostly finds it without a solve.
 */
final class CommuteSearch implements ScoreBounds {
    private final UndirectedTimes times;
    private final Graph graph;
    private final boolean once;
    /** Of two nodes, that with the higher claim owns their pair. */
    private final double[] claims;

    private final double[] bounds;

    CommuteSearch(UndirectedTimes times, boolean once, Job job) {
        this.times = times;
        this.once = once;
        graph = times.graph;
        claims = job.doubles(graph.nodeCount());
        if (times.laplacian.isExact()) {
            Green green = Green.of(graph, job);
            Arrays.setAll(claims, node -> -green.atLeast(times.laplacian.position(node)));
        } else {
            Arrays.setAll(claims, graph::strength);
        }
        bounds = job.doubles(graph.nodeCount());
        Components components = Components.of(graph, job);
        try (Job step = job.step()) {
            int[] order = Order.falling(graph.nodeCount(), graph::strength, step);
            int[] strongest = step.ints(components.count());
            int[] weaker = step.ints(order.length);
            Arrays.fill(strongest, Nodes.ABSENT);
            for (int i = order.length - 1; i >= 0; i--) {
                weaker[order[i]] = strongest[components.containing(order[i])];
                strongest[components.containing(order[i])] = order[i];
            }
            for (int source : order) {
                int partner =
                        once && !times.laplacian.isExact() ? weaker[source] : strongest[components.containing(source)];
                while (partner != Nodes.ABSENT && (partner == source || graph.isExcluded(source, partner))) {
                    partner = weaker[partner];
                }
                bounds[source] = partner == Nodes.ABSENT
                        ? times.noEvidence()
                        : times.scoreOf(times.around(source).volume() * leastResistance(source, partner));
            }
        }
        TwinBounds.tighten(bounds, times, times::kernel, job);
    }

    private double leastResistance(int first, int second) {
        double a = 1 / graph.strength(first);
        double b = 1 / graph.strength(second);
        return (graph.linksAreKnown() ? a + b : Math.max(a, b)) / Rounding.SLACK;
    }

    @Override
    public double bound(int source) {
        return bounds[source];
    }

    @Override
    public boolean owns(int source, int target) {
        return claims[source] == claims[target] ? source < target : claims[source] > claims[target];
    }

    @Override
    public Kernel kernel(Scorer scorer, Job job) {
        Kernel solves = times.kernel(job);
        if (!times.laplacian.isExact()) {
            return solves;
        }
        NearSources near = new NearSources(times, job);
        return new Kernel() {
            @Override
            public double score(int source, int target) {
                return solves.score(source, target);
            }

            @Override
            public void fill(Collector row) {
                if (!near.fill(row, times.longest(row) / (once ? 2 : 1), target -> score(row.source(), target))) {
                    solves.fill(row);
                }
            }
        };
    }
}
