package linkpred.linalg;

import java.util.Arrays;
import linkpred.run.Job;
import linkpred.run.ScratchPool;

/**
 * A sparse accumulator (Gilbert, Moler and Schreiber, "Sparse matrices in MATLAB", 1992): a dense array, mostly 0, with
 * a list of the nodes that were touched, so that reading and clearing it cost only those.
 */
public final class SparseVector {
    private static final int BYTES_PER_NODE = Double.BYTES + Integer.BYTES;
    private static final ScratchPool<SparseVector> POOL =
            new ScratchPool<>(BYTES_PER_NODE, SparseVector::new, SparseVector::clear);

    private final double[] values;
    private final int[] touched;
    private int size;
    /** Whether nodes may have a value without being listed, as when a call is stopped in the middle of a row. */
    private boolean unlisted;

    private SparseVector(int capacity) {
        values = new double[capacity];
        // One more, as a node is written to the list before it is known to be new.
        touched = new int[capacity + 1];
    }

    /** A vector of zeros, until the job closes. */
    public static SparseVector borrow(int nodeCount, Job job) {
        return POOL.borrow(nodeCount, job);
    }

    /** Adds an amount above 0. */
    public void add(int node, double amount) {
        double before = values[node];
        values[node] = before + amount;
        touched[size] = node;
        size += isZero(before);
    }

    /** Adds one amount above 0 to a run of nodes: the inner loop of a sparse matrix product. */
    public void addToAll(int[] nodes, int from, int to, double amount) {
        double[] sums = values;
        int[] listed = touched;
        int count = size;
        for (int i = from; i < to; i++) {
            int node = nodes[i];
            double before = sums[node];
            sums[node] = before + amount;
            listed[count] = node;
            count += isZero(before);
        }
        size = count;
    }

    /**
     * As {@link #addToAll}, but at twice the speed, as it does not list the nodes. Follow it with {@link #drainBelow}
     * or {@link #listAnew}.
     */
    public void addUnlisted(int[] nodes, int from, int to, double amount) {
        unlisted = true;
        double[] sums = values;
        for (int i = from; i < to; i++) {
            sums[nodes[i]] += amount;
        }
    }

    /**
     * Clears the vector, and copies the values that reach {@code least} into arrays with room for one more than all.
     *
     * @return how many it copied
     */
    public int drain(double least, int[] nodes, double[] amounts) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            count += move(touched[i], least, nodes, amounts, count);
        }
        size = 0;
        return count;
    }

    /** The same for all nodes below a limit, listed or not. */
    public int drainBelow(int limit, double least, int[] nodes, double[] amounts) {
        int count = 0;
        for (int node = 0; node < limit; node++) {
            count += move(node, least, nodes, amounts, count);
        }
        unlisted = false;
        return count;
    }

    /** Which values pass is unpredictable, so all are copied, and the sign of a difference tells whether one stays. */
    private int move(int node, double least, int[] nodes, double[] amounts, int place) {
        double value = values[node];
        values[node] = 0;
        nodes[place] = node;
        amounts[place] = value;
        return (int) (~Double.doubleToRawLongBits(value - least) >>> 63);
    }

    /**
     * Keeps so many of the touched nodes in their places, and lists after them all others below a limit, in rising
     * order.
     */
    public void listAnew(int kept, int limit) {
        negateFirst(kept);
        int count = kept;
        for (int node = 0; node < limit; node++) {
            touched[count] = node;
            count += (int) (Double.doubleToRawLongBits(0 - values[node]) >>> 63);
        }
        size = count;
        unlisted = false;
        negateFirst(kept);
    }

    private void negateFirst(int count) {
        for (int i = 0; i < count; i++) {
            values[touched[i]] = -values[touched[i]];
        }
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

    /** How many nodes were touched. */
    public int size() {
        return size;
    }

    /** The touched nodes, in the order of their first touch. */
    public int node(int position) {
        return touched[position];
    }

    public void clear() {
        if (unlisted || size > values.length / 8) {
            Arrays.fill(values, 0);
        } else {
            for (int i = 0; i < size; i++) {
                values[touched[i]] = 0;
            }
        }
        size = 0;
        unlisted = false;
    }
}
