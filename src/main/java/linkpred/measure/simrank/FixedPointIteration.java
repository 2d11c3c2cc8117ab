package linkpred.measure.simrank;

import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.linalg.SparseRows;
import linkpred.run.Job;
import linkpred.score.Rounding;

/**
 * Iterates S ← c P S Pᵀ, with ones on the diagonal, for all pairs. A row first averages its predecessors' rows, the
 * partial sums of Lizorkin et al. ("Accuracy estimate and optimization techniques for SimRank computation", 2008), so a
 * round costs n × m, and only half of the symmetric result is computed. Without direction the iteration's eigenvalues
 * are real and within ±c, and Chebyshev acceleration needs a third of the rounds. It ends when the last change proves
 * the error small.
 */
final class FixedPointIteration {
    static final String ADVICE = "Lower `decay`";

    private static final double ERROR = 1e-7;
    private static final int ROWS_PER_TASK = 32;

    private final Adjacency in;
    private final int size;
    private final double decay;
    private final boolean accelerated;

    /** @param in each node's predecessors */
    FixedPointIteration(Adjacency in, boolean directed, double decay) {
        this.in = in;
        this.size = in.nodeCount();
        this.decay = decay;
        this.accelerated = !directed;
    }

    private double expectedRounds() {
        double rate = accelerated ? decay / (1 + Math.sqrt(1 - decay * decay)) : decay;
        return Math.ceil(Math.log(ERROR * (1 - decay)) / Math.log(rate));
    }

    double cost() {
        return expectedRounds() * size * (in.entryCount() + 4.0 * size);
    }

    /** The rounded scores, with zeros on the diagonal. The job holds them. */
    double[][] solve(Job job) {
        long bytes = (long) Double.BYTES * size * size;
        try (Job step = job.step("Computing SimRank")) {
            step.requireWithinReach(cost(), ADVICE);
            job.reserve(bytes);
            step.reserve(bytes);
            double[][] current = identity();
            double[][] other = identity();
            double omega = 1;
            double change = 1;
            for (int round = 0; change > ERROR * (1 - decay); round++) {
                step.progress(round, expectedRounds());
                // The plain iteration cannot stall on rounding errors: it rises or falls steadily.
                omega = accelerated && round > 0 && round < 2 * expectedRounds()
                        ? 1 / (1 - decay * decay * (round == 1 ? 2 : omega) / 4)
                        : 1;
                change = iterate(current, other, omega, step);
                double[][] last = current;
                current = other;
                other = last;
            }
            // From the last matrix whose error is known, a plain round gives twins the very same scores.
            iterate(other, current, 1, step);
            round(current);
            return current;
        }
    }

    private double[][] identity() {
        double[][] matrix = new double[size][size];
        for (int node = 0; node < size; node++) {
            matrix[node][node] = 1;
        }
        return matrix;
    }

    /**
     * Moves each entry of {@code previous} towards the iterate of {@code current}, {@code omega} times the way.
     *
     * @return the largest difference between {@code current} and its iterate
     */
    private double iterate(double[][] current, double[][] previous, double omega, Job job) {
        double[] changes = new double[size];
        job.parallel(size, ROWS_PER_TASK, () -> {
            double[] mean = new double[size];
            return (from, to) -> {
                for (int u = from; u < to; u++) {
                    averagePredecessors(u, current, mean);
                    changes[u] = iterateRow(u, mean, current[u], previous[u], omega);
                }
            };
        });
        job.parallel(size, ROWS_PER_TASK, () -> (from, to) -> {
            for (int v = from + 1; v < size; v++) {
                for (int u = from; u < Math.min(to, v); u++) {
                    previous[u][v] = previous[v][u];
                }
            }
        });
        return Arrays.stream(changes).max().orElse(0);
    }

    private void averagePredecessors(int node, double[][] matrix, double[] mean) {
        Arrays.fill(mean, 0);
        for (int entry = in.begin(node); entry < in.end(node); entry++) {
            double probability = in.weight(entry) / in.strength(node);
            double[] row = matrix[in.target(entry)];
            for (int i = 0; i < mean.length; i++) {
                mean[i] += probability * row[i];
            }
        }
    }

    private double iterateRow(int u, double[] mean, double[] current, double[] previous, double omega) {
        double change = 0;
        for (int v = 0; v < u; v++) {
            double sum = SparseRows.rowTimes(in, v, mean);
            double next = sum == 0 ? 0 : decay * (sum / in.strength(v));
            double difference = Math.abs(next - current[v]);
            change = difference > change ? difference : change;
            previous[v] = omega * next + (1 - omega) * previous[v];
        }
        return change;
    }

    private void round(double[][] matrix) {
        for (int u = 0; u < size; u++) {
            double[] row = matrix[u];
            Arrays.setAll(row, v -> Rounding.toDigits(Math.max(0, row[v]), Rounding.ITERATIVE_DIGITS));
            row[u] = 0;
        }
    }
}
