package linkpred.measure.laplacian;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import linkpred.graph.Graph;
import linkpred.measure.laplacian.Laplacian.Range;
import linkpred.run.BadInput;
import linkpred.run.Job;
import linkpred.run.ScratchPool;
import org.jspecify.annotations.Nullable;

/**
 * One thread's solver for a {@link Laplacian}, by positions: conjugate gradients, preconditioned by the factor, or the
 * factor alone where it is exact. An energy is found in half the iterations of the potentials, as its error is the square
 * of theirs. An array that it returns is valid, within the component, until its next solve.
 */
public final class LaplacianSolver {
    /** The error of a full solve, as a share of the energy. */
    public static final double ACCURACY = 1e-12;

    /** A sampled factor misjudges the remaining energy by less than this factor. */
    static final double SAFETY = 8;

    private static final double ROUGH = 1e-9;
    private static final double LAST_CORRECTION = 1e-9;
    private static final int MOST_ITERATIONS = 2000;
    private static final int MOST_CORRECTIONS = 20;

    /** When an energy that is at most so much too low will do. */
    @FunctionalInterface
    public interface Goal {
        boolean isMet(double energy, double error);
    }

    private static final Goal IN_FULL = (energy, error) -> error < ACCURACY * ACCURACY * SAFETY * energy;

    private final Laplacian laplacian;
    private final Job job;
    private final double[] potentials;
    private final double[] currents;
    private final double[] direction;
    private final double[] scratch;
    private final @Nullable HeadStart headStart;

    public LaplacianSolver(Graph graph, Laplacian laplacian, Job job) {
        headStart = laplacian.isExact() ? null : new HeadStart(graph, laplacian, job);
        this.laplacian = laplacian;
        this.job = job;
        potentials = ScratchPool.zeros(laplacian.size(), job);
        currents = ScratchPool.zeros(laplacian.size(), job);
        direction = ScratchPool.zeros(laplacian.isExact() ? 0 : laplacian.size(), job);
        scratch = ScratchPool.zeros(laplacian.isExact() ? 0 : laplacian.size(), job);
    }

    /** The effective resistance between two nodes of one component. */
    public double resistance(int first, int second, Goal goal) {
        Range range = laplacian.around(first);
        Arrays.fill(currents, range.from(), range.to(), 0);
        currents[first] = 1;
        currents[second] = -1;
        return solve(range, goal, false);
    }

    /**
     * The energy of a unit current from this node to all others, in proportion to their strengths. It is approached from
     * below, and given up as soon as it is {@code tooHigh}.
     */
    double greenAt(int position, DoublePredicate tooHigh) {
        return solve(drainFrom(position), (energy, error) -> error < ACCURACY * energy || tooHigh.test(energy), false);
    }

    /** The potentials of that current. */
    double[] greenFrom(int position) {
        solve(drainFrom(position), IN_FULL, true);
        return potentials;
    }

    /** The potentials of a unit current from this node to its ground. */
    double[] toGround(int position) {
        Range range = laplacian.around(position);
        Arrays.fill(currents, range.from(), range.to(), 0);
        currents[position] = 1;
        solve(range, IN_FULL, true);
        return potentials;
    }

    private Range drainFrom(int source) {
        Range range = laplacian.around(source);
        for (int position = range.from(); position < range.to(); position++) {
            currents[position] = -laplacian.strength(position) / range.volume();
        }
        currents[source] += 1;
        return range;
    }

    /**
     * Puts the hitting times of a target into {@code steps}: the potentials when each node feeds in its strength. They are
     * corrected until they stand still, so that short times keep their digits beside ones that are far longer.
     */
    public void stepsTo(int target, double[] steps) {
        Range range = laplacian.around(target);
        Arrays.fill(steps, range.from(), range.to(), 0);
        for (int round = 0; round < MOST_CORRECTIONS; round++) {
            laplacian.times(steps, currents, range);
            double fed = 0;
            for (int position = range.from(); position < range.to(); position++) {
                currents[position] = position == target ? 0 : laplacian.strength(position) - currents[position];
                fed += currents[position];
            }
            currents[target] = -fed;
            solve(range, (energy, error) -> error < ROUGH * energy, true);
            boolean still = true;
            for (int position = range.from(); position < range.to(); position++) {
                double correction = potentials[position] - potentials[target];
                steps[position] += correction;
                still &= Math.abs(correction) <= LAST_CORRECTION * steps[position];
            }
            if (still) {
                return;
            }
        }
        throw tooStiff();
    }

    /** Uses up the currents, and returns their energy. */
    private double solve(Range range, Goal goal, boolean needsPotentials) {
        job.check();
        int from = range.from();
        int to = range.to();
        if (laplacian.isExact()) {
            System.arraycopy(currents, from, potentials, from, to - from);
            double energy = laplacian.factor.gather(potentials, from, to);
            if (needsPotentials) {
                laplacian.factor.spread(potentials, from, to);
            }
            return energy;
        }
        Arrays.fill(potentials, from, to, 0);
        Arrays.fill(direction, from, to, 0);
        double energy =
                headStart == null ? 0 : headStart.run(range, goal, currents, needsPotentials ? potentials : null);
        double before = 1;
        for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
            job.check();
            System.arraycopy(currents, from, scratch, from, to - from);
            double left = laplacian.factor.gather(scratch, from, to);
            if (left == 0 || goal.isMet(energy, SAFETY * left)) {
                return energy;
            }
            laplacian.factor.spread(scratch, from, to);
            double kept = left / before;
            for (int position = from; position < to; position++) {
                direction[position] = scratch[position] + kept * direction[position];
            }
            double length = left / laplacian.times(direction, scratch, range);
            for (int position = from; position < to; position++) {
                currents[position] -= length * scratch[position];
            }
            for (int position = from; needsPotentials && position < to; position++) {
                potentials[position] += length * direction[position];
            }
            energy += length * left;
            before = left;
        }
        throw tooStiff();
    }

    private static BadInput tooStiff() {
        return new BadInput(
                "The walk's expected steps cannot be found to `tolerance`, as the weights span too many orders"
                        + " of magnitude. Set `maxLength`, or bring the weights closer together.");
    }
}
