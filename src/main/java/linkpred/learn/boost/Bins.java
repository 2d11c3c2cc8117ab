package linkpred.learn.boost;

import java.util.Arrays;
import linkpred.run.Job;

/**
 * A column cut into a few ranges with about equally many rows. A tree splits only between ranges.
 *
 * @param edges the upper end of each range but the last, halfway between two values so that rounding errors never cross it
 * @param ofRow each row's range
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Bins(float[] edges, byte[] ofRow) {
    static final int MOST = 64;

    private static final int SAMPLE = 1 << 14;
    private static final int BLOCK = 256;

    static Bins of(float[] column, Job job) {
        float[] sample = new float[Math.min(SAMPLE, column.length)];
        for (int i = 0; i < sample.length; i++) {
            sample[i] = column[(int) ((long) i * column.length / sample.length)];
        }
        Arrays.sort(sample);
        float[] edges = edges(sample);
        byte[] ofRow = new byte[job.reserveArray(column.length, Byte.BYTES)];
        int[] ranges = new int[BLOCK];
        for (int from = 0; from < column.length; from += BLOCK) {
            int to = Math.min(column.length, from + BLOCK);
            QuickScorer.countBelow(edges, column, from, to, ranges);
            for (int row = from; row < to; row++) {
                ofRow[row] = (byte) ranges[row - from];
            }
        }
        return new Bins(edges, ofRow);
    }

    /** A value that many rows share gets a range of its own, and the other ranges share the rest. */
    private static float[] edges(float[] sorted) {
        float[] edges = new float[MOST - 1];
        int count = 0;
        int begin = 0;
        for (int i = 1; i < sorted.length && count < edges.length; i++) {
            int share = Math.max(1, (sorted.length - begin) / (MOST - count));
            boolean commonValueBegins = sorted[Math.min(sorted.length - 1, i + share)] == sorted[i];
            if (sorted[i] > sorted[i - 1] && (i - begin >= share || commonValueBegins)) {
                float halfway = (float) (((double) sorted[i - 1] + sorted[i]) / 2);
                edges[count++] = halfway < sorted[i] ? halfway + 0f : sorted[i - 1];
                begin = i;
            }
        }
        return Arrays.copyOf(edges, count);
    }
}
