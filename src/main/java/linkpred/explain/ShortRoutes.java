package linkpred.explain;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.Overlap;
import linkpred.measure.path.ThreeHopScorer;
import linkpred.run.Job;

/**
 * The paths of exactly two or three steps, for the measures that add up a term for each. It reads only the two ends'
 * surroundings. A route's cost is minus its term.
 */
final class ShortRoutes {
    private static final int BYTES_PER_ROUTE = 128;
    /** With the map that Cypher gets for it. */
    private static final int BYTES_PER_REASON = 160;

    private final int most;
    private final Job job;
    private final TreeSet<Route> strongest = new TreeSet<>();
    private final Int2DoubleOpenHashMap byFirstStep = new Int2DoubleOpenHashMap();
    private long count;
    private double sum;

    private ShortRoutes(int most, Job job) {
        this.most = most;
        this.job = job;
    }

    static ShortRoutes ofTwoSteps(Graph graph, int source, int target, IntToDoubleFunction term, int most, Job job) {
        ShortRoutes routes = new ShortRoutes(most, job);
        for (Overlap common = new Overlap(graph.out(), source, graph.in(), target); common.next(); ) {
            routes.add(term.applyAsDouble(common.shared()), source, common.shared(), target);
        }
        return routes;
    }

    static ShortRoutes ofThreeSteps(ThreeHopScorer scorer, int source, int target, int most, Job job) {
        Graph graph = scorer.graph();
        ShortRoutes routes = new ShortRoutes(most, job);
        Adjacency out = graph.out();
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            job.check();
            int first = out.target(entry);
            for (Overlap common = new Overlap(out, first, graph.in(), target); first != target && common.next(); ) {
                int second = common.shared();
                if (second != source) {
                    double term = scorer.through(first, out.weight(entry))
                            * out.weight(common.leftEntry())
                            * scorer.through(second, graph.in().weight(common.rightEntry()));
                    routes.add(scorer.atTarget(target, term), source, first, second, target);
                }
            }
        }
        return routes;
    }

    private void add(double term, int... nodes) {
        sum += term;
        if (!byFirstStep.containsKey(nodes[1])) {
            job.reserve(BYTES_PER_REASON);
        }
        byFirstStep.addTo(nodes[1], term);
        if (++count <= most) {
            job.reserve(BYTES_PER_ROUTE);
            strongest.add(new Route(IntList.of(nodes), -term));
        } else if (-term < strongest.last().cost()) {
            strongest.pollLast();
            strongest.add(new Route(IntList.of(nodes), -term));
        }
    }

    List<Route> strongest() {
        return List.copyOf(strongest);
    }

    List<Reason> because() {
        return Reason.of(byFirstStep);
    }

    long count() {
        return count;
    }

    /** Of all the terms. */
    double sum() {
        return sum;
    }
}
