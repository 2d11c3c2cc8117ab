package linkpred.measure.path;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Two searches that grow towards each other from the ends of a pair. The one that will have cost less goes next. The
 * source's is kept for its next pair, and each target's search counts against it, so a source with many targets goes
 * further.
 */
final class BidirectionalSearch<F extends GrowingSearch> {
    private static final int NO_SOURCE = -1;

    final F forward;

    private final Supplier<F> backwards;
    private @Nullable F backward;
    private int source = NO_SOURCE;
    /** The links read from this source, less those read from its targets. */
    private long forwardLead;

    BidirectionalSearch(F forward, Supplier<F> backwards) {
        this.forward = forward;
        this.backwards = backwards;
    }

    /** Starts {@link #forward} for a row, which may leave it in a state that no pair can go on from. */
    void startRow(int root) {
        source = NO_SOURCE;
        forward.start(root);
    }

    /** Makes the next pair start anew, even from the same source. */
    void forgetSource() {
        source = NO_SOURCE;
    }

    void startSource(int root) {
        if (root != source) {
            source = root;
            forwardLead = 0;
            forward.start(root);
        }
    }

    /** Returns the search against the arrows. */
    F startTarget(int root) {
        if (backward == null) {
            backward = backwards.get();
        }
        backward.start(root);
        return backward;
    }

    boolean forwardIsCheaperThan(F other) {
        return forwardLead + forward.nextCost() <= other.nextCost();
    }

    /** Call before the search takes its step. */
    void charge(F side) {
        forwardLead += side.equals(forward) ? side.nextCost() : -side.nextCost();
    }
}
