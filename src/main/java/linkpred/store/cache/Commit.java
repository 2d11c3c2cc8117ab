package linkpred.store.cache;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Objects;
import linkpred.store.read.NodePair;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.event.TransactionData;
import org.neo4j.storageengine.api.txstate.ReadableTransactionState;

/** A transaction that is being committed. Its state is read afterwards, so that what triggers add to it counts too. */
public final class Commit {
    final Thread thread = Thread.currentThread();
    /** Its own id will be above this one. */
    final long afterId;

    private final ReadableTransactionState state;

    private final TransactionData data;
    private @Nullable Long2ObjectMap<NodePair> deleted;

    Commit(long afterId, ReadableTransactionState state, TransactionData data) {
        this.data = data;
        this.afterId = afterId;
        this.state = state;
    }

    public ReadableTransactionState state() {
        return state;
    }

    /** The ends of a relationship that it created, changed or deleted. */
    @SuppressWarnings("removal") // Numeric ids are what the transaction's state speaks.
    NodePair ends(long relationship) {
        NodePair ends = TxStateDiff.ends(state, relationship);
        if (ends != null) {
            return ends;
        }
        if (deleted == null) {
            deleted = new Long2ObjectOpenHashMap<>();
            for (Relationship gone : data.deletedRelationships()) {
                deleted.put(gone.getId(), NodePair.of(gone.getStartNodeId(), gone.getEndNodeId()));
            }
        }
        return Objects.requireNonNull(deleted.get(relationship));
    }
}
