package linkpred.score;

import java.util.Arrays;

/**
 * Estimates the k-th largest of many values in one pass with no branch, by counting their leading bits, as a radix select
 * does. A selection then looks closely at little more than k of them.
 */
final class Histogram {
    /** Where an estimate let too few through, the next is for this many times as many. */
    static final int RETRY_FACTOR = 4;

    /** Dropping so many of a double's bits leaves sixteen bins for each doubling. */
    private static final int BIN_SHIFT = 48;
    /** Values far apart may share a bin, which only spoils an estimate. */
    private static final int BINS = 256;

    private int[] bins = {};

    /** A number that about k of the values reach, or 0 if they are few in all. No value may be negative. */
    double estimateKth(double[] values, int size, long k) {
        if (size <= 2 * k) {
            return 0;
        }
        int[] counts = bins.length == 0 ? new int[BINS] : bins;
        bins = counts;
        Arrays.fill(counts, 0);
        int bin = 0;
        for (int i = 0; i < size; i++) {
            int own = (int) (Double.doubleToRawLongBits(values[i]) >>> BIN_SHIFT);
            counts[own & (counts.length - 1)]++;
            bin = Math.max(bin, own);
        }
        for (int found = counts[bin % BINS]; found < k && bin > 0; found += counts[bin % BINS]) {
            bin--;
        }
        return Double.longBitsToDouble((long) bin << BIN_SHIFT);
    }
}
