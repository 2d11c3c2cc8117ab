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
 * An L2-regularised logistic regression with one {@link Term} for each column. Boosting starts from it: it holds in a few
 * numbers what trees would need hundreds of steps for, and orders the rows that they would tie. It is fitted by Newton's
 * method with step halving (iteratively reweighted least squares; Hastie, Tibshirani and Friedman, The Elements of
 * Statistical Learning, section 4.4), on a systematic sample of the rows, so a fit takes a few passes of bounded cost.
 */
public record LogisticRegression(double bias, List<Term> terms) implements ModelPart {
    private static final int MAX_ROWS = 1 << 16;
    private static final int ROWS_PER_TASK = 4096;
    private static final int MAX_STEPS = 30;
    private static final int MAX_HALVINGS = 20;
    /** A step that gains less log-likelihood than this is the last. */
    private static final double MIN_GAIN = 1;

    private static final double BIAS_L2 = 1e-3;

    /**
     * Minimises the weighted log loss, beside the offsets.
     *
     * @param sampleWeight how much each row counts, from 0 to 1
     * @param l2 the penalty on the square of a term's weight
     */
    public static LogisticRegression fit(Examples examples, IntToDoubleFunction sampleWeight, double l2, Job job) {
        try (Job step = job.step("Fitting the logistic regression")) {
            Term[] fitted = new Term[examples.columns().length];
            step.forEach(
                    fitted.length,
                    feature -> fitted[feature] = Term.standardising(examples.columns()[feature], examples.size()));
            List<Term> unitTerms = List.of(fitted);
            double[] weights = new Newton(examples, sampleWeight, unitTerms, l2, step).weights();
            return new LogisticRegression(
                    weights[unitTerms.size()],
                    IntStream.range(0, unitTerms.size())
                            .mapToObj(feature -> unitTerms.get(feature).withWeight(weights[feature]))
                            .toList());
        }
    }

    /** The scratch memory of a fit, at most. */
    public static long scratchBytes(long rows, int width) {
        return Math.min(rows, MAX_ROWS) * (width + 6L) * Double.BYTES;
    }

    public LogisticRegression plusBias(double logOdds) {
        return new LogisticRegression(bias + logOdds, terms);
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
    public double explain(float[][] columns, int row, double[] contributions) {
        for (int feature = 0; feature < terms.size(); feature++) {
            contributions[feature] += terms.get(feature).of(columns[feature][row]);
        }
        return bias;
    }

    private static final class Newton {
        private final double l2;
        private final int width;
        /** The design matrix: each row's terms, and then a 1 for the bias. */
        private final double[][] design;

        private final int[] rows;
        private final DoubleArrayList rowWeights = new DoubleArrayList();
        private final Examples examples;
        private final double[] logOdds;
        private final Job job;

        Newton(Examples examples, IntToDoubleFunction sampleWeight, List<Term> unitTerms, double l2, Job job) {
            this.examples = examples;
            this.l2 = l2;
            this.job = job;
            width = unitTerms.size() + 1;
            rows = sample(sampleWeight);
            design = new double[job.reserveArray(rows.length, (width + 4) * Double.BYTES)][width];
            logOdds = job.doubles(rows.length);
            job.forEachOfMany(rows.length, i -> {
                for (int feature = 0; feature < unitTerms.size(); feature++) {
                    design[i][feature] = unitTerms.get(feature).of(examples.columns()[feature][rows[i]]);
                }
                design[i][width - 1] = 1;
            });
        }

        /** Rows of little weight are thinned out, and each that stays takes the weight of those before it. */
        private int[] sample(IntToDoubleFunction sampleWeight) {
            double minWeight = IntStream.range(0, examples.size())
                            .mapToDouble(sampleWeight)
                            .sum()
                    / MAX_ROWS;
            IntArrayList taken = new IntArrayList();
            double carried = 0;
            for (int row = 0; row < examples.size(); row++) {
                double rowWeight = sampleWeight.applyAsDouble(row);
                carried += Math.min(rowWeight, minWeight);
                if (carried >= minWeight) {
                    carried -= minWeight;
                    taken.add(row);
                    rowWeights.add(Math.max(rowWeight, minWeight));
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
            for (int step = 0; step < MAX_STEPS; step++) {
                double[] direction = direction(weights);
                double[] tried = new double[width];
                double lower = Double.POSITIVE_INFINITY;
                for (int halvings = 0; halvings < MAX_HALVINGS && !(lower < loss); halvings++) {
                    for (int i = 0; i < width; i++) {
                        tried[i] = weights[i] - Math.scalb(direction[i], -halvings);
                    }
                    lower = loss(tried);
                }
                if (!(lower < loss - MIN_GAIN)) {
                    return lower < loss ? tried : weights;
                }
                weights = tried;
                loss = lower;
            }
            return weights;
        }

        private double l2(int input) {
            return input == width - 1 ? BIAS_L2 : l2;
        }

        /** Leaves each row's log-odds for {@link #direction}. */
        private double loss(double[] weights) {
            job.parallel(logOdds.length, ROWS_PER_TASK, () -> (from, to) -> {
                for (int row = from; row < to; row++) {
                    double sum = examples.offsets()[rows[row]];
                    for (int i = 0; i < width; i++) {
                        sum += weights[i] * design[row][i];
                    }
                    logOdds[row] = sum;
                }
            });
            double loss = 0;
            for (int i = 0; i < width; i++) {
                loss += l2(i) * weights[i] * weights[i] / 2;
            }
            for (int row = 0; row < rows.length; row++) {
                loss += rowWeights.getDouble(row) * Examples.logLoss(examples.labels()[rows[row]], logOdds[row]);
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
                hessian.set(i, i, l2(i));
                gradient.set(i, l2(i) * weights[i]);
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
                double rowWeight = rowWeights.getDouble(row);
                double[] input = design[row];
                for (int i = 0; i < width; i++) {
                    addMultiple(sums[i], rowWeight * probability * (1 - probability) * input[i], input, i + 1);
                }
                addMultiple(
                        sums[width],
                        rowWeight * (examples.labels()[rows[row]] ? probability - 1 : probability),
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
