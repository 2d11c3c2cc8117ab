package linkpred.feature;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.function.IntPredicate;
import linkpred.run.Job;

/**
 * Finds the nodes with the highest values, and among equal ones the lower nodes. All are dealt into ranges of their values, and
 * only the first ranges are sorted and tested. A heap would test several times as many, and mispredict a branch at each level.
 */
final class Best {
    private static final int RANGE_BITS = 8;

    private final Job job;
    private final int[] ends = new int[(1 << RANGE_BITS) + 1];
    /** A value and its node, so that the better one is lower. */
    private long[] keys = {};

    private long[] dealt = {};
    private int size;

    Best(Job job) {
        this.job = job;
    }

    /** Makes room for so many nodes. */
    void start(int most) {
        size = 0;
        if (most > keys.length) {
            job.release(2L * Long.BYTES * keys.length);
            keys = job.longs(most + most / 2L);
            dealt = job.longs(keys.length);
        }
    }

    /** For a value that is not negative. */
    void add(int node, double value) {
        keys[size++] = (long) (Integer.MAX_VALUE - Float.floatToRawIntBits((float) value)) << Integer.SIZE | node;
    }

    int size() {
        return size;
    }

    /** Fills a list with the best of those that pass, the best first. */
    void choose(int limit, IntPredicate passes, IntList chosen) {
        deal();
        chosen.clear();
        for (int range = 0, at = 0; at < size && chosen.size() < limit; range++) {
            if (ends[range] > at + 1) {
                Arrays.sort(dealt, at, ends[range]);
            }
            for (; at < ends[range] && chosen.size() < limit; at++) {
                if (passes.test((int) dealt[at])) {
                    chosen.add((int) dealt[at]);
                }
            }
        }
    }

    private void deal() {
        long lowest = Long.MAX_VALUE;
        long highest = 0;
        for (int i = 0; i < size; i++) {
            lowest = Math.min(lowest, keys[i]);
            highest = Math.max(highest, keys[i]);
        }
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(highest - lowest) - RANGE_BITS);
        Arrays.fill(ends, 0);
        for (int i = 0; i < size; i++) {
            ends[(int) ((keys[i] - lowest) >>> shift) + 1]++;
        }
        for (int range = 1; range < ends.length; range++) {
            ends[range] += ends[range - 1];
        }
        for (int i = 0; i < size; i++) {
            dealt[ends[(int) ((keys[i] - lowest) >>> shift)]++] = keys[i];
        }
    }
}
