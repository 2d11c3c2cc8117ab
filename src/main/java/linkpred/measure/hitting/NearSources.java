package linkpred.measure.hitting;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.linalg.SparseVector;
import linkpred.linalg.laplacian.GreensFunction;
import linkpred.linalg.laplacian.Laplacian;
import linkpred.linalg.laplacian.Laplacian.Range;
import linkpred.linalg.laplacian.LaplacianSolver;
import linkpred.linalg.laplacian.LocalResistance;
import linkpred.run.Job;
import linkpred.score.Collector;

/**
 * Fills a row without a solve where the factor is exact, as on paths, grids and road maps, whose best times no bound
 * tells apart. A source's hitting time is above its neighbours' mean, so the sources within some time of a target are
 * connected to it, and a breadth-first search finds them all. Each time is vol (R(s, t) + G(t, t) − G(s, s)) / 2
 * (Tetali, "Random walks and the effective resistance of networks", 1991), with R from {@link LocalResistance}.
 */
final class NearSources {
    /** The search may cost this much more than half of the row that it would save. */
    private static final double LEAST_BUDGET = 1000;

    private final UndirectedTimes times;
    private final Laplacian laplacian;
    private final GreensFunction green;
    private final LocalResistance resistances;
    private final SparseVector seen;
    /** For each node that was seen, in order, the steps that it is scored by, infinite if it is too far, and their error. */
    private final DoubleArrayList steps = new DoubleArrayList();

    private final DoubleArrayList errors = new DoubleArrayList();

    NearSources(UndirectedTimes times, Job job) {
        this.times = times;
        laplacian = times.laplacian;
        green = times.greensFunction(job);
        resistances = green.localResistance(job);
        seen = SparseVector.borrow(laplacian.size(), job);
    }

    /**
     * Offers at least all nodes from which the row's own is hit within so many steps, or returns false if they are too many.
     *
     * @param solved gives a node's score where these sums have lost a digit
     */
    boolean fill(Collector row, double longest, IntToDoubleFunction solved) {
        if (longest == Double.POSITIVE_INFINITY || !search(row.source(), longest)) {
            return false;
        }
        for (int i = 1; i < seen.size(); i++) {
            double time = steps.getDouble(i);
            double error = errors.getDouble(i);
            int node = seen.node(i);
            if (row.admits(node, times.scoreOf(time - error)) && row.wants(node)) {
                row.offer(
                        node,
                        times.rounding.decides(time, error) ? times.scoreOf(time) : solved.applyAsDouble(node),
                        0);
            }
        }
        return true;
    }

    private boolean search(int target, double longest) {
        Adjacency links = times.graph.out();
        Range range = times.componentOf(target);
        int centre = laplacian.position(target);
        double atTarget = green.diagonalAtLeast(centre);
        double noise = 2 * atTarget + green.diagonalAtLeast(range.ground());
        double lastStep = resistances.steps() + LEAST_BUDGET + times.rowCost(target) / 2;
        seen.clear();
        seen.add(target, 1);
        steps.size(1);
        errors.size(1);
        for (int i = 0; i < seen.size(); i++) {
            if (resistances.steps() + seen.size() > lastStep) {
                return false;
            }
            int node = seen.node(i);
            if (i > 0) {
                double atNode = green.diagonalAtLeast(laplacian.position(node));
                double error = 2 * LaplacianSolver.ACCURACY * range.volume() * (atNode + noise);
                double most = 2 * (longest + error) / range.volume() + atNode - atTarget;
                double resistance = resistances.between(laplacian.position(node), centre, most);
                double time = range.volume() * (times.roundTrip ? resistance : (resistance + atTarget - atNode) / 2);
                steps.add(resistance > most ? Double.POSITIVE_INFINITY : time);
                errors.add(error);
                if (resistance > most) {
                    continue;
                }
            }

            for (int entry = links.begin(node); entry < links.end(node); entry++) {
                seen.add(links.target(entry), 1);
            }
        }
        return true;
    }
}
