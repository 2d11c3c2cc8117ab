package linkpred.feature;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.function.IntPredicate;
import linkpred.run.Job;

/**
 * Finds the nodes with the highest values in single precision, and among equal ones the lower nodes. A value and its node
 * are one long. A bucket sort distributes them by range, and only the first buckets are sorted and tested. Training picks
 * several rankings for every source, and spent 30% of its time on that in the general selector, whose entries are thrice as wide.
 */
final class BucketSelector {
    private static final int RANGE_BITS = 8;

    private final Job job;
    private final int[] ends = new int[(1 << RANGE_BITS) + 1];
    /** A value and its node, so that the better one is lower. */
    private long[] keys = {};

    private long[] buckets = {};
    private int size;

    BucketSelector(Job job) {
        this.job = job;
    }

    void clear() {
        size = 0;
    }

    /** For a value that is not negative. */
    void add(int node, double value) {
        if (size == keys.length) {
            keys = job.grow(keys, 4L * size + 1);
        }
        keys[size++] = (long) (Integer.MAX_VALUE - Float.floatToRawIntBits((float) value)) << Integer.SIZE | node;
    }

    /** Fills a list with the best of those that pass, the best first. */
    void choose(int limit, IntPredicate passes, IntList chosen) {
        distribute();
        chosen.clear();
        for (int range = 0, at = 0; at < size && chosen.size() < limit; range++) {
            if (ends[range] > at + 1) {
                Arrays.sort(buckets, at, ends[range]);
            }
            for (; at < ends[range] && chosen.size() < limit; at++) {
                if (passes.test((int) buckets[at])) {
                    chosen.add((int) buckets[at]);
                }
            }
        }
    }

    private void distribute() {
        buckets = job.grow(buckets, size);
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
            buckets[ends[(int) ((keys[i] - lowest) >>> shift)]++] = keys[i];
        }
    }
}
