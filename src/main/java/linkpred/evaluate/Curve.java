package linkpred.evaluate;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;

/**
 * A ranking as steps, best first, each with its positives and negatives. The pairs of one step are tied, or are all
 * negatives, so their order does not matter. Ties count by their expected value (McSherry and Najork, 2008). Counts
 * that were estimated need not be whole.
 */
final class Curve {
    static final int BYTES_PER_STEP = 3 * Double.BYTES;

    private final DoubleArrayList positives;
    private final DoubleArrayList negatives;
    private double allPositives;
    private double allNegatives;

    Curve(int expectedSteps) {
        positives = new DoubleArrayList(expectedSteps);
        negatives = new DoubleArrayList(expectedSteps);
    }

    void add(double stepPositives, double stepNegatives) {
        int last = positives.size() - 1;
        if (stepPositives == 0 && last >= 0 && positives.getDouble(last) == 0) {
            negatives.set(last, negatives.getDouble(last) + stepNegatives);
        } else {
            positives.add(stepPositives);
            negatives.add(stepNegatives);
        }
        allPositives += stepPositives;
        allNegatives += stepNegatives;
    }

    double positives() {
        return allPositives;
    }

    double negatives() {
        return allNegatives;
    }

    /** How many positives the best n hold, on average over the orders of tied pairs. */
    double positivesInBest(long n) {
        double found = 0;
        double room = (double) n;
        for (int step = 0; step < positives.size() && room > 0; step++) {
            double size = positives.getDouble(step) + negatives.getDouble(step);
            found += size <= room ? positives.getDouble(step) : positives.getDouble(step) * room / size;
            room -= size;
        }
        return found;
    }

    /**
     * The discounted cumulative gain of a ranking of whole pairs, on average over the orders of tied pairs.
     *
     * @param discounts the sums of the discounts of the first 0, 1, 2 and so on ranks, as far as ranks count
     */
    double discountedGain(double[] discounts) {
        int last = discounts.length - 1;
        double gain = 0;
        int above = 0;
        for (int step = 0; step < positives.size() && above < last; step++) {
            int size = (int) (positives.getDouble(step) + negatives.getDouble(step));
            if (positives.getDouble(step) > 0) {
                gain += positives.getDouble(step) / size * (discounts[Math.min(above + size, last)] - discounts[above]);
            }
            above += size;
        }
        return gain;
    }

    /**
     * The sum of 1 / rank over the positives, each ranked among the negatives alone, on average over the orders of ties.
     *
     * @param harmonic the harmonic numbers from 0, up to one more than the negatives
     */
    double reciprocalRanks(double[] harmonic) {
        double sum = 0;
        int above = 0;
        for (int step = 0; step < positives.size(); step++) {
            int tied = (int) negatives.getDouble(step);
            sum += positives.getDouble(step) * (harmonic[above + tied + 1] - harmonic[above]) / (tied + 1);
            above += tied;
        }
        return sum;
    }

    /** The chance that a positive ranks above a negative, a tie counting half. There must be a negative. */
    double auroc() {
        double above = 0;
        double right = 0;
        for (int step = 0; step < positives.size(); step++) {
            right += negatives.getDouble(step) * (above + positives.getDouble(step) / 2);
            above += positives.getDouble(step);
        }
        return Math.min(1, right / (allPositives * allNegatives));
    }

    double averagePrecision() {
        double found = 0;
        double seen = 0;
        double sum = 0;
        for (int step = 0; step < positives.size(); step++) {
            found += positives.getDouble(step);
            seen += positives.getDouble(step) + negatives.getDouble(step);
            sum += seen == 0 ? 0 : positives.getDouble(step) * found / seen;
        }
        return sum / allPositives;
    }
}
