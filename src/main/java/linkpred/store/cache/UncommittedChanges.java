package linkpred.store.cache;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;
import linkpred.store.kernel.TransactionContext;
import linkpred.store.read.DirtySet;
import linkpred.store.read.GraphTokens;
import linkpred.store.read.NodePair;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.NotFoundException;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.Transaction;
import org.neo4j.storageengine.api.txstate.ReadableTransactionState;

/**
 * Follows what the calling transaction has done to one graph, from one call to the next. A statement that writes as it goes
 * asks at every row, so each test is cheaper than the one after it: a revision number, a count, a digest, a comparison.
 */
final class UncommittedChanges {
    private static final int NANOS_PER_STEP = 20;
    private static final int MOST_PLACES = 50_000;
    private static final Fingerprints NOTHING = new Fingerprints();

    private final TransactionContext context;
    private final CommitListener commits;
    private @Nullable GraphTokens seenTokens;
    private long seenRevision;
    private long digest;
    private Fingerprints seen = NOTHING;
    /** Kept because a relationship that is created and then deleted leaves no trace. */
    private final Map<Long, NodePair> ends = new HashMap<>();

    UncommittedChanges(TransactionContext context, CommitListener commits) {
        this.commits = commits;
        this.context = context;
    }

    /** About what {@link #since} would take. 0 means that it would find nothing. */
    double nanos(GraphTokens tokens) {
        ReadableTransactionState state = context.state();
        if (state == null || (state.getDataRevision() == seenRevision && tokens == seenTokens)) {
            return 0;
        }
        long steps = new TxStateDiff(state, tokens).steps() + seen.nodes.size() + seen.relationships.size();
        if (steps == 0) {
            seenRevision = state.getDataRevision();
            seenTokens = tokens;
        }
        return (double) NANOS_PER_STEP * steps;
    }

    /** What has changed since this was last asked, or null if that is too much to list. */
    @Nullable
    DirtySet since(GraphTokens tokens) {
        DirtySet dirty = new DirtySet();
        ReadableTransactionState state = context.state();
        if (state == null || nanos(tokens) == 0) {
            return dirty;
        }
        TxStateDiff changes = new TxStateDiff(state, tokens);
        Digest now = new Digest();
        changes.visit(now);
        if (now.sum != digest) {
            Fingerprints fingerprints = new Fingerprints();
            changes.visit(fingerprints);
            dirty = locate(
                    differing(seen.nodes, fingerprints.nodes),
                    differing(seen.relationships, fingerprints.relationships),
                    state);
            seen = fingerprints;
            digest = now.sum;
        }
        seenRevision = state.getDataRevision();
        seenTokens = tokens;
        return dirty;
    }

    /** Sorted, as one hash table's order makes another slow to fill. */
    private static long[] differing(Long2LongOpenHashMap one, Long2LongOpenHashMap other) {
        return LongStream.concat(
                        one.keySet().longStream().filter(id -> !other.containsKey(id)),
                        other.keySet().longStream().filter(id -> one.get(id) != other.get(id)))
                .limit(MOST_PLACES)
                .sorted()
                .toArray();
    }

    private @Nullable DirtySet locate(long[] nodes, long[] relationships, ReadableTransactionState state) {
        if (nodes.length + relationships.length >= MOST_PLACES) {
            return null;
        }
        DirtySet dirty = new DirtySet();
        LongStream.of(nodes).forEach(dirty.nodes::add);
        LongArrayList deleted = new LongArrayList();
        for (long id : relationships) {
            NodePair pair = ends.computeIfAbsent(id, _ -> TxStateDiff.ends(state, id));
            if (pair == null) {
                deleted.add(id);
            } else {
                dirty.pairs.add(pair);
            }
        }
        return deleted.isEmpty() || locateCommitted(deleted, dirty) ? dirty : null;
    }

    /** What the caller has deleted is still there for any other transaction, unless the caller also created it. */
    @SuppressWarnings("removal") // Numeric ids are what the transaction's state speaks.
    private boolean locateCommitted(LongArrayList relationships, DirtySet dirty) {
        try (Transaction committed = commits.beginTransaction()) {
            relationships.forEach(id -> {
                Relationship gone = committed.getRelationshipById(id);
                dirty.pairs.add(NodePair.of(gone.getStartNodeId(), gone.getEndNodeId()));
            });
            return true;
        } catch (NotFoundException _) {
            return false;
        }
    }

    private static long hash(long id, long fingerprint) {
        return HashCommon.murmurHash3(HashCommon.mix(id + 1) + fingerprint);
    }

    private static final class Digest implements TxStateDiff.Visitor {
        long sum;

        @Override
        public void node(long id, long fingerprint) {
            sum += hash(-id - 2, fingerprint);
        }

        @Override
        public void relationship(long id, long fingerprint) {
            sum += hash(id, fingerprint);
        }
    }

    private static final class Fingerprints implements TxStateDiff.Visitor {
        final Long2LongOpenHashMap nodes = new Long2LongOpenHashMap();
        final Long2LongOpenHashMap relationships = new Long2LongOpenHashMap();

        @Override
        public void node(long id, long fingerprint) {
            nodes.addTo(id, hash(id, fingerprint));
        }

        @Override
        public void relationship(long id, long fingerprint) {
            relationships.addTo(id, hash(id, fingerprint));
        }
    }
}
