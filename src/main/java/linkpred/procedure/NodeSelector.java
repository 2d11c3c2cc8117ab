package linkpred.procedure;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import linkpred.graph.NodeLabels;
import linkpred.graph.NodeSet;
import linkpred.graph.Nodes;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.store.SchemaReader;
import linkpred.store.Store;
import linkpred.store.cache.GraphReader;
import linkpred.store.read.Snapshot;
import linkpred.store.read.VisitorPatch;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;

/** The value of `sources`, `targets` or `exclude`: all nodes, those of a label, or some by their store ids. */
final class NodeSelector {
    static final Key<NodeSelector> SOURCES = key("sources", "Who may be node1. It narrows the answer, not the graph.");
    static final Key<NodeSelector> TARGETS =
            key("targets", "Who may be node2.").byDefault("the nodes that fit a type to predict");
    static final Key<NodeSelector> EXCLUDE =
            key("exclude", "Nodes that are never node2.").byDefault("none");

    static final NodeSelector ALL = new NodeSelector(null, null);
    static final NodeSelector NOBODY = new NodeSelector(null, new long[0]);

    final @Nullable String label;
    final long @Nullable [] ids;

    /** The labels of a node that the store does not have. */
    private final @Nullable Set<String> visitorLabels;

    private NodeSelector(@Nullable String label, long @Nullable [] ids) {
        this(label, ids, null);
    }

    private NodeSelector(@Nullable String label, long @Nullable [] ids, @Nullable Set<String> visitorLabels) {
        this.label = label;
        this.ids = ids;
        this.visitorLabels = visitorLabels;
    }

    static NodeSelector ofVisitor(Set<String> labels) {
        return new NodeSelector(null, new long[] {VisitorPatch.ID}, labels);
    }

    /** For one of its {@link #ids}. */
    Set<String> labelsOf(long node, Store store) {
        return visitorLabels == null ? SchemaReader.labelsOf(node, store) : visitorLabels;
    }

    private static Key<NodeSelector> key(String name, String description) {
        return Key.of(name, "a node, a list of nodes or a label", description, NodeSelector::read)
                .byDefault("all nodes");
    }

    /** A null in a list, as a failed OPTIONAL MATCH leaves one, is nobody. */
    private static @Nullable NodeSelector read(Object value) {
        if (value instanceof Node node) {
            return new NodeSelector(null, new long[] {id(node)});
        }
        List<?> items = value instanceof List<?> list ? list : List.of(value);
        if (items.size() == 1 && items.getFirst() instanceof String label) {
            return new NodeSelector(label, null);
        }
        return items.stream().allMatch(item -> item == null || item instanceof Node)
                ? new NodeSelector(
                        null,
                        items.stream()
                                .filter(Objects::nonNull)
                                .mapToLong(node -> id((Node) node))
                                .toArray())
                : null;
    }

    /** Null for the key is nobody, so that a failed OPTIONAL MATCH never starts a job on the selectorle graph. */
    static NodeSelector of(Config config, Key<NodeSelector> key, Store store) {
        NodeSelector selector = config.isNull(key) ? NOBODY : config.getOr(key, ALL);
        if (selector.label != null) {
            store.names().requireLabel(key, selector.label);
        }
        return selector;
    }

    @SuppressWarnings("removal") // Numeric ids are what the kernel's cursors speak.
    static long id(Node node) {
        return node.getId();
    }

    boolean isNobody() {
        return ids != null && ids.length == 0;
    }

    boolean isAll() {
        return label == null && ids == null;
    }

    NodeSet in(Snapshot snapshot, GraphReader reader, Job job) {
        if (label != null) {
            return reader.labels(snapshot, job).with(label, job);
        }
        return ids == null
                ? NodeSet.all(snapshot.graph())
                : NodeSet.of(given(snapshot).toArray());
    }

    /** Those of the nodes that were given one by one which are in the graph. */
    IntStream given(Snapshot snapshot) {
        return Stream.ofNullable(ids)
                .flatMapToLong(LongStream::of)
                .mapToInt(snapshot.graph().nodes()::indexOf)
                .filter(node -> node != Nodes.ABSENT);
    }

    /** The numbers of the label sets that its nodes have. */
    BitSet labelSets(Snapshot snapshot, NodeLabels labels) {
        IntStream sets = ids != null
                ? given(snapshot).map(labels::setOf)
                : IntStream.range(0, labels.setCount())
                        .filter(set -> label == null || labels.labels(set).contains(label));
        return sets.collect(BitSet::new, BitSet::set, BitSet::or);
    }
}
