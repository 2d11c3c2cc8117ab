package linkpred.learn.boost;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import linkpred.run.Job;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * A logistic regression on squashed features, one {@link Term} for each column. Trees start from it: it takes in a few
 * numbers what they would need hundreds of steps for, and orders the rows that they would tie.
 */
public record LogisticRegression(double bias, List<Term> terms) implements Additive {
    private static final int MOST_ROWS = 1 << 16;
    private static final int ROWS_PER_TASK = 4096;
    private static final int MOST_STEPS = 30;
    private static final int MOST_HALVINGS = 20;
    /** A step that gains less log-likelihood than this is the last. */
    private static final double ENOUGH = 1;

    private static final double BIAS_RIDGE = 1e-3;

    /**
     * Newton's method, halving each step until it lowers the loss. Of many rows it takes an even sample.
     *
     * @param emphasis how much each row counts, from 0 to 1
     * @param ridge the penalty on the square of a term's weight
     */
    public static LogisticRegression fit(Examples examples, IntToDoubleFunction emphasis, double ridge, Job job) {
        try (Job step = job.step("Fitting the trend")) {
            Term[] fitted = new Term[examples.columns().length];
            step.forEach(fitted.length, feature -> fitted[feature] = Term.over(examples.columns()[feature]));
            List<Term> units = List.of(fitted);
            double[] weights = new Fit(examples, emphasis, units, ridge, step).weights();
            return new LogisticRegression(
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
        private final double ridge;
        private final int width;
        /** Each row's terms, and then a 1 for the bias. */
        private final double[][] inputs;

        private final int[] rows;
        private final DoubleArrayList counts = new DoubleArrayList();
        private final Examples examples;
        private final double[] logOdds;
        private final Job job;

        Fit(Examples examples, IntToDoubleFunction emphasis, List<Term> units, double ridge, Job job) {
            this.examples = examples;
            this.ridge = ridge;
            this.job = job;
            width = units.size() + 1;
            rows = sample(emphasis);
            inputs = new double[job.reserveArray(rows.length, (width + 4) * Double.BYTES)][width];
            logOdds = job.doubles(rows.length);
            job.forEachOfMany(rows.length, i -> {
                for (int feature = 0; feature < units.size(); feature++) {
                    inputs[i][feature] = units.get(feature).of(examples.columns()[feature][rows[i]]);
                }
                inputs[i][width - 1] = 1;
            });
        }

        /** Rows that count little are thinned out, and each that stays counts for those before it. */
        private int[] sample(IntToDoubleFunction emphasis) {
            double least =
                    IntStream.range(0, examples.size()).mapToDouble(emphasis).sum() / MOST_ROWS;
            IntArrayList taken = new IntArrayList();
            double passed = 0;
            for (int row = 0; row < examples.size(); row++) {
                double count = emphasis.applyAsDouble(row);
                passed += Math.min(count, least);
                if (passed >= least) {
                    passed -= least;
                    taken.add(row);
                    counts.add(Math.max(count, least));
                }
            }
            return taken.toIntArray();
        }

        double[] weights() {
            double[] weights = new double[width];
            weights[width - 1] = -IntStream.of(rows)
                    .mapToDouble(row -> examples.offsets()[row])
                    .average()
                    .orElse(0);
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
            return input == width - 1 ? BIAS_RIDGE : ridge;
        }

        /** Leaves each row's log-odds for {@link #direction}. */
        private double loss(double[] weights) {
            job.parallel(logOdds.length, ROWS_PER_TASK, () -> (from, to) -> {
                for (int row = from; row < to; row++) {
                    double sum = examples.offsets()[rows[row]];
                    for (int i = 0; i < width; i++) {
                        sum += weights[i] * inputs[row][i];
                    }
                    logOdds[row] = sum;
                }
            });
            double loss = 0;
            for (int i = 0; i < width; i++) {
                loss += ridge(i) * weights[i] * weights[i] / 2;
            }
            for (int row = 0; row < rows.length; row++) {
                loss += counts.getDouble(row) * Examples.loss(examples.labels()[rows[row]], logOdds[row]);
            }
            return loss;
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
                double count = counts.getDouble(row);
                double[] input = inputs[row];
                for (int i = 0; i < width; i++) {
                    addMultiple(sums[i], count * probability * (1 - probability) * input[i], input, i + 1);
                }
                addMultiple(
                        sums[width],
                        count * (examples.labels()[rows[row]] ? probability - 1 : probability),
                        input,
                        width);
            }
        }

        private static void addMultiple(double[] sums, double factor, double[] values, int count) {
            for (int i = 0; i < count; i++) {
                sums[i] += factor * values[i];
            }
        }
    }
}
