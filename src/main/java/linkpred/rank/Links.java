package linkpred.rank;

import java.util.Arrays;
import linkpred.run.Job;

/**
 * A list of scored pairs that can be put in rank order: the higher score, then the higher tie-break, then the pair whose
 * higher node is lower, then whose lower node is. By that last rule every pair of a node comes after all pairs among
 * lower nodes, which lets a search stop within a run of ties. A pair is three longs that sort in this order.
 */
public final class Links {
    private static final int WIDTH = 3;
    private static final int LEAST_CAPACITY = 16;
    private static final int INSERTION_SORT_SIZE = 12;
    private static final int CHECKED_SIZE = 1 << 14;

    private final Job job;
    private long[] keys = {};
    private int size;

    /** The job holds the list's memory as it grows. */
    public Links(Job job) {
        this.job = job;
    }

    private static long scoreKey(double score) {
        return ~sortable(Double.doubleToRawLongBits(score + 0.0));
    }

    private static long sortable(long bits) {
        return bits ^ (bits >> 63 >>> 1);
    }

    static long pairKey(int source, int target) {
        return source > target
                ? (long) source << 32 | (long) target << 1 | 1
                : (long) target << 32 | (long) source << 1;
    }

    public void add(int source, int target, double score, int tie) {
        makeRoom(size + 1L);
        put(size++, scoreKey(score), -tie, pairKey(source, target));
    }

    /** Adds to a sorted list in its place. If the list is full, the link must beat the last, which it pushes out. */
    void insert(int source, int target, double score, int tie, int most) {
        if (size < most) {
            makeRoom(++size);
        }
        sink(size - 1, 0, scoreKey(score), -tie, pairKey(source, target));
    }

    public void addAll(Links other) {
        makeRoom((long) size + other.size);
        System.arraycopy(other.keys, 0, keys, size * WIDTH, other.size * WIDTH);
        size += other.size;
    }

    private void makeRoom(long count) {
        if (count * WIDTH > keys.length) {
            long before = (long) keys.length * Long.BYTES;
            long capacity = Math.max(Math.max(count, LEAST_CAPACITY), size + (long) size / 2);
            keys = Arrays.copyOf(keys, job.reserveArray(capacity * WIDTH, Long.BYTES));
            job.release(before);
        }
    }

    public int size() {
        return size;
    }

    public int source(int link) {
        long pair = pairKeyAt(link);
        return (pair & 1) == 1 ? (int) (pair >>> 32) : (int) pair >>> 1;
    }

    public int target(int link) {
        long pair = pairKeyAt(link);
        return (pair & 1) == 1 ? (int) pair >>> 1 : (int) (pair >>> 32);
    }

    public double score(int link) {
        return Double.longBitsToDouble(sortable(~keys[link * WIDTH]));
    }

    /** The common neighbours if the scorer breaks ties by them, and otherwise 0. */
    public int tie(int link) {
        return (int) -keys[link * WIDTH + 1];
    }

    long pairKeyAt(int link) {
        return keys[link * WIDTH + 2];
    }

    void clear() {
        size = 0;
    }

    /** Keeps the best {@code count} in any order but with the worst of them last, in linear time. */
    void keepBest(int count) {
        quicksort(0, size - 1, count - 1, count - 1);
        size = Math.min(size, count);
    }

    /** Keeps the best {@code count}, best first. */
    void sortBest(int count) {
        quicksort(0, size - 1, 0, count - 1);
        size = Math.min(size, count);
    }

    /** Sorts only as far as it takes to put the right links at the positions {@code first} to {@code last}. */
    private void quicksort(int from, int to, int first, int last) {
        while (to - from >= INSERTION_SORT_SIZE && from <= last && to >= first) {
            if (to - from > CHECKED_SIZE) {
                job.check();
            }
            int split = partition(from, to);
            if (split - from < to - split) {
                quicksort(from, split, first, last);
                from = split + 1;
            } else {
                quicksort(split + 1, to, first, last);
                to = split;
            }
        }
        if (from <= last && to >= first) {
            insertionSort(from, to);
        }
    }

    /** Hoare's scheme, around a link picked by a hash so that no order of input is slow. */
    private int partition(int from, int to) {
        long scattered = ((pairKeyAt(from) + to) * 0x9E3779B97F4A7C15L) >>> 32;
        int pivot = (from + (int) ((scattered * (to - from)) >>> 32)) * WIDTH;
        long score = keys[pivot];
        long tie = keys[pivot + 1];
        long pair = keys[pivot + 2];
        for (int low = from, high = to; ; low++, high--) {
            while (compare(low, score, tie, pair) < 0) {
                low++;
            }
            while (compare(high, score, tie, pair) > 0) {
                high--;
            }
            if (low >= high) {
                return high;
            }
            int at = low * WIDTH;
            long lowScore = keys[at];
            long lowTie = keys[at + 1];
            long lowPair = keys[at + 2];
            move(high, low);
            put(high, lowScore, lowTie, lowPair);
        }
    }

    private void insertionSort(int from, int to) {
        for (int next = from + 1; next <= to; next++) {
            sink(next, from, keys[next * WIDTH], keys[next * WIDTH + 1], keys[next * WIDTH + 2]);
        }
    }

    /** Puts a link among the sorted ones before a free place. */
    private void sink(int place, int first, long score, long tie, long pair) {
        for (; place > first && compare(place - 1, score, tie, pair) > 0; place--) {
            move(place - 1, place);
        }
        put(place, score, tie, pair);
    }

    private int compare(int link, long score, long tie, long pair) {
        int at = link * WIDTH;
        if (keys[at] != score) {
            return keys[at] < score ? -1 : 1;
        }
        return keys[at + 1] != tie ? Long.compare(keys[at + 1], tie) : Long.compare(keys[at + 2], pair);
    }

    private void move(int from, int to) {
        put(to, keys[from * WIDTH], keys[from * WIDTH + 1], keys[from * WIDTH + 2]);
    }

    private void put(int link, long score, long tie, long pair) {
        keys[link * WIDTH] = score;
        keys[link * WIDTH + 1] = tie;
        keys[link * WIDTH + 2] = pair;
    }
}
