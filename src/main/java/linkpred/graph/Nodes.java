package linkpred.graph;

import java.util.Arrays;
import linkpred.run.Job;

/**
 * Numbers a graph's nodes from 0 in the order of their store ids. A scan, a patch and a read of a few nodes'
 * neighbourhood therefore all meet the nodes in the same order, and sums and ties come out the same.
 */
public final class Nodes {
    public static final int ABSENT = -1;

    private static final int NODES_PER_BUCKET = 4;

    private final long[] ids;
    private final long first;
    private final long span;
    private final int shift;
    /** Where each range of ids begins, which keeps the search short. Empty if the ids have no gap. */
    private final int[] buckets;

    /** Takes over an array of rising ids. */
    public Nodes(long[] ids) {
        this.ids = ids;
        first = ids.length == 0 ? 0 : ids[0];
        span = ids.length == 0 ? 0 : ids[ids.length - 1] - first + 1;
        shift = Long.SIZE - Long.numberOfLeadingZeros(span / (ids.length / NODES_PER_BUCKET + 1));
        buckets = new int[span == ids.length ? 0 : (int) (span >> shift) + 2];
        if (buckets.length > 0) {
            for (long id : ids) {
                buckets[(int) ((id - first) >> shift) + 1]++;
            }
            for (int bucket = 1; bucket < buckets.length; bucket++) {
                buckets[bucket] += buckets[bucket - 1];
            }
        }
    }

    /** Some nodes and a few with higher ids, in buckets of the same width. */
    private Nodes(Nodes before, long[] ids) {
        this.ids = ids;
        first = before.first;
        span = ids[ids.length - 1] - first + 1;
        shift = before.shift;
        buckets = Arrays.copyOf(before.buckets, (int) (span >> shift) + 2);
        Arrays.fill(buckets, before.buckets.length, buckets.length, before.count());
        int node = before.count();
        for (int bucket = (int) ((ids[node] - first) >> shift) + 1; bucket < buckets.length; bucket++) {
            while (node < ids.length && (ids[node] - first) >> shift < bucket) {
                node++;
            }
            buckets[bucket] = node;
        }
    }

    public int count() {
        return ids.length;
    }

    public long id(int node) {
        return buckets.length == 0 ? first + node : ids[node];
    }

    /** The number of the node with this store id, or {@link #ABSENT}. */
    public int indexOf(long id) {
        long offset = id - first;
        if (offset < 0 || offset >= span) {
            return ABSENT;
        }
        if (buckets.length == 0) {
            return (int) offset;
        }
        int bucket = (int) (offset >> shift);
        return Math.max(ABSENT, Arrays.binarySearch(ids, buckets[bucket], buckets[bucket + 1], id));
    }

    /** These nodes with some more and some fewer. Both lists rise; those to add are absent and those to remove present. */
    public Nodes with(long[] added, long[] removed, Job job) {
        if (added.length == 0 && removed.length == 0) {
            return this;
        }
        if (removed.length == 0 && added[0] >= first + span) {
            return append(added, job);
        }
        long[] next = job.longs((long) ids.length + added.length - removed.length);
        int size = 0;
        int a = 0;
        int r = 0;
        for (long id : ids) {
            while (a < added.length && added[a] < id) {
                next[size++] = added[a++];
            }
            if (r < removed.length && removed[r] == id) {
                r++;
            } else {
                next[size++] = id;
            }
        }
        System.arraycopy(added, a, next, size, added.length - a);
        return new Nodes(next);
    }

    private Nodes append(long[] higher, Job job) {
        long[] next = Arrays.copyOf(ids, job.reserveArray((long) ids.length + higher.length, Long.BYTES));
        System.arraycopy(higher, 0, next, ids.length, higher.length);
        boolean bucketsServe = buckets.length > 0 && (next[next.length - 1] - first) >> shift < next.length;
        return bucketsServe ? new Nodes(this, next) : new Nodes(next);
    }

    /** Whether all the other nodes are here, with the same numbers. */
    public boolean startsWith(Nodes other) {
        int count = other.ids.length;
        return this == other || (count <= ids.length && Arrays.equals(ids, 0, count, other.ids, 0, count));
    }

    public long bytes() {
        return (long) Long.BYTES * ids.length + (long) Integer.BYTES * buckets.length;
    }
}
