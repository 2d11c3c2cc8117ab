package linkpred.measure.hitting;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import linkpred.graph.Adjacency;
import linkpred.run.BadInput;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * The expected steps h = 1 + Ph of a walk that is sure to end. A small chain is eliminated as by Grassmann, Taksar and
 * Heyman (1985), which never subtracts. A large one is solved by BiCGSTAB (van der Vorst, 1992) with a Gauss-Seidel sweep,
 * until the equation holds within δ at every node: then every h is within a relative δ.
 */
final class AbsorbingChain {
    /** The number of the node at which the walk ends. */
    static final int END = -1;

    private static final int SMALL = 100;
    private static final int LARGEST_DENSE = 3000;
    private static final double ACCURACY = 1e-13;
    private static final double SHRINKING_PER_ROUND = 1e-5;
    private static final int MOST_ROUNDS = 12;
    private static final int LEAST_ITERATIONS = 200;
    /** Corrections that add up to more than this many times the result have cancelled its digits. */
    private static final double MOST_CANCELLING = 1e3;

    private final int size;
    private final int[] begins;
    private final int[] next;
    private final double[] chances;
    private final double[] ending;
    private final Job job;

    /** The nodes should come after most of their successors, each of which has a number among them or is the end. */
    AbsorbingChain(Adjacency links, int[] nodes, IntUnaryOperator numberOf, Job job) {
        this.job = job;
        size = nodes.length;
        begins = job.ints(size + 1L);
        next = job.ints(Arrays.stream(nodes).mapToLong(links::degree).sum());
        chances = job.doubles(next.length);
        ending = job.doubles(size);
        int count = 0;
        for (int i = 0; i < size; i++) {
            for (int entry = links.begin(nodes[i]); entry < links.end(nodes[i]); entry++) {
                double chance = links.weight(entry) / links.strength(nodes[i]);
                int number = numberOf.applyAsInt(links.target(entry));
                if (number == END) {
                    ending[i] = chance;
                } else {
                    next[count] = number;
                    chances[count++] = chance;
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
                rows[i][next[entry]] = chances[entry];
            }
        }
        double[] leaving = job.doubles(size);
        for (int gone = size - 1; gone >= 0; gone--) {
            job.check();
            double[] own = rows[gone];
            leaving[gone] = ending[gone] + Arrays.stream(own, 0, gone).sum();
            for (int i = 0; i < gone; i++) {
                if (rows[i][gone] > 0) {
                    double via = rows[i][gone] / leaving[gone];
                    addTimes(rows[i], via, own, gone);
                    ending[i] += via * ending[gone];
                    steps[i] += via * steps[gone];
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
        double[] spent = job.doubles(size);
        double[] residual = job.doubles(size);
        double[] product = job.doubles(size);
        Arrays.fill(residual, 1);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            try (Job step = job.step()) {
                double[] correction = solveRoughly(residual, step);
                times(correction, product);
                addTimes(residual, -1, product, size);
                addTimes(steps, 1, correction, size);
                Arrays.setAll(spent, i -> spent[i] + Math.abs(correction[i]));
            }
            if (largest(residual) <= ACCURACY) {
                Arrays.setAll(spent, i -> spent[i] / steps[i]);
                return largest(spent) <= MOST_CANCELLING ? steps : null;
            }
        }
        return null;
    }

    private double[] solveRoughly(double[] given, Job step) {
        double[] solution = step.doubles(size);
        double[] residual = step.doubles(size);
        double[] direction = step.doubles(size);
        double[] swept = step.doubles(size);
        double[] first = step.doubles(size);
        double[] second = step.doubles(size);
        double[] shadow = step.doubles(size);
        addTimes(residual, 1, given, size);
        addTimes(direction, 1, given, size);
        // The residual itself would be orthogonal to the next one on regular graphs, which stops the method.
        Arrays.setAll(shadow, i -> given[i] * (2 + StrictMath.sin(i)));
        double goal = Math.max(ACCURACY / 2, SHRINKING_PER_ROUND * largest(given));
        double overlap = dot(shadow, residual, size);
        for (int iteration = 0; iteration < LEAST_ITERATIONS + size && largest(residual) > goal; iteration++) {
            step.check();
            times(sweep(direction, swept), first);
            double length = overlap / dot(shadow, first, size);
            if (!Double.isFinite(length)) {
                break;
            }
            addTimes(solution, length, swept, size);
            addTimes(residual, -length, first, size);
            times(sweep(residual, swept), second);
            double smoothing = dot(second, residual, size) / dot(second, second, size);
            if (!Double.isFinite(smoothing)) {
                break;
            }
            addTimes(solution, smoothing, swept, size);
            addTimes(residual, -smoothing, second, size);
            double before = overlap;
            overlap = dot(shadow, residual, size);
            double kept = overlap / before * length / smoothing;
            Arrays.setAll(direction, i -> residual[i] + kept * (direction[i] - smoothing * first[i]));
        }
        return solution;
    }

    /** Solves for the steps to earlier nodes alone. */
    private double[] sweep(double[] given, double[] result) {
        Arrays.fill(result, 0);
        for (int i = 0; i < size; i++) {
            double sum = given[i];
            for (int entry = begins[i]; entry < begins[i + 1]; entry++) {
                sum += chances[entry] * result[next[entry]];
            }
            result[i] = sum;
        }
        return result;
    }

    /** (I − P) times the values, from their differences, which stay accurate where the walk rarely ends. */
    private void times(double[] values, double[] result) {
        for (int i = 0; i < size; i++) {
            double sum = ending[i] * values[i];
            for (int entry = begins[i]; entry < begins[i + 1]; entry++) {
                sum += chances[entry] * (values[i] - values[next[entry]]);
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

    private static double largest(double[] values) {
        double largest = 0;
        for (double value : values) {
            largest = Math.max(largest, Math.abs(value));
        }
        return largest;
    }
}
