package linkpred.store;

import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongSet;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.HashSet;
import java.util.Set;
import linkpred.graph.NodeLabels;
import linkpred.graph.Nodes;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;
import org.neo4j.storageengine.api.txstate.ReadableTransactionState;
import org.neo4j.token.api.TokenHolder;
import org.neo4j.token.api.TokenNotFoundException;

/** Reads the labels of a graph's nodes, either as they are committed or with the transaction's own changes. */
final class LabelReader implements AutoCloseable {
    /** About what reading one node's labels costs. */
    static final int NANOS_PER_NODE = 150;

    private final TokenHolder tokens;
    private final Cursors cursors;
    private final Job job;
    /** The changes to leave out, or null to read what the transaction sees. */
    private final @Nullable ReadableTransactionState ignored;

    private LabelReader(Store store, @Nullable ReadableTransactionState ignored, Job job) {
        this.tokens = store.commits.tokens.labelTokens();
        this.cursors = new Cursors(store.kernel);
        this.ignored = ignored;
        this.job = job;
    }

    /** For labels that other transactions may come to see. */
    static LabelReader ofCommitted(Store store, Job job) {
        return new LabelReader(store, store.state(), job);
    }

    static LabelReader withOwnChanges(Store store, Job job) {
        return new LabelReader(store, null, job);
    }

    NodeLabels read(Nodes nodes) {
        NodeLabels.Builder builder = new NodeLabels.Builder(nodes.count(), job);
        Object2IntMap<IntList> numbers = new Object2IntOpenHashMap<>();
        for (int node = 0; node < nodes.count(); node++) {
            job.checkAt(node);
            builder.put(
                    node, numbers.computeIfAbsent(labels(nodes.id(node)), (IntList ids) -> builder.number(names(ids))));
        }
        return builder.build();
    }

    /** The labels of other nodes, of which only those with the given ids are read. They include all that are new. */
    NodeLabels patch(NodeLabels labels, Nodes before, Nodes after, LongSet changed) {
        if (before == after && changed.longStream().allMatch(id -> after.indexOf(id) == Nodes.ABSENT)) {
            return labels;
        }
        NodeLabels.Builder builder = labels.toBuilder(before, after, job);
        changed.forEach(id -> {
            job.check();
            int node = after.indexOf(id);
            if (node != Nodes.ABSENT) {
                builder.put(node, builder.number(names(labels(id))));
            }
        });
        return builder.build();
    }

    private IntList labels(long id) {
        if (!cursors.toNode(id) || (ignored != null && ignored.nodeIsAddedInThisBatch(id))) {
            return IntList.of();
        }
        return IntList.of(
                (ignored == null ? cursors.node.labels() : cursors.node.labelsIgnoringTxStateSetRemove()).all());
    }

    private Set<String> names(IntList ids) {
        Set<String> names = new HashSet<>();
        for (int i = 0; i < ids.size(); i++) {
            try {
                names.add(tokens.getTokenById(ids.getInt(i)).name());
            } catch (TokenNotFoundException impossible) {
                throw new IllegalStateException(impossible);
            }
        }
        return names;
    }

    @Override
    public void close() {
        cursors.close();
    }
}
