package linkpred.store.write;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The part of a named set of predictions that a write makes equal to its answer. Nodes are store ids. */
public final class Owned {
    /** The nodes where the part's relationships start, or null if they are not listed. */
    final long @Nullable [] starts;

    /** The label that those nodes have, or null. */
    final @Nullable String label;

    private final @Nullable Set<Arrow> arrows;

    private record Arrow(long start, long end) {}

    private Owned(long @Nullable [] starts, @Nullable String label, @Nullable Set<Arrow> arrows) {
        this.label = label;
        this.starts = starts;
        this.arrows = arrows;
    }

    public static Owned wholeSet() {
        return new Owned(null, null, null);
    }

    public static Owned startingAtLabel(String label) {
        return new Owned(null, label, null);
    }

    public static Owned startingAt(long[] sources) {
        return new Owned(LongStream.of(sources).distinct().toArray(), null, null);
    }

    public static Owned joining(long[] sources, long[] targets, boolean directed) {
        Set<Arrow> arrows = new HashSet<>();
        IntStream.range(0, sources.length).forEach(pair -> {
            arrows.add(new Arrow(sources[pair], targets[pair]));
            if (!directed) {
                arrows.add(new Arrow(targets[pair], sources[pair]));
            }
        });
        return new Owned(arrows.stream().mapToLong(Arrow::start).distinct().toArray(), null, arrows);
    }

    /** For a relationship that starts at one of the part's nodes. */
    boolean includes(long start, long end) {
        return arrows == null || arrows.contains(new Arrow(start, end));
    }
}
