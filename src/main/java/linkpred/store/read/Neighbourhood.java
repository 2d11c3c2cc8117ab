package linkpred.store.read;

import java.util.stream.LongStream;
import linkpred.measure.Reach.Ring;
import org.jspecify.annotations.Nullable;

/** The nodes that a question is about, by their store ids, and how far around them its answer depends on the graph. */
public final class Neighbourhood {
    final long[] sources;
    /** The other ends of pairs, or null for the rows of the sources. */
    final long @Nullable [] targets;

    final Ring ring;

    private Neighbourhood(long[] sources, long @Nullable [] targets, Ring ring) {
        this.sources = sources;
        this.targets = targets;
        this.ring = ring;
    }

    public static Neighbourhood ofSources(long[] sources, Ring ring) {
        return new Neighbourhood(sources, null, ring);
    }

    public static Neighbourhood ofPairs(long[] sources, long[] targets, Ring ring) {
        return new Neighbourhood(sources, targets, ring);
    }

    /** Whether it is less than the whole graph. */
    public boolean isLocal() {
        return ring != Ring.EVERYTHING;
    }

    /** The ends of its pairs, which get a score even if they have no link. A source without a link has no rows. */
    public long[] pairEnds() {
        return targets == null
                ? new long[0]
                : LongStream.concat(LongStream.of(sources), LongStream.of(targets))
                        .toArray();
    }

    /** The same nodes, with only their own relationships. */
    public Neighbourhood endsOnly() {
        return new Neighbourhood(sources, targets, Ring.ENDS);
    }

    /** The least that reading it can cost. */
    public double leastNanos() {
        return NeighbourhoodReader.nanosFor(sources.length, 0);
    }
}
