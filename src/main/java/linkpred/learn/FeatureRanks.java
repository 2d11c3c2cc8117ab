package linkpred.learn;

import java.util.Arrays;
import linkpred.graph.Order;
import linkpred.learn.boost.Examples;
import linkpred.run.Job;

/** One feature's ranks on a sample of the examples, and the rank statistics that select it or drop it. */
final class FeatureRanks {
    final String name;
    final boolean constant;
    /** The chance that a positive has a higher value than a negative, of all negatives and not only those sampled. */
    final double auroc;
    /** How far positives are from negatives: from those sampled or from all, whichever is further. */
    final double zScore;

    /** From 0 to 1. */
    private final double[] ofRow;

    /** For a table of one column. The job holds the ranks. */
    FeatureRanks(String name, Examples examples, int[] rows, Job job) {
        this.name = name;
        float[] column = examples.columns()[0];
        ofRow = job.doubles(rows.length);
        try (Job step = job.step()) {
            int[] order = Order.falling(rows.length, i -> column[rows[i]], step);
            boolean[] labels = new boolean[rows.length];
            double[] unweighted = new double[rows.length];
            double[] inverseProbability = new double[rows.length];
            float[] values = new float[rows.length];
            for (int i = 0; i < rows.length; i++) {
                int row = rows[order[i]];
                values[i] = column[row];
                labels[i] = examples.labels()[row];
                unweighted[i] = labels[i] ? 0 : 1;
                inverseProbability[i] = labels[i] ? 0 : Math.exp(examples.offsets()[row]);
            }
            double[] ranks = ranksAboveLowest(values);
            for (int i = 0; i < rows.length; i++) {
                ofRow[order[i]] = ranks[i];
            }
            MannWhitney ofAll = MannWhitney.of(values, labels, inverseProbability);
            constant = rows.length == 0 || values[0] == values[rows.length - 1];
            auroc = constant ? 0.5 : Math.clamp(ofAll.auroc, 0, 1);
            zScore = Math.max(ofAll.zScore, MannWhitney.of(values, labels, unweighted).zScore);
        }
    }

    /** Rows where both are at their lowest are left out, or any two features that are mostly 0 would look alike. */
    double spearman(FeatureRanks other) {
        if (Arrays.equals(ofRow, other.ofRow)) {
            return 1;
        }
        double count = 0;
        double sum = 0;
        double otherSum = 0;
        double squares = 0;
        double otherSquares = 0;
        double products = 0;
        for (int i = 0; i < ofRow.length; i++) {
            count += ofRow[i] + other.ofRow[i] > 0 ? 1 : 0;
            sum += ofRow[i];
            otherSum += other.ofRow[i];
            squares += ofRow[i] * ofRow[i];
            otherSquares += other.ofRow[i] * other.ofRow[i];
            products += ofRow[i] * other.ofRow[i];
        }
        double variances = (squares - sum * sum / count) * (otherSquares - otherSum * otherSum / count);
        return variances > 0 ? Math.clamp((products - sum * otherSum / count) / Math.sqrt(variances), -1, 1) : 0;
    }

    /** For falling values, midranks that start at 0 as if only one row had the lowest value. */
    private static double[] ranksAboveLowest(float[] values) {
        int above = 0;
        while (above < values.length && values[above] > values[values.length - 1]) {
            above++;
        }
        double[] ones = new double[above];
        Arrays.fill(ones, 1);
        double[] ranks = Arrays.copyOf(centredMidranks(Arrays.copyOf(values, above), ones), values.length);
        for (int i = 0; i < above; i++) {
            ranks[i] += 0.5;
        }
        return ranks;
    }

    /** For falling values, the share of the weight that lies below each, less a half. Equal values count half. */
    private static double[] centredMidranks(float[] values, double[] weights) {
        double total = Arrays.stream(weights).sum();
        double[] ranks = new double[values.length];
        double above = 0;
        for (int from = 0, to = 0; from < values.length; from = to) {
            double tied = 0;
            for (; to < values.length && values[to] == values[from]; to++) {
                tied += weights[to];
            }
            Arrays.fill(ranks, from, to, total == 0 ? 0 : 0.5 - (above + tied / 2) / total);
            above += tied;
        }
        return ranks;
    }

    /** Mann and Whitney's test (1947), whose variance here is that of the ranks, so that a rare but telling value passes. */
    private record MannWhitney(double auroc, double zScore) {
        /** @param weights those of the negatives, and 0 for a positive */
        static MannWhitney of(float[] values, boolean[] labels, double[] weights) {
            double[] ranks = centredMidranks(values, weights);
            double total = Arrays.stream(weights).sum();
            double count = 0;
            double sum = 0;
            double squares = 0;
            double varianceOfNegatives = 0;
            for (int i = 0; i < ranks.length; i++) {
                count += labels[i] ? 1 : 0;
                sum += labels[i] ? ranks[i] : 0;
                squares += labels[i] ? ranks[i] * ranks[i] : 0;
                varianceOfNegatives += labels[i] ? 0 : Math.pow(weights[i] / total * ranks[i], 2);
            }
            double mean = count == 0 ? 0 : sum / count;
            return new MannWhitney(
                    0.5 + mean,
                    mean == 0 ? 0 : Math.abs(mean) / Math.sqrt(squares / (count * count) + varianceOfNegatives));
        }
    }
}
