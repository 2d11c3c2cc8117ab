package linkpred.store;

import linkpred.measure.Reach.Ring;
import org.jspecify.annotations.Nullable;

/** The nodes that a question is about, by their store ids, and how far around them its answer depends on the graph. */
public final class Focus {
    final long[] sources;
    /** The other ends of pairs, or null for the rows of the sources. */
    final long @Nullable [] targets;

    final Ring ring;

    private Focus(long[] sources, long @Nullable [] targets, Ring ring) {
        this.sources = sources;
        this.targets = targets;
        this.ring = ring;
    }

    public static Focus onRows(long[] sources, Ring ring) {
        return new Focus(sources, null, ring);
    }

    public static Focus onPairs(long[] sources, long[] targets, Ring ring) {
        return new Focus(sources, targets, ring);
    }
}
