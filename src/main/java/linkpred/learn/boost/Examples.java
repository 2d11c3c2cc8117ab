package linkpred.learn.boost;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import linkpred.run.Job;

/**
 * Labelled examples, stored by column. Tables share columns, so choosing features or a prefix of the rows copies none.
 *
 * @param columns finite values, as {@link #cell} makes them; a column may be longer than the table
 * @param offsets what is already known of each row's log-odds, to which a model adds the rest
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Examples(float[][] columns, boolean[] labels, double[] offsets) {
    private static final int ROWS_PER_TASK = 4096;
    private static final int MAX_NEWTON_STEPS = 12;

    /** Any number as a table holds it. A missing one, NaN, is lower than all others. */
    public static float cell(double value) {
        return value >= -Float.MAX_VALUE ? (float) Math.min(value, Float.MAX_VALUE) + 0f : -Float.MAX_VALUE;
    }

    /** The logistic function. */
    public static double probability(double logOdds) {
        return 1 / (1 + Math.exp(-logOdds));
    }

    public static int bytesPerRow(int width) {
        return 1 + Double.BYTES + Float.BYTES * width;
    }

    /** The job holds the table. */
    public static Examples zeros(long size, int width, Job job) {
        int rows = job.reserveArray(size, bytesPerRow(width));
        return new Examples(new float[width][rows], new boolean[rows], new double[rows]);
    }

    /**
     * The rows of tables that the job holds, one table after another. It takes the tables' columns away one by one, so
     * that the rows are never in memory twice.
     */
    public static Examples concatenate(List<Examples> tables, int width, Job job) {
        long size = tables.stream().mapToLong(Examples::size).sum();
        Examples all = zeros(size, 0, job);
        for (int table = 0, at = 0;
                table < tables.size();
                at += tables.get(table++).size()) {
            Examples part = tables.get(table);
            System.arraycopy(part.labels, 0, all.labels, at, part.size());
            System.arraycopy(part.offsets, 0, all.offsets, at, part.size());
        }
        float[][] columns = new float[width][];
        float[] taken = {};
        for (int feature = 0; feature < width; feature++) {
            columns[feature] = new float[job.reserveArray(size, Float.BYTES)];
            for (int table = 0, at = 0;
                    table < tables.size();
                    at += tables.get(table++).size()) {
                Examples part = tables.get(table);
                System.arraycopy(part.columns[feature], 0, columns[feature], at, part.size());
                part.columns[feature] = taken;
            }
            job.release(size * Float.BYTES);
        }
        job.release(size * bytesPerRow(0));
        return new Examples(columns, all.labels, all.offsets);
    }

    public int size() {
        return labels.length;
    }

    public IntStream positives() {
        return IntStream.range(0, size()).filter(row -> labels[row]);
    }

    /** The same rows with only these features. */
    public Examples select(int... features) {
        return new Examples(
                IntStream.of(features).mapToObj(feature -> columns[feature]).toArray(float[][]::new), labels, offsets);
    }

    /** The first so many rows. The job holds their labels and offsets. */
    public Examples head(int count, Job job) {
        job.reserveArray(count, bytesPerRow(0));
        return new Examples(columns, Arrays.copyOf(labels, count), Arrays.copyOf(offsets, count));
    }

    /** The rows that pass. The job holds them. */
    public Examples filter(IntPredicate passes, Job job) {
        int[] rows = IntStream.range(0, size()).filter(passes).toArray();
        if (rows.length == size()) {
            return this;
        }
        Examples kept = zeros(rows.length, columns.length, job);
        for (int i = 0; i < rows.length; i++) {
            kept.labels[i] = labels[rows[i]];
            kept.offsets[i] = offsets[rows[i]];
        }
        job.forEach(columns.length, feature -> {
            for (int i = 0; i < rows.length; i++) {
                kept.columns[feature][i] = columns[feature][rows[i]];
            }
        });
        return kept;
    }

    /** The same rows, with the parts' log-odds added to the offsets. The job holds the new offsets. */
    public Examples plus(Job job, ModelPart... parts) {
        double[] sums = job.doubles(size());
        System.arraycopy(offsets, 0, sums, 0, sums.length);
        addTo(sums, job, parts);
        return new Examples(columns, labels, sums);
    }

    /** Each row's log-odds by these parts, without its offset. The job holds them. */
    public double[] logOdds(Job job, ModelPart... parts) {
        double[] logOdds = job.doubles(size());
        addTo(logOdds, job, parts);
        return logOdds;
    }

    void addTo(double[] logOdds, Job job, ModelPart... parts) {
        job.parallel(size(), ROWS_PER_TASK, () -> (from, to) -> {
            for (ModelPart part : parts) {
                part.addTo(logOdds, columns, from, to);
            }
        });
    }

    /** The intercept that, added to the offsets of these rows, makes them expect as many positives as they hold. */
    public double fitIntercept(int from, int to) {
        double intercept = 0;
        for (int step = 0; step < MAX_NEWTON_STEPS; step++) {
            // A prior of half a row of each class keeps the answer finite.
            double residual = 0.5 - probability(intercept);
            double hessian = 0.25;
            for (int row = from; row < to; row++) {
                double probability = probability(offsets[row] + intercept);
                residual += (labels[row] ? 1 : 0) - probability;
                hessian += probability * (1 - probability);
            }
            intercept += Math.clamp(residual / hessian, -1, 1);
            if (Math.abs(residual) < 1e-3 * hessian) {
                break;
            }
        }
        return intercept;
    }

    /** The negative log-likelihood of the labels, if the offsets are their log-odds. */
    double logLoss(Job job) {
        double[] sums = new double[size() / ROWS_PER_TASK + 1];
        job.parallel(size(), ROWS_PER_TASK, () -> (from, to) -> {
            double sum = 0;
            for (int row = from; row < to; row++) {
                sum += logLoss(labels[row], offsets[row]);
            }
            sums[from / ROWS_PER_TASK] = sum;
        });
        return Arrays.stream(sums).sum();
    }

    static double logLoss(boolean label, double logOdds) {
        double negatedMargin = label ? -logOdds : logOdds;
        return Math.max(negatedMargin, 0) + Math.log(1 + Math.exp(-Math.abs(negatedMargin)));
    }
}
