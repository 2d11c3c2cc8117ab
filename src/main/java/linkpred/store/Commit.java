package linkpred.store;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.event.TransactionData;
import org.neo4j.storageengine.api.txstate.ReadableTransactionState;

/** A transaction that is being committed. Its state is read afterwards, so that what triggers add to it counts too. */
final class Commit {
    final Thread thread = Thread.currentThread();
    /** Its own id will be above this one. */
    final long afterId;

    final ReadableTransactionState state;

    private final TransactionData data;
    private @Nullable Long2ObjectMap<Ends> deleted;

    Commit(long afterId, ReadableTransactionState state, TransactionData data) {
        this.afterId = afterId;
        this.state = state;
        this.data = data;
    }

    /** The ends of a relationship that it created, changed or deleted. */
    @SuppressWarnings("removal") // Numeric ids are what the transaction's state speaks.
    Ends ends(long relationship, StateChanges changes) {
        Ends ends = changes.ends(relationship);
        if (ends != null) {
            return ends;
        }
        if (deleted == null) {
            deleted = new Long2ObjectOpenHashMap<>();
            for (Relationship gone : data.deletedRelationships()) {
                deleted.put(gone.getId(), Ends.of(gone.getStartNodeId(), gone.getEndNodeId()));
            }
        }
        return Objects.requireNonNull(deleted.get(relationship));
    }
}
