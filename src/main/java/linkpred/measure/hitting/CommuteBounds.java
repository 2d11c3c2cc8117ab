package linkpred.measure.hitting;

import java.util.Arrays;
import linkpred.graph.Graph;
import linkpred.graph.Nodes;
import linkpred.graph.Order;
import linkpred.linalg.Components;
import linkpred.linalg.laplacian.GreensFunction;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Rounding;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;
import linkpred.score.TwinBounds;

/**
 * Upper bounds of commute time's scores. It is the component's volume times the effective resistance, and between
 * unlinked nodes that is at least 1 / s(u) + 1 / s(v), as if all other nodes were shorted together (Rayleigh's
 * monotonicity law). A pair belongs to its stronger end, so a few hubs own the best. With an exact factor it belongs to
 * the end that is hit sooner, which is within half the commute time, and {@link NearSources} mostly finds it without a
 * solve.
 */
final class CommuteBounds implements ScoreBounds {
    private final UndirectedTimes times;
    private final Graph graph;
    private final boolean once;
    /** Of two nodes, that with the higher priority owns their pair. */
    private final double[] priorities;

    private final double[] bounds;

    CommuteBounds(UndirectedTimes times, boolean once, Job job) {
        this.times = times;
        this.once = once;
        graph = times.graph;
        priorities = job.doubles(graph.nodeCount());
        if (times.laplacian.isExact()) {
            GreensFunction green = times.greensFunction(job);
            Arrays.setAll(priorities, node -> -green.diagonalAtLeast(times.laplacian.position(node)));
        } else {
            Arrays.setAll(priorities, graph::strength);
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
                        : times.scoreOf(times.componentOf(source).volume() * leastResistance(source, partner));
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
    public boolean twinsTie() {
        return true;
    }

    @Override
    public double bound(int source) {
        return bounds[source];
    }

    @Override
    public boolean owns(int source, int target) {
        return priorities[source] == priorities[target] ? source < target : priorities[source] > priorities[target];
    }

    @Override
    public Kernel kernel(Scorer scorer, Job job) {
        Kernel solver = times.kernel(job);
        if (!times.laplacian.isExact()) {
            return solver;
        }
        NearSources near = new NearSources(times, job);
        return new Kernel() {
            @Override
            public double score(int source, int target) {
                return solver.score(source, target);
            }

            @Override
            public void fill(Collector row) {
                if (!near.fill(row, times.longest(row) / (once ? 2 : 1), target -> score(row.source(), target))) {
                    solver.fill(row);
                }
            }
        };
    }
}
