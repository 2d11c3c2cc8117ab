package linkpred.measure.walk;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntPredicate;
import linkpred.graph.Graph;
import linkpred.linalg.Ball;
import linkpred.linalg.DiffusionSolver;
import linkpred.linalg.SparseRows;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Rounding;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;
import linkpred.score.TrialFloors;
import linkpred.score.TwinBounds;

/**
 * Upper bounds of rooted PageRank, by target. After a reverse push, against the arrows, no score is short by more than
 * the largest residual (Andersen et al., "Local computation of PageRank contributions", 2007), so a few local pushes
 * bound all of a target's scores. Each target is pushed roughly for its place in the order, and then as far as the
 * floor demands. Few are left to solve.
 */
final class ReversePushBounds implements ScoreBounds {
    /** A target's bound is at most this far above its best score. */
    private static final double BOUND_ERROR = 1 / 64.0;
    /** The errors, as shares of the floor, at which a row is tested before it is solved. */
    private static final double[] TEST_ERRORS = {0.8, 0.5, 0.25};

    private static final int TARGETS_PER_TASK = 256;

    private final RandomWalkWithRestart walk;
    private final Rounding rounding;
    private final Graph graph;
    private final double[] bounds;
    private final double[] floors;

    ReversePushBounds(Scorer scorer, RandomWalkWithRestart walk, Rounding rounding, Job job) {
        this.walk = walk;
        this.rounding = rounding;
        graph = scorer.graph();
        bounds = job.doubles(graph.nodeCount());
        try (Job step = job.step("Bounding scores")) {
            double[] lowerBounds = step.doubles(bounds.length);
            step.parallel(bounds.length, TARGETS_PER_TASK, () -> {
                Probe probe = new Probe(step);
                return (from, to) -> {
                    step.progress(from, bounds.length);
                    for (int target = from; target < to; target++) {
                        int end = target;
                        probe.push.start(target);
                        bounds[target] = probe.bound(
                                target, BOUND_ERROR, source -> source != end && !graph.isExcluded(source, end));
                        lowerBounds[target] = probe.best;
                    }
                };
            });
            floors = TrialFloors.from(lowerBounds, scorer.noEvidence(), step);
        }
        TwinBounds.tighten(bounds, scorer, this::solver, job);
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
    public double[] trialFloors() {
        return floors;
    }

    @Override
    public double rowCost(Scorer scorer, int target, double floor) {
        return Math.min(scorer.rowCost(target), localCost(target, floor));
    }

    private double localCost(int target, double floor) {
        return SparseRows.cost(graph.in(), target) / (Math.max(0, floor) * (1 - walk.damping()));
    }

    private Kernel solver(Job job) {
        return new RefiningKernel(new DiffusionSolver(walk.backward(), job), rounding, graph.nodeCount(), job);
    }

    @Override
    public Kernel kernel(Scorer scorer, Job job) {
        Probe probe = new Probe(job);
        return new FilteredKernel(
                row -> localCost(row.source(), row.floor()) <= Ball.sweepCost(graph.in()) && probe.rulesOut(row),
                solver(job));
    }

    /** One thread's rough pushes. */
    private final class Probe {
        private final DiffusionSolver push;
        private final IntList sources = new IntArrayList();
        /** What a wanted source is sure to score. */
        private double best;

        Probe(Job job) {
            push = new DiffusionSolver(walk.backward(), job);
            job.reserveArray(2L * graph.nodeCount(), Integer.BYTES);
        }

        boolean rulesOut(Collector row) {
            push.start(row.source());
            for (double share : TEST_ERRORS) {
                if (bound(row.source(), share * row.floor(), row::wants) < row.floor()) {
                    return true;
                }
                if (best >= row.floor()) {
                    break;
                }
            }
            return false;
        }

        /** Pushes on, down to this error, and returns the most that a wanted source can score. */
        double bound(int target, double error, IntPredicate wanted) {
            push.pushDownTo(error / walk.strength(target));
            best = 0;
            push.listAtLeast(Double.MIN_VALUE, sources);
            for (int i = sources.size() - 1; i >= 0; i--) {
                double estimate = push.estimate(sources.getInt(i));
                best = estimate > best && wanted.test(sources.getInt(i)) ? estimate : best;
            }
            return rounding.round(Rounding.SLACK * (best + push.largestError()));
        }
    }
}
