package linkpred.measure.hitting;

import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.linalg.Scatter;
import linkpred.linalg.SparseVector;
import linkpred.linalg.laplacian.Laplacian.Range;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.PairValue;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;
import linkpred.score.TwinBounds;
import org.jspecify.annotations.Nullable;

/**
 * The shortest hitting times, by target, as one solve gives all the times to a target. Most targets need none. Take any
 * φ that is C at the target, and elsewhere at least 0 and at least the mean of its neighbours less 1: then H ≥ C − φ.
 * The least such φ is the odometer of a divisible sandpile (Levine and Peres, "Strong spherical asymptotics for
 * rotor-router aggregation and the divisible sandpile", 2009), which stabilises within a volume of about C times the
 * target's degree. So a local test shows that no source reaches the floor, but for those in {@link PendantComponents},
 * unless the target is a hub.
 */
final class SandpileBounds implements ScoreBounds {
    /** C begins at this multiple of the time to beat, and grows. A higher one costs more, and rules out closer sources. */
    private static final double FIRST_HEIGHT = 1.25;

    private static final double GROWTH = 4;
    private static final int MOST_HEIGHTS = 12;
    /** A node that topples keeps this share of what it may hold, or the pile would never come to rest. */
    private static final double KEPT = 0.875;

    private static final double STEPS_PER_GRAIN = 16;
    /** The test may cost this share of the solve that it would save. */
    private static final double TEST_SHARE = 1 / 16.0;

    private static final double LEAST_BUDGET = 200;

    /** For each neighbour of its target, {@link NearSources} takes about this many times the factor's width squared. */
    private static final double NEAR_STEPS = 16;

    private final UndirectedTimes times;
    private final Adjacency links;
    private final double[] bounds;

    SandpileBounds(UndirectedTimes times, Job job) {
        this.times = times;
        this.links = times.graph.out();
        bounds = job.doubles(links.nodeCount());
        // Anything from −1 up is a bound. These put first the targets where a walk is most often, to raise the floor
        // soon.
        Arrays.setAll(
                bounds,
                target -> links.degree(target) == 0
                        ? times.noEvidence()
                        : links.strength(target) / times.componentOf(target).volume() - 1);
        TwinBounds.tighten(bounds, times, step -> kernel(times, step), job);
    }

    @Override
    public boolean twinsTie() {
        return true;
    }

    @Override
    public double bound(int target) {
        return bounds[target];
    }

    @Override
    public double rowCost(Scorer scorer, int target, double floor) {
        return Math.min(times.columnCost(target), pileCost(target, Math.abs(floor)));
    }

    private double pileCost(int target, double height) {
        return STEPS_PER_GRAIN * height * links.degree(target);
    }

    @Override
    public Kernel kernel(Scorer scorer, Job job) {
        return new Columns(job);
    }

    private final class Columns implements Kernel {
        private final Job job;
        private final PairValue steps;
        /** Each node's φ, and the sum over its links of their weight times the φ at the other end. */
        private final SparseVector odometer;

        private final SparseVector received;
        private @Nullable NearSources near;
        private double budget;

        Columns(Job job) {
            this.job = job;
            steps = times.oneWay(job);
            odometer = SparseVector.borrow(links.nodeCount(), job);
            received = SparseVector.borrow(links.nodeCount(), job);
        }

        @Override
        public double score(int source, int target) {
            return times.scoreOf(steps.of(source, target));
        }

        @Override
        public void fill(Collector row) {
            PendantComponents pendants = new PendantComponents(links, row.source());
            if (rulesOutAllBut(pendants, row)) {
                pendants.steps().forEach((source, time) -> row.offer(source, times.scoreOf(time), 0));
                return;
            }
            if (times.laplacian.isExact()) {
                near = near == null ? new NearSources(times, job) : near;
                if (near.fill(row, times.longest(row), source -> solve(source, row.source(), pendants))) {
                    return;
                }
            }
            Range range = times.componentOf(row.source());
            for (int position = range.from(); position < range.to(); position++) {
                int source = times.laplacian.node(position);
                row.offer(source, score(source, row.source()), 0);
            }
        }

        /** Thousands of pendant sources can tie, and must not each cost a solve of the whole graph. */
        private double solve(int source, int target, PendantComponents pendants) {
            return pendants.solve(source, job) ? times.scoreOf(pendants.steps().get(source)) : score(source, target);
        }

        /** An exact factor has a quicker way than a pile that spreads far, above all on paths and trees. */
        private double budgetFor(int target) {
            double steps = TEST_SHARE * times.columnCost(target);
            double width = times.laplacian.factorWidth();
            return LEAST_BUDGET
                    + (times.laplacian.isExact()
                            ? Math.min(steps, NEAR_STEPS * links.degree(target) * width * width)
                            : steps);
        }

        private boolean rulesOutAllBut(PendantComponents pendants, Collector row) {
            double toBeat = times.longest(row);
            budget = budgetFor(row.source());

            if (toBeat == Double.POSITIVE_INFINITY
                    || (times.laplacian.isExact() && pileCost(row.source(), toBeat) > budget)) {
                return false;
            }
            odometer.clear();
            received.clear();
            double height = FIRST_HEIGHT * toBeat;
            for (int i = 0; i < MOST_HEIGHTS && budget > 0; i++, height *= GROWTH) {
                raise(row.source(), height - odometer.get(row.source()));
                if (stabilize(row.source()) && !hasSourceAbove(height - toBeat, pendants, row)) {
                    return true;
                }
            }
            return false;
        }

        /** False if the budget ran out first. */
        private boolean stabilize(int target) {
            for (boolean moved = true; moved; ) {
                job.check();
                moved = false;
                for (int i = 0; i < received.size(); i++) {
                    int node = received.node(i);
                    double excess = received.get(node) / links.strength(node) - odometer.get(node);
                    if (excess > 1 && node != target) {
                        raise(node, excess - KEPT);
                        moved = true;
                    }
                    if (--budget < 0) {
                        return false;
                    }
                }
            }
            return true;
        }

        private void raise(int node, double by) {
            odometer.add(node, by);
            Scatter.along(links, node, by, received);
            budget -= links.degree(node);
        }

        private boolean hasSourceAbove(double height, PendantComponents pendants, Collector row) {
            for (int i = 0; i < odometer.size(); i++) {
                int source = odometer.node(i);
                if (odometer.get(source) >= height && row.wants(source) && !pendants.solve(source, job)) {
                    return true;
                }
            }
            return false;
        }
    }
}
