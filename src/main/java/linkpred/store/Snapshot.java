package linkpred.store;

import java.util.Objects;
import linkpred.graph.Graph;
import linkpred.graph.GraphSpec;
import linkpred.graph.History;
import linkpred.graph.Moment;
import linkpred.graph.NodeLabels;
import linkpred.graph.Relationships;
import org.jspecify.annotations.Nullable;

/** A graph as it was read from the store, all of it or some nodes' surroundings, with what else the reading found. */
public final class Snapshot {
    private final Graph graph;
    final @Nullable Relationships relationships;
    final @Nullable Times times;
    /** Only a scan counts these, and a patch does not keep them up. */
    final @Nullable Census census;
    /** Whether it is of a few nodes' surroundings, and so belongs to one call. */
    boolean partial;
    /** Set before the labels are first read, so that a commit which the reading misses is noted. */
    volatile boolean tracksLabels;
    /** Those of a whole graph are as committed, whoever read them. */
    volatile @Nullable NodeLabels labels;

    Snapshot(Graph graph, @Nullable Relationships relationships, @Nullable Times times, @Nullable Census census) {
        this.graph = graph;
        this.relationships = relationships;
        this.times = times;
        this.census = census;
    }

    public Graph graph() {
        return graph;
    }

    /** For a snapshot that was read with {@link Detail#HISTORY}. */
    public History history() {
        return new History(
                graph,
                Objects.requireNonNull(relationships),
                times != null && times.example().date());
    }

    /** For a snapshot that was read with {@link Detail#CENSUS}. */
    public Census census() {
        return Objects.requireNonNull(census);
    }

    boolean has(Detail detail) {
        return switch (detail) {
            case LINKS -> true;
            case HISTORY -> relationships != null;
            case CENSUS -> census != null;
        };
    }

    void requireComparable(GraphSpec spec) {
        Moment asOf = spec.asOf();
        if (asOf != null && times != null) {
            asOf.comparedWith(times.example().date(), GraphSpec.AS_OF);
        }
    }

    /** Without what has been derived from the graph. */
    public long bytes() {
        NodeLabels known = labels;
        return graph.bytes()
                + (relationships == null ? 0 : relationships.bytes())
                + (known == null ? 0 : known.bytes());
    }
}
