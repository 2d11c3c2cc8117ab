package linkpred.measure;

import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import linkpred.run.Job;
import linkpred.run.Settings;

/**
 * A value for each node, mostly 0, with a list of the nodes that were touched, so that reading and clearing it cost only
 * those. A few are kept between calls: allocating one would cost a small question on a large graph more than its answer.
 */
public final class SparseVector {
    private static final int BYTES_PER_NODE = Double.BYTES + Integer.BYTES;
    private static final int KEPT_PER_THREAD = 16;
    private static final int LEAST_KEPT_NODES = 1024;
    private static final BlockingQueue<SoftReference<SparseVector>> KEPT =
            new ArrayBlockingQueue<>(KEPT_PER_THREAD * Settings.THREADS);

    private final double[] values;
    private final int[] touched;
    private int size;

    private SparseVector(int capacity) {
        values = new double[capacity];
        // One more, as a node is written to the list before it is known to be new.
        touched = new int[capacity + 1];
    }

    /** A vector of zeros, until the job closes. */
    public static SparseVector borrow(int nodeCount, Job job) {
        // With room to spare, it still serves after nodes have been added.
        int capacity = job.reserveArray(nodeCount + (long) nodeCount / 16, BYTES_PER_NODE);
        if (nodeCount < LEAST_KEPT_NODES) {
            return new SparseVector(capacity);
        }
        SoftReference<SparseVector> reference = KEPT.poll();
        SparseVector kept = reference == null ? null : reference.get();
        SparseVector vector = kept != null && kept.values.length >= nodeCount ? kept : new SparseVector(capacity);
        job.onClose(() -> {
            vector.clear();
            KEPT.offer(new SoftReference<>(vector));
        });
        return vector;
    }

    /** Adds an amount above 0. */
    public void add(int node, double amount) {
        double before = values[node];
        values[node] = before + amount;
        touched[size] = node;
        size += isZero(before);
    }

    /** Adds one amount above 0 to a run of nodes. */
    public void addToAll(int[] nodes, int from, int to, double amount) {
        addBelow(nodes, from, to, Integer.MAX_VALUE, amount);
    }

    /**
     * The same for a rising run, up to the first node at or above a limit: the inner loop of the two-hop measures.
     *
     * @return how many it added to
     */
    public int addBelow(int[] nodes, int from, int to, int limit, double amount) {
        double[] sums = values;
        int[] listed = touched;
        int count = size;
        int i = from;
        for (; i < to && nodes[i] < limit; i++) {
            double before = sums[nodes[i]];
            sums[nodes[i]] = before + amount;
            listed[count] = nodes[i];
            count += isZero(before);
        }
        size = count;
        return i - from;
    }

    /**
     * As {@link #addBelow}, but at twice the speed, as it does not list the nodes. Follow it with {@link #relist}.
     *
     * @return how many it added to
     */
    public int addUnlisted(int[] nodes, int from, int to, int limit, double amount) {
        double[] sums = values;
        int i = from;
        for (; i < to && nodes[i] < limit; i++) {
            sums[nodes[i]] += amount;
        }
        return i - from;
    }

    /** Lists those of the nodes below {@code limit} that have at least a value above 0, and erases the others. */
    public void relist(int limit, double least) {
        int count = 0;
        for (int node = 0; node < limit; node++) {
            double value = values[node];
            // Which nodes pass is unpredictable, so the sign of the difference decides without a branch.
            long fails = Double.doubleToRawLongBits(value - least) >> 63;
            values[node] = Double.longBitsToDouble(Double.doubleToRawLongBits(value) & ~fails);
            touched[count] = node;
            count += 1 + (int) fails;
        }
        size = count;
    }

    /** 1 or 0 without a branch, which the processor could not predict. */
    private static int isZero(double notNegative) {
        return (int) ((Double.doubleToRawLongBits(notNegative) - 1) >>> 63);
    }

    public double get(int node) {
        return values[node];
    }

    /** Sets a value to 0, but leaves the node among the touched. Add nothing more before {@link #clear}. */
    public void erase(int node) {
        values[node] = 0;
    }

    /** Reads a value and erases it, which saves {@link #clear} a pass if all are taken. */
    public double take(int node) {
        double value = values[node];
        values[node] = 0;
        return value;
    }

    /** Clears a vector whose touched nodes have all been {@link #take taken}. */
    public void forgetTaken() {
        size = 0;
    }

    /** How many nodes were touched. */
    public int size() {
        return size;
    }

    /** The touched nodes, in the order of their first touch. */
    public int node(int position) {
        return touched[position];
    }

    public void clear() {
        if (size > values.length / 8) {
            Arrays.fill(values, 0);
        } else {
            for (int i = 0; i < size; i++) {
                values[touched[i]] = 0;
            }
        }
        size = 0;
    }
}
