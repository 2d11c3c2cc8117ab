package linkpred.measure.hitting;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import linkpred.graph.Adjacency;
import linkpred.run.BadInput;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * The expected steps to absorption of a Markov chain, h = 1 + Ph. A small chain is eliminated as by Grassmann, Taksar
 * and Heyman (1985), which never subtracts. A large one is solved by BiCGSTAB (van der Vorst, 1992) with a Gauss–Seidel
 * preconditioner and iterative refinement, until the residual is within δ at every state: then every h is within a
 * relative δ.
 */
final class AbsorbingChain {
    /** The number of the absorbing state. */
    static final int ABSORBING = -1;

    private static final int SMALL = 100;
    private static final int LARGEST_DENSE = 3000;
    private static final double ACCURACY = 1e-13;
    private static final double REDUCTION_PER_ROUND = 1e-5;
    private static final int MOST_ROUNDS = 12;
    private static final int LEAST_ITERATIONS = 200;
    /** Corrections that add up to more than this many times the result have cancelled its digits. */
    private static final double MOST_CANCELLING = 1e3;

    private final int size;
    private final int[] begins;
    private final int[] next;
    private final double[] probabilities;
    private final double[] absorption;
    private final Job job;

    /** The nodes should come after most of their successors, each of which has a number among them or is absorbing. */
    AbsorbingChain(Adjacency links, int[] nodes, IntUnaryOperator numberOf, Job job) {
        this.job = job;
        size = nodes.length;
        begins = job.ints(size + 1L);
        next = job.ints(Arrays.stream(nodes).mapToLong(links::degree).sum());
        probabilities = job.doubles(next.length);
        absorption = job.doubles(size);
        int count = 0;
        for (int i = 0; i < size; i++) {
            for (int entry = links.begin(nodes[i]); entry < links.end(nodes[i]); entry++) {
                double probability = links.weight(entry) / links.strength(nodes[i]);
                int number = numberOf.applyAsInt(links.target(entry));
                if (number == ABSORBING) {
                    absorption[i] = probability;
                } else {
                    next[count] = number;
                    probabilities[count++] = probability;
                }
            }
            begins[i + 1] = count;
        }
    }

    double[] steps() {
        double[] steps = size <= SMALL ? null : iterate();
        if (steps == null && size > LARGEST_DENSE) {
            throw new BadInput(
                    "With `maxLength: Infinity` the walk's expected steps cannot be found to `tolerance`, as it"
                            + " mixes too slowly among " + size + " nodes. Set a finite `maxLength`.");
        }
        return steps == null ? eliminate() : steps;
    }

    private double[] eliminate() {
        job.reserve((long) size * size * Double.BYTES);
        double[][] rows = new double[size][size];
        double[] steps = job.doubles(size);
        Arrays.fill(steps, 1);
        for (int i = 0; i < size; i++) {
            for (int entry = begins[i]; entry < begins[i + 1]; entry++) {
                rows[i][next[entry]] = probabilities[entry];
            }
        }
        double[] leaving = job.doubles(size);
        for (int pivot = size - 1; pivot >= 0; pivot--) {
            job.check();
            double[] own = rows[pivot];
            leaving[pivot] = absorption[pivot] + Arrays.stream(own, 0, pivot).sum();
            for (int i = 0; i < pivot; i++) {
                if (rows[i][pivot] > 0) {
                    double via = rows[i][pivot] / leaving[pivot];
                    addTimes(rows[i], via, own, pivot);
                    absorption[i] += via * absorption[pivot];
                    steps[i] += via * steps[pivot];
                }
            }
        }
        for (int i = 0; i < size; i++) {
            steps[i] = (steps[i] + dot(rows[i], steps, i)) / leaving[i];
            // A chance that has underflowed leaves a time beyond the largest number.
            steps[i] = Double.isNaN(steps[i]) ? Double.POSITIVE_INFINITY : steps[i];
        }
        return steps;
    }

    /** Null if it does not converge. */
    private double @Nullable [] iterate() {
        double[] steps = job.doubles(size);
        double[] magnitudes = job.doubles(size);
        double[] residual = job.doubles(size);
        double[] product = job.doubles(size);
        Arrays.fill(residual, 1);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            try (Job step = job.step()) {
                double[] correction = biCgStab(residual, step);
                multiply(correction, product);
                addTimes(residual, -1, product, size);
                addTimes(steps, 1, correction, size);
                Arrays.setAll(magnitudes, i -> magnitudes[i] + Math.abs(correction[i]));
            }
            if (maxNorm(residual) <= ACCURACY) {
                Arrays.setAll(magnitudes, i -> magnitudes[i] / steps[i]);
                return maxNorm(magnitudes) <= MOST_CANCELLING ? steps : null;
            }
        }
        return null;
    }

    private double[] biCgStab(double[] rightHandSide, Job step) {
        double[] solution = step.doubles(size);
        double[] residual = step.doubles(size);
        double[] direction = step.doubles(size);
        double[] preconditioned = step.doubles(size);
        double[] v = step.doubles(size);
        double[] t = step.doubles(size);
        double[] shadow = step.doubles(size);
        addTimes(residual, 1, rightHandSide, size);
        addTimes(direction, 1, rightHandSide, size);
        // As the shadow, the residual itself would be orthogonal to the next one on regular graphs: a breakdown.
        Arrays.setAll(shadow, i -> rightHandSide[i] * (2 + StrictMath.sin(i)));
        double goal = Math.max(ACCURACY / 2, REDUCTION_PER_ROUND * maxNorm(rightHandSide));
        double rho = dot(shadow, residual, size);
        for (int iteration = 0; iteration < LEAST_ITERATIONS + size && maxNorm(residual) > goal; iteration++) {
            step.check();
            multiply(precondition(direction, preconditioned), v);
            double length = rho / dot(shadow, v, size);
            if (!Double.isFinite(length)) {
                break;
            }
            addTimes(solution, length, preconditioned, size);
            addTimes(residual, -length, v, size);
            multiply(precondition(residual, preconditioned), t);
            double omega = dot(t, residual, size) / dot(t, t, size);
            if (!Double.isFinite(omega)) {
                break;
            }
            addTimes(solution, omega, preconditioned, size);
            addTimes(residual, -omega, t, size);
            double previousRho = rho;
            rho = dot(shadow, residual, size);
            double beta = rho / previousRho * length / omega;
            Arrays.setAll(direction, i -> residual[i] + beta * (direction[i] - omega * v[i]));
        }
        return solution;
    }

    /** The preconditioner: a Gauss–Seidel sweep, which solves the lower triangle. */
    private double[] precondition(double[] rightHandSide, double[] result) {
        Arrays.fill(result, 0);
        for (int i = 0; i < size; i++) {
            double sum = rightHandSide[i];
            for (int entry = begins[i]; entry < begins[i + 1]; entry++) {
                sum += probabilities[entry] * result[next[entry]];
            }
            result[i] = sum;
        }
        return result;
    }

    /** (I − P) times the values, from their differences, which stay accurate where absorption is rare. */
    private void multiply(double[] values, double[] result) {
        for (int i = 0; i < size; i++) {
            double sum = absorption[i] * values[i];
            for (int entry = begins[i]; entry < begins[i + 1]; entry++) {
                sum += probabilities[entry] * (values[i] - values[next[entry]]);
            }
            result[i] = sum;
        }
    }

    private static void addTimes(double[] sums, double factor, double[] values, int length) {
        for (int i = 0; i < length; i++) {
            sums[i] += factor * values[i];
        }
    }

    private static double dot(double[] a, double[] b, int length) {
        double sum = 0;
        for (int i = 0; i < length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    private static double maxNorm(double[] values) {
        double maxNorm = 0;
        for (double value : values) {
            maxNorm = Math.max(maxNorm, Math.abs(value));
        }
        return maxNorm;
    }
}
