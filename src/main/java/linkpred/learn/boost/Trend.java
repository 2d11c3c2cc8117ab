package linkpred.learn.boost;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import linkpred.run.Job;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * A logistic regression on squashed features, one {@link Term} for each column. Trees start from it: it takes in a few
 * numbers what they would need hundreds of steps for, and orders the rows that they would tie.
 */
public record Trend(double bias, List<Term> terms) implements Additive {
    private static final int MOST_ROWS = 1 << 16;
    private static final int ROWS_PER_TASK = 4096;
    private static final int MOST_STEPS = 30;
    private static final int MOST_HALVINGS = 20;
    /** A step that gains less log-likelihood than this is the last. */
    private static final double ENOUGH = 1;

    private static final double RIDGE = 10;
    private static final double BIAS_RIDGE = 1e-3;

    /** Newton's method on evenly spread rows, halving each step until it lowers the loss. */
    public static Trend fit(Examples examples, Job job) {
        List<Term> units = Arrays.stream(examples.columns()).map(Term::over).toList();
        try (Job step = job.step("Fitting the trend")) {
            double[] weights = new Fit(examples, units, step).weights();
            return new Trend(
                    weights[units.size()],
                    IntStream.range(0, units.size())
                            .mapToObj(feature -> units.get(feature).weighing(weights[feature]))
                            .toList());
        }
    }

    @Override
    public void addTo(double[] logOdds, float[][] columns, int from, int to) {
        for (int row = from; row < to; row++) {
            logOdds[row] += bias;
        }
        for (int feature = 0; feature < terms.size(); feature++) {
            Term term = terms.get(feature);
            float[] column = columns[feature];
            for (int row = from; row < to; row++) {
                logOdds[row] += term.of(column[row]);
            }
        }
    }

    @Override
    public double explain(float[][] columns, int row, double[] shares) {
        for (int feature = 0; feature < terms.size(); feature++) {
            shares[feature] += terms.get(feature).of(columns[feature][row]);
        }
        return bias;
    }

    private static final class Fit {
        private final int width;
        /** Each row's terms, and then a 1 for the bias. */
        private final double[][] inputs;

        private final Examples sample;
        private final double[] logOdds;
        private final Job job;

        Fit(Examples examples, List<Term> units, Job job) {
            this.job = job;
            width = units.size() + 1;
            int size = Math.min(MOST_ROWS, examples.size());
            job.reserve((long) size * (width + 4) * Double.BYTES);
            inputs = new double[size][width];
            sample = new Examples(new float[0][], new boolean[size], new double[size]);
            logOdds = job.doubles(size);
            for (int i = 0; i < size; i++) {
                int row = (int) ((long) i * examples.size() / size);
                sample.labels()[i] = examples.labels()[row];
                sample.offsets()[i] = examples.offsets()[row];
                for (int feature = 0; feature < units.size(); feature++) {
                    inputs[i][feature] = units.get(feature).of(examples.columns()[feature][row]);
                }
                inputs[i][width - 1] = 1;
            }
        }

        double[] weights() {
            double[] weights = new double[width];
            weights[width - 1] = -Arrays.stream(sample.offsets()).average().orElse(0);
            double loss = loss(weights);
            for (int step = 0; step < MOST_STEPS; step++) {
                double[] direction = direction(weights);
                double[] tried = new double[width];
                double lower = Double.POSITIVE_INFINITY;
                for (int halvings = 0; halvings < MOST_HALVINGS && !(lower < loss); halvings++) {
                    for (int i = 0; i < width; i++) {
                        tried[i] = weights[i] - Math.scalb(direction[i], -halvings);
                    }
                    lower = loss(tried);
                }
                if (!(lower < loss - ENOUGH)) {
                    return lower < loss ? tried : weights;
                }
                weights = tried;
                loss = lower;
            }
            return weights;
        }

        private double ridge(int input) {
            return input == width - 1 ? BIAS_RIDGE : RIDGE;
        }

        /** Leaves each row's log-odds for {@link #direction}. */
        private double loss(double[] weights) {
            job.parallel(logOdds.length, ROWS_PER_TASK, () -> (from, to) -> {
                for (int row = from; row < to; row++) {
                    double sum = sample.offsets()[row];
                    for (int i = 0; i < width; i++) {
                        sum += weights[i] * inputs[row][i];
                    }
                    logOdds[row] = sum;
                }
            });
            double penalty = 0;
            for (int i = 0; i < width; i++) {
                penalty += ridge(i) * weights[i] * weights[i] / 2;
            }
            return penalty + sample.loss(logOdds);
        }

        private double[] direction(double[] weights) {
            double[][][] parts = new double[logOdds.length / ROWS_PER_TASK + 1][width + 1][width];
            job.parallel(
                    logOdds.length,
                    ROWS_PER_TASK,
                    () -> (from, to) -> addDerivatives(from, to, parts[from / ROWS_PER_TASK]));
            DMatrixRMaj hessian = new DMatrixRMaj(width, width);
            DMatrixRMaj gradient = new DMatrixRMaj(width, 1);
            for (int i = 0; i < width; i++) {
                hessian.set(i, i, ridge(i));
                gradient.set(i, ridge(i) * weights[i]);
                for (double[][] part : parts) {
                    gradient.add(i, 0, part[width][i]);
                    for (int j = 0; j < width; j++) {
                        hessian.add(i, j, part[Math.max(i, j)][Math.min(i, j)]);
                    }
                }
            }
            DMatrixRMaj direction = new DMatrixRMaj(width, 1);
            CommonOps_DDRM.solve(hessian, gradient, direction);
            return direction.getData();
        }

        /** Sums the lower half of the hessian, and in a last row the gradient. */
        private void addDerivatives(int from, int to, double[][] sums) {
            for (int row = from; row < to; row++) {
                double probability = Examples.probability(logOdds[row]);
                double[] input = inputs[row];
                for (int i = 0; i < width; i++) {
                    addMultiple(sums[i], probability * (1 - probability) * input[i], input, i + 1);
                }
                addMultiple(sums[width], sample.labels()[row] ? probability - 1 : probability, input, width);
            }
        }

        private static void addMultiple(double[] sums, double factor, double[] values, int count) {
            for (int i = 0; i < count; i++) {
                sums[i] += factor * values[i];
            }
        }
    }
}
