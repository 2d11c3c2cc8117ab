package linkpred.measure.path;

import linkpred.linalg.SparseVector;
import linkpred.run.Job;

/**
 * A number of about 32 digits for each of a few nodes, in double-double arithmetic: a high part, and the low part that
 * rounding took from it (Dekker, 1971). A sum kept so rounds to the same double in any order, which makes a score the
 * same from both of its ends.
 */
final class DoubleDoubleVector {
    static final int ABSENT = -1;

    private final SparseVector slots;
    private final Job job;
    private double[] parts = {};

    DoubleDoubleVector(int nodeCount, Job job) {
        this.slots = SparseVector.borrow(nodeCount, job);
        this.job = job;
    }

    /** What rounding takes from {@code a + b}. */
    static double lostInSum(double a, double b) {
        double sum = a + b;
        double ofB = sum - a;
        return (a - (sum - ofB)) + (b - ofB);
    }

    /** What rounding takes from {@code a * b}. */
    static double lostInProduct(double a, double b) {
        return Math.fma(a, b, -(a * b));
    }

    int slotOf(int node) {
        return (int) slots.get(node) - 1;
    }

    /** Gives a node that has no slot the next one, which holds 0. */
    int insert(int node) {
        int slot = slots.size();
        parts = job.grow(parts, 2 * (slot + 1L));
        slots.add(node, slot + 1);
        set(slot, 0, 0);
        return slot;
    }

    int node(int slot) {
        return slots.node(slot);
    }

    double high(int slot) {
        return parts[2 * slot];
    }

    double low(int slot) {
        return parts[2 * slot + 1];
    }

    void set(int slot, double high, double low) {
        parts[2 * slot] = high;
        parts[2 * slot + 1] = low;
    }

    void add(int slot, double high, double low) {
        set(slot, high(slot) + high, low(slot) + low + lostInSum(high(slot), high));
    }

    void clear() {
        slots.clear();
    }
}
