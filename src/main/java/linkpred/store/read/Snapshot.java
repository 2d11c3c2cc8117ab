package linkpred.store.read;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import linkpred.graph.Graph;
import linkpred.graph.History;
import linkpred.graph.Moment;
import linkpred.graph.NodeLabels;
import linkpred.run.Key;
import org.jspecify.annotations.Nullable;

/** A graph as it was read from the store, with what else the reading found. */
public final class Snapshot {
    /** Which of the graph's nodes it holds. */
    enum Extent {
        ALL_NODES,
        /** All that have a relationship, and perhaps some others. */
        LINKED_NODES,
        /** Those around a few. It belongs to one call. */
        NEIGHBOURHOOD
    }

    final Extent extent;
    final @Nullable History history;
    final PropertyEvidence evidence;
    /** Only a scan counts these, and a patch does not keep them up. */
    final @Nullable RelationshipCounts counts;
    /** By the property's name. */
    final Map<String, PropertyIndex> propertyIndexes = new ConcurrentHashMap<>();
    /** Set before the labels are first read, so that a commit which the reading misses is noted. */
    volatile boolean tracksLabels;
    /** Those of a whole graph are as committed, whoever read them. */
    volatile @Nullable NodeLabels labels;

    private final Graph graph;

    Snapshot(
            Graph graph,
            Extent extent,
            @Nullable History history,
            PropertyEvidence evidence,
            @Nullable RelationshipCounts counts) {
        this.graph = graph;
        this.extent = extent;
        this.history = history;
        this.evidence = evidence;
        this.counts = counts;
    }

    public Graph graph() {
        return graph;
    }

    /** For a snapshot that was read with {@link Detail#HISTORY}. */
    public History history() {
        return Objects.requireNonNull(history);
    }

    /** For a snapshot that was read with {@link Detail#COUNTS}. */
    public RelationshipCounts counts() {
        return Objects.requireNonNull(counts);
    }

    public boolean has(Detail detail) {
        return switch (detail) {
            case LINKS -> true;
            case HISTORY -> history != null;
            case COUNTS -> counts != null;
        };
    }

    /** Whether it holds the whole graph but for nodes that have no relationship. */
    public boolean omitsIsolatedNodes() {
        return extent == Extent.LINKED_NODES;
    }

    /** Whether a change to its nodes' labels matters to it. */
    public boolean tracksLabels() {
        return tracksLabels;
    }

    /** Refuses a key's value that is of another kind or unit than the graph's times. */
    public void requireComparable(Moment limit, Key<Moment> key) {
        evidence.requireComparable(limit, key);
    }

    /** Patches carry the index on for as long as the graph's tokens name the property. */
    @SuppressWarnings("unchecked") // All callers keep one type of index.
    public <T extends PropertyIndex> T propertyIndex(String name, Supplier<T> make) {
        return (T) propertyIndexes.computeIfAbsent(name, _ -> make.get());
    }

    /** Without what has been derived from the graph. */
    public long bytes() {
        NodeLabels known = labels;
        long bytes = graph.bytes() + (history == null ? 0 : history.bytes()) + (known == null ? 0 : known.bytes());
        for (PropertyIndex index : propertyIndexes.values()) {
            bytes += index.bytes();
        }
        return bytes;
    }
}
