package linkpred.measure.walk;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.BooleanSupplier;

/** One node's scores, none negative, as estimates whose errors shrink on demand until they are 0. */
public interface Approximation {
    /** Forgets the last root and begins with this one. */
    void start(int root);

    void refine();

    default void refineUntil(BooleanSupplier enough) {
        while (!enough.getAsBoolean()) {
            refine();
        }
    }

    double estimate(int node);

    /** The true score is at most this far from the estimate. */
    double error(int node);

    /** The node's score as it is reported, or NaN while its digits are not certain. */
    default double decided(int node, Precision precision) {
        return precision.ifDecided(estimate(node), error(node));
    }

    /** Whether all of them are {@link #decided}. It may work to that end. */
    default boolean decidesAll(IntList nodes, Precision precision) {
        for (int i = 0; i < nodes.size(); i++) {
            if (Double.isNaN(decided(nodes.getInt(i), precision))) {
                return false;
            }
        }
        return true;
    }

    /** At least the true error of every node whose score is wanted. */
    double largestError();

    /** How many nodes may have an estimate other than 0. */
    int reachedCount();

    /** Fills the list anew with the nodes whose estimate is at least this, which is above 0. */
    void listFrom(double least, IntList nodes);
}
