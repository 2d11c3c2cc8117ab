package linkpred.learn.boost;

import linkpred.run.Job;

/**
 * A table to learn from, by columns.
 *
 * @param columns finite values, as {@link #cell} makes them
 * @param offsets what is already known of each row's log-odds, to which a model adds the rest
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Examples(float[][] columns, boolean[] labels, double[] offsets) {

    /** Any number as a table holds it. A missing one, NaN, is lower than all others. */
    public static float cell(double value) {
        return value >= -Float.MAX_VALUE ? (float) Math.min(value, Float.MAX_VALUE) + 0f : -Float.MAX_VALUE;
    }

    public static double probability(double logOdds) {
        return 1 / (1 + Math.exp(-logOdds));
    }

    public int size() {
        return labels.length;
    }

    /** The same rows, with what a model says of each added to its offset. The job holds the new offsets. */
    public Examples after(Additive model, Job job) {
        int rowsPerTask = 4096;
        double[] sums = job.doubles(size());
        System.arraycopy(offsets, 0, sums, 0, sums.length);
        job.parallel(sums.length, rowsPerTask, () -> (from, to) -> model.addTo(sums, columns, from, to));
        return new Examples(columns, labels, sums);
    }

    /** The negative log-likelihood of the labels, if these are their log-odds. */
    double loss(double[] logOdds) {
        double loss = 0;
        for (int row = 0; row < logOdds.length; row++) {
            double against = labels[row] ? -logOdds[row] : logOdds[row];
            loss += Math.max(against, 0) + Math.log(1 + Math.exp(-Math.abs(against)));
        }
        return loss;
    }
}
