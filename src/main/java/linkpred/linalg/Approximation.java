package linkpred.linalg;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.BooleanSupplier;

/** A vector with no negative entry, known by estimates whose error bounds shrink on demand until they are 0. */
public interface Approximation {
    /** Begins anew, with the vector that belongs to this root. */
    void start(int root);

    /** One iteration. */
    void refine();

    default void refineUntil(BooleanSupplier enough) {
        while (!enough.getAsBoolean()) {
            refine();
        }
    }

    double estimate(int node);

    /** The true entry is at most this far from the estimate. */
    double error(int node);

    /** At least the true error of every entry that is wanted. */
    double largestError();

    /** How many nodes may have an estimate other than 0. */
    int supportSize();

    /** Fills the list anew with the nodes whose estimate is at least this, which is above 0. */
    void listAtLeast(double least, IntList nodes);
}
