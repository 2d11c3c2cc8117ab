package linkpred.store.read;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import linkpred.graph.NodeLabels;
import linkpred.graph.Nodes;
import linkpred.run.Job;
import linkpred.store.kernel.Cursors;
import linkpred.store.kernel.TransactionContext;
import org.jspecify.annotations.Nullable;
import org.neo4j.internal.kernel.api.TokenSet;
import org.neo4j.storageengine.api.txstate.ReadableTransactionState;

/** Reads the labels of a graph's nodes, either as they are committed or with the transaction's own changes. */
public final class LabelReader implements AutoCloseable {
    /** About what reading one node's labels costs. */
    public static final int NANOS_PER_NODE = 150;

    private final GraphTokens tokens;
    private final Cursors cursors;

    /** The changes to leave out, or null to read what the transaction sees. */
    private final @Nullable ReadableTransactionState ignored;

    private final Map<IntList, Set<String>> names = new HashMap<>();

    LabelReader(TransactionContext context, GraphTokens tokens, boolean committed) {
        this.tokens = tokens;
        this.cursors = new Cursors(context.kernel());
        this.ignored = committed ? context.state() : null;
    }

    /** Those that a snapshot keeps. They lack the transaction's changes if {@link #lackOwnChanges} says so. */
    public static NodeLabels of(Snapshot snapshot, TransactionContext context, GraphTokens tokens, Job job) {
        NodeLabels labels = snapshot.labels;
        if (labels == null) {
            snapshot.tracksLabels = true;
            Nodes nodes = snapshot.graph().nodes();
            try (LabelReader reader = new LabelReader(context, tokens, lackOwnChanges(snapshot))) {
                labels = NodeLabels.of(nodes.count(), node -> reader.read(nodes.id(node)), job);
            }
            snapshot.labels = labels;
        }
        return labels;
    }

    /** Other transactions may come to see the labels of a whole graph. */
    public static boolean lackOwnChanges(Snapshot snapshot) {
        return snapshot.extent != Snapshot.Extent.NEIGHBOURHOOD;
    }

    /** Some labels, with those of a few nodes as the transaction sees them. */
    public static NodeLabels withOwnChanges(
            NodeLabels labels, Nodes nodes, int[] changed, TransactionContext context, GraphTokens tokens, Job job) {
        try (LabelReader reader = new LabelReader(context, tokens, false)) {
            return labels.patched(changed, node -> reader.read(nodes.id(node)), null, nodes.count(), job);
        }
    }

    Set<String> read(long id) {
        if (!cursors.toNode(id) || (ignored != null && ignored.nodeIsAddedInThisBatch(id))) {
            return Set.of();
        }
        TokenSet labels = ignored == null ? cursors.node.labels() : cursors.node.labelsIgnoringTxStateSetRemove();
        return names.computeIfAbsent(
                IntList.of(labels.all()),
                ids -> ids.intStream().mapToObj(tokens::labelName).collect(Collectors.toUnmodifiableSet()));
    }

    @Override
    public void close() {
        cursors.close();
    }
}
