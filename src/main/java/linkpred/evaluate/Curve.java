package linkpred.evaluate;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;

/**
 * A ranking as steps, best first, each with its positives and negatives. The pairs of one step are tied, or are all
 * negatives, so their order does not matter. Counts that were estimated need not be whole.
 */
final class Curve {
    static final int BYTES_PER_STEP = 3 * Double.BYTES;

    private final DoubleArrayList positives = new DoubleArrayList();
    private final DoubleArrayList negatives = new DoubleArrayList();
    private double allPositives;
    private double allNegatives;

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
