package linkpred.evaluate;

import java.util.Arrays;
import linkpred.graph.Order;
import linkpred.run.Job;
import linkpred.score.TieOrder;

/**
 * The distinct scores of some positives, best first. They cut a ranking into bins: an odd one at each threshold, and even
 * ones above, between and below. A ROC or precision-recall curve gains a positive only at these thresholds (Fawcett,
 * 2006), so every metric follows from the number of negatives in each bin, and no negative is kept or sorted. A radix
 * table on a score's leading bits leaves a binary search over a few thresholds.
 */
final class Thresholds {
    /** For each score, with a set of bins and their curve. */
    static final int BYTES_EACH = 48 + 2 * Curve.BYTES_PER_STEP;

    private static final int SLOTS_PER_THRESHOLD = 2;

    private final double[] scores;
    private final int[] ties;
    private final int[] positives;
    private final int count;

    /** The first threshold of each slot. */
    private final int[] radixTable;

    private final long highest;
    private final int shift;

    /** For a caller that makes many small ones, and has reserved for the largest. */
    Thresholds(Scores positives, Job job) {
        this(positives, positives.size(), job);
    }

    /** The job holds their memory. Only the first so many scores are those of positives; the others just get a bin. */
    static Thresholds reserved(Scores all, int positiveCount, Job job) {
        job.reserveArray(all.size(), BYTES_EACH);
        return new Thresholds(all, positiveCount, job);
    }

    private Thresholds(Scores all, int positiveCount, Job job) {
        int[] order = new int[all.size()];
        Arrays.setAll(order, position -> position);
        Order.sortFalling(order, all::tie, job);
        Order.sortFalling(order, position -> all.score(position) + 0.0, job);
        scores = new double[order.length];
        ties = new int[order.length];
        positives = new int[order.length];
        int distinct = 0;
        for (int position : order) {
            if (distinct == 0 || all.compare(position, scores[distinct - 1], ties[distinct - 1]) != 0) {
                scores[distinct] = all.score(position);
                ties[distinct++] = all.tie(position);
            }
            positives[distinct - 1] += position < positiveCount ? 1 : 0;
        }
        count = distinct;
        highest = sortableBits(scores[0]);
        radixTable = new int[SLOTS_PER_THRESHOLD * count + 2];
        // The last threshold is often that of no evidence, far below the others, and shares the last slot.
        long span = highest - sortableBits(scores[Math.max(0, count - 2)]);
        shift = Long.SIZE - Long.numberOfLeadingZeros(span / (radixTable.length - 2));
        for (int threshold = 0; threshold < count; threshold++) {
            radixTable[slot(scores[threshold]) + 1]++;
        }
        for (int slot = 1; slot < radixTable.length; slot++) {
            radixTable[slot] += radixTable[slot - 1];
        }
    }

    /** Rises with the score. Halved, so that a difference cannot overflow. */
    private static long sortableBits(double score) {
        return TieOrder.scoreKey(score) >> 1;
    }

    private int slot(double score) {
        return (int) Math.min(radixTable.length - 2, Math.max(0, highest - sortableBits(score)) >> shift);
    }

    int binCount() {
        return 2 * count + 1;
    }

    int bin(double score, int tie) {
        int slot = slot(score);
        int low = radixTable[slot];
        int high = radixTable[slot + 1];
        while (low < high) {
            int middle = (low + high) >>> 1;
            int order = TieOrder.compare(scores[middle], ties[middle], score, tie);
            if (order == 0) {
                return 2 * middle + 1;
            } else if (order > 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return 2 * low;
    }

    /** Adds each score to its bin, so many times. */
    void count(Scores negatives, int times, double[] bins) {
        for (int position = 0; position < negatives.size(); position++) {
            bins[bin(negatives.score(position), negatives.tie(position))] += times;
        }
    }

    /** Appends a step for each bin, in which each positive stands for so many. */
    Curve extend(Curve curve, double positiveWeight, double[] negatives) {
        for (int bin = 0; bin < binCount(); bin++) {
            curve.add(bin % 2 == 0 ? 0 : positiveWeight * positives[bin / 2], negatives[bin]);
        }
        return curve;
    }

    Curve curve(double[] negatives) {
        return extend(new Curve(binCount()), 1, negatives);
    }
}
