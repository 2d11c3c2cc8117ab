package linkpred.linalg.laplacian;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.function.Supplier;
import linkpred.graph.Graph;
import linkpred.linalg.laplacian.Laplacian.Range;
import linkpred.run.Job;
import linkpred.run.ScratchPool;
import org.jspecify.annotations.Nullable;

/**
 * One thread's solver for a {@link Laplacian}, by positions: conjugate gradients (Hestenes and Stiefel, 1952) with the
 * approximate Cholesky factor as preconditioner, or substitution alone where the factor is exact. An energy is found in
 * half the iterations of the potentials, as its error is the square of theirs. An array that it returns is valid,
 * within the component, until its next solve.
 */
public final class LaplacianSolver {
    /** The error of a full solve, as a share of the energy. */
    public static final double ACCURACY = 1e-12;

    /** The preconditioner misjudges the remaining energy by less than this factor. */
    static final double SAFETY = 8;

    private static final double CORRECTION_ACCURACY = 1e-9;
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
    private final Supplier<RuntimeException> illConditioned;
    private final Job job;
    private final double[] potentials;
    private final double[] residual;
    private final double[] direction;
    private final double[] scratch;
    private final @Nullable JacobiPhase jacobi;

    /** @param illConditioned gives what to throw if a solve does not converge */
    public LaplacianSolver(Graph graph, Laplacian laplacian, Supplier<RuntimeException> illConditioned, Job job) {
        this.illConditioned = illConditioned;
        jacobi = laplacian.isExact() ? null : new JacobiPhase(graph, laplacian, job);
        this.laplacian = laplacian;
        this.job = job;
        potentials = ScratchPool.zeros(laplacian.size(), job);
        residual = ScratchPool.zeros(laplacian.size(), job);
        direction = ScratchPool.zeros(laplacian.isExact() ? 0 : laplacian.size(), job);
        scratch = ScratchPool.zeros(laplacian.isExact() ? 0 : laplacian.size(), job);
    }

    /** The effective resistance between two nodes of one component. */
    public double resistance(int first, int second, Goal goal) {
        Range range = laplacian.componentOf(first);
        Arrays.fill(residual, range.from(), range.to(), 0);
        residual[first] = 1;
        residual[second] = -1;
        return solve(range, goal, false);
    }

    /**
     * The energy of a unit current from this node to all others, in proportion to their strengths. It is approached from
     * below, and given up as soon as it is {@code tooHigh}.
     */
    double greensDiagonal(int position, DoublePredicate tooHigh) {
        return solve(drainFrom(position), (energy, error) -> error < ACCURACY * energy || tooHigh.test(energy), false);
    }

    /** The potentials of that current. */
    double[] greensRow(int position) {
        solve(drainFrom(position), IN_FULL, true);
        return potentials;
    }

    /** The potentials of a unit current from this node to its ground. */
    double[] toGround(int position) {
        Range range = laplacian.componentOf(position);
        Arrays.fill(residual, range.from(), range.to(), 0);
        residual[position] = 1;
        solve(range, IN_FULL, true);
        return potentials;
    }

    private Range drainFrom(int source) {
        Range range = laplacian.componentOf(source);
        for (int position = range.from(); position < range.to(); position++) {
            residual[position] = -laplacian.strength(position) / range.volume();
        }
        residual[source] += 1;
        return range;
    }

    /**
     * Finds the potentials when each node feeds in its strength and a sink, at 0, drains it all. Iterative refinement
     * goes on until they stand still, so that small ones keep their digits beside ones that are far larger.
     */
    public void solveWithSink(int sink, double[] solution) {
        Range range = laplacian.componentOf(sink);
        Arrays.fill(solution, range.from(), range.to(), 0);
        for (int round = 0; round < MOST_CORRECTIONS; round++) {
            laplacian.multiply(solution, residual, range);
            double fed = 0;
            for (int position = range.from(); position < range.to(); position++) {
                residual[position] = position == sink ? 0 : laplacian.strength(position) - residual[position];
                fed += residual[position];
            }
            residual[sink] = -fed;
            solve(range, (energy, error) -> error < CORRECTION_ACCURACY * energy, true);
            boolean still = true;
            for (int position = range.from(); position < range.to(); position++) {
                double correction = potentials[position] - potentials[sink];
                solution[position] += correction;
                still &= Math.abs(correction) <= LAST_CORRECTION * solution[position];
            }
            if (still) {
                return;
            }
        }
        throw illConditioned.get();
    }

    /** Solves for the right-hand side in the residual, and returns its energy. */
    private double solve(Range range, Goal goal, boolean needsPotentials) {
        job.check();
        int from = range.from();
        int to = range.to();
        if (laplacian.isExact()) {
            System.arraycopy(residual, from, potentials, from, to - from);
            double energy = laplacian.factor.solveForward(potentials, from, to);
            if (needsPotentials) {
                laplacian.factor.solveBackward(potentials, from, to);
            }
            return energy;
        }
        Arrays.fill(potentials, from, to, 0);
        Arrays.fill(direction, from, to, 0);
        double energy = jacobi == null ? 0 : jacobi.run(range, goal, residual, needsPotentials ? potentials : null);
        double previousRho = 1;
        for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
            job.check();
            System.arraycopy(residual, from, scratch, from, to - from);
            double rho = laplacian.factor.solveForward(scratch, from, to);
            if (rho == 0 || goal.isMet(energy, SAFETY * rho)) {
                return energy;
            }
            laplacian.factor.solveBackward(scratch, from, to);
            double beta = rho / previousRho;
            for (int position = from; position < to; position++) {
                direction[position] = scratch[position] + beta * direction[position];
            }
            double stepLength = rho / laplacian.multiply(direction, scratch, range);
            for (int position = from; position < to; position++) {
                residual[position] -= stepLength * scratch[position];
            }
            for (int position = from; needsPotentials && position < to; position++) {
                potentials[position] += stepLength * direction[position];
            }
            energy += stepLength * rho;
            previousRho = rho;
        }
        throw illConditioned.get();
    }
}
