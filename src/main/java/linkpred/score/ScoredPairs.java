package linkpred.score;

import java.util.Arrays;
import linkpred.run.Job;

/**
 * A list of scored pairs. Each is three longs that sort in the {@link TieOrder}. They lie in pages, so a long list is
 * never copied, and needs no contiguous free heap.
 */
public final class ScoredPairs {
    private static final int WIDTH = 3;
    private static final int PAGE_BITS = 13;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;
    private static final int BYTES_EACH = WIDTH * Long.BYTES;
    private static final int LEAST_CAPACITY = 16;

    private final Job job;
    private long[][] pages = {{}};
    private long capacity;
    private int size;

    /** The job holds the list's memory as it grows. */
    public ScoredPairs(Job job) {
        this.job = job;
    }

    private static long scoreKey(double score) {
        return ~TieOrder.scoreKey(score);
    }

    public void add(int source, int target, double score, int tie) {
        makeRoom(size + 1L);
        put(size++, scoreKey(score), -tie, TieOrder.pairKey(source, target));
    }

    /** Adds to a sorted list of one page. If the list is full, the link must beat the last, which it pushes out. */
    void insert(int source, int target, double score, int tie, int most) {
        if (size < most) {
            makeRoom(++size);
        }
        long[] keys = pages[0];
        long scoreKey = scoreKey(score);
        long pair = TieOrder.pairKey(source, target);
        int at = (size - 1) * WIDTH;
        for (; at > 0 && compare(keys, at - WIDTH, scoreKey, -tie, pair) > 0; at -= WIDTH) {
            put(keys, at, keys[at - WIDTH], keys[at - WIDTH + 1], keys[at - WIDTH + 2]);
        }
        put(keys, at, scoreKey, -tie, pair);
    }

    public void addAll(ScoredPairs other) {
        makeRoom((long) size + other.size);
        for (int link = 0, run; link < other.size; link += run, size += run) {
            run = Math.min(other.size - link, PAGE_SIZE - Math.max(link % PAGE_SIZE, size % PAGE_SIZE));
            System.arraycopy(other.page(link), at(link), page(size), at(size), run * WIDTH);
        }
    }

    /** Adds those that the floor admits. */
    void addAll(ScoredPairs other, Floor floor) {
        makeRoom((long) size + other.size);
        long least = scoreKey(floor.score());
        for (int link = 0; link < other.size; link++) {
            long[] keys = other.page(link);
            int at = at(link);
            if (compare(keys, at, least, -floor.tie(), floor.pairKey()) <= 0) {
                put(size++, keys[at], keys[at + 1], keys[at + 2]);
            }
        }
    }

    private void makeRoom(long count) {
        if (count <= capacity) {
            return;
        }
        long wanted = count > PAGE_SIZE
                ? Math.ceilDiv(count, PAGE_SIZE) * PAGE_SIZE
                : Math.min(PAGE_SIZE, Math.max(Math.max(count, LEAST_CAPACITY), 2 * capacity));
        int length = job.reserveArray(wanted, 0);
        job.reserve((length - capacity) * BYTES_EACH);
        if (capacity < PAGE_SIZE) {
            pages[0] = Arrays.copyOf(pages[0], Math.min(length, PAGE_SIZE) * WIDTH);
        }
        if (length / PAGE_SIZE > pages.length) {
            pages = Arrays.copyOf(pages, 2 * (length / PAGE_SIZE));
        }
        for (int page = (int) Math.max(1, capacity / PAGE_SIZE); page < length / PAGE_SIZE; page++) {
            pages[page] = new long[PAGE_SIZE * WIDTH];
        }
        capacity = length;
    }

    /** The same links, whose memory another job holds. This list must not be used again. */
    public ScoredPairs heldBy(Job holder) {
        job.handOver(capacity * BYTES_EACH, holder);
        ScoredPairs moved = new ScoredPairs(holder);
        moved.pages = pages;
        moved.capacity = capacity;
        moved.size = size;
        return moved;
    }

    private long[] page(int link) {
        return pages[link >>> PAGE_BITS];
    }

    private static int at(int link) {
        return (link & (PAGE_SIZE - 1)) * WIDTH;
    }

    public int size() {
        return size;
    }

    public int source(int link) {
        return TieOrder.sourceOf(pairKeyAt(link));
    }

    public int target(int link) {
        return TieOrder.targetOf(pairKeyAt(link));
    }

    public double score(int link) {
        return TieOrder.scoreOf(~page(link)[at(link)]);
    }

    /** The common neighbours if the scorer breaks ties by them, and otherwise 0. */
    public int tie(int link) {
        return (int) -page(link)[at(link) + 1];
    }

    long pairKeyAt(int link) {
        return page(link)[at(link) + 2];
    }

    /** The place of the last pair. */
    Floor last() {
        return new Floor(score(size - 1), tie(size - 1), pairKeyAt(size - 1));
    }

    public void clear() {
        size = 0;
    }

    /** Keeps the best {@code count} in any order but with the worst of them last, in linear time. */
    void keepBest(int count) {
        new Quickselect(this, count - 1, count - 1, job).sort(0, size - 1);
        size = Math.min(size, count);
    }

    /** Keeps the best {@code count}, best first. */
    void sortBest(int count) {
        new Quickselect(this, 0, count - 1, job).sort(0, size - 1);
        size = Math.min(size, count);
    }

    /**
     * Hoare's scheme, around one of the links from {@code from} to before {@code to}.
     *
     * @return the last position of the better part
     */
    int partition(int from, int to, int pivot) {
        long score = page(pivot)[at(pivot)];
        long tie = page(pivot)[at(pivot) + 1];
        long pair = pairKeyAt(pivot);
        for (int low = from, high = to; ; low++, high--) {
            while (compare(page(low), at(low), score, tie, pair) < 0) {
                low++;
            }
            while (compare(page(high), at(high), score, tie, pair) > 0) {
                high--;
            }
            if (low >= high) {
                return high;
            }
            swap(low, high);
        }
    }

    boolean isBetter(int link, int other) {
        long[] keys = page(other);
        return compare(page(link), at(link), keys[at(other)], keys[at(other) + 1], keys[at(other) + 2]) < 0;
    }

    void swap(int link, int other) {
        long[] keys = page(link);
        long[] others = page(other);
        int at = at(link);
        long score = keys[at];
        long tie = keys[at + 1];
        long pair = keys[at + 2];
        put(keys, at, others[at(other)], others[at(other) + 1], others[at(other) + 2]);
        put(others, at(other), score, tie, pair);
    }

    private static int compare(long[] keys, int at, long score, long tie, long pair) {
        if (keys[at] != score) {
            return keys[at] < score ? -1 : 1;
        }
        return keys[at + 1] != tie ? Long.compare(keys[at + 1], tie) : Long.compare(keys[at + 2], pair);
    }

    private void put(int link, long score, long tie, long pair) {
        put(page(link), at(link), score, tie, pair);
    }

    private static void put(long[] keys, int at, long score, long tie, long pair) {
        keys[at] = score;
        keys[at + 1] = tie;
        keys[at + 2] = pair;
    }
}
