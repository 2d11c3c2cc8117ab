package linkpred.learn.boost;

import java.util.Arrays;
import linkpred.run.Job;

/**
 * A feature's quantile bins: ranges of its values with about equally many rows. A tree splits only between bins, so its
 * search reads a byte for each row and never sorts.
 *
 * @param edges the upper end of each bin but the last, halfway between two values so that rounding errors never cross it
 * @param ofRow each row's bin
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Bins(float[] edges, byte[] ofRow) {
    static final int MAX_BINS = 64;

    private static final int SAMPLE_SIZE = 1 << 14;
    private static final int BLOCK = 256;

    static Bins of(float[] column, int size, Job job) {
        float[] sample = new float[Math.min(SAMPLE_SIZE, size)];
        for (int i = 0; i < sample.length; i++) {
            sample[i] = column[(int) ((long) i * size / sample.length)];
        }
        Arrays.sort(sample);
        float[] edges = edges(sample);
        byte[] ofRow = new byte[job.reserveArray(size, Byte.BYTES)];
        int[] bins = new int[BLOCK];
        for (int from = 0; from < size; from += BLOCK) {
            int to = Math.min(size, from + BLOCK);
            countBelow(edges, column, from, to, bins);
            for (int row = from; row < to; row++) {
                ofRow[row] = (byte) bins[row - from];
            }
        }
        return new Bins(edges, ofRow);
    }

    /** A value that many rows share gets a bin of its own, and the other bins share the rest. */
    private static float[] edges(float[] sorted) {
        float[] edges = new float[MAX_BINS - 1];
        int count = 0;
        int begin = 0;
        for (int i = 1; i < sorted.length && count < edges.length; i++) {
            int quota = Math.max(1, (sorted.length - begin) / (MAX_BINS - count));
            boolean commonValueBegins = sorted[Math.min(sorted.length - 1, i + quota)] == sorted[i];
            if (sorted[i] > sorted[i - 1] && (i - begin >= quota || commonValueBegins)) {
                float halfway = (float) (((double) sorted[i - 1] + sorted[i]) / 2);
                edges[count++] = halfway < sorted[i] ? halfway + 0f : sorted[i - 1];
                begin = i;
            }
        }
        return Arrays.copyOf(edges, count);
    }

    /** How many of the rising numbers are below each of some values. The binary searches go in step, and with no branch. */
    static void countBelow(float[] rising, float[] values, int from, int to, int[] counts) {
        Arrays.fill(counts, 0);
        for (int length = rising.length; length > 0; length >>= 1) {
            int middle = (length - 1) / 2;
            for (int i = 0; i < to - from; i++) {
                int isBelow = Float.floatToRawIntBits(rising[counts[i] + middle] - values[from + i]) >> 31;
                counts[i] += (middle + 1) & isBelow;
            }
        }
    }
}
