package linkpred.store.write;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2DoubleLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import linkpred.graph.GraphSpec;
import linkpred.run.BadInput;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.store.SchemaReader;
import linkpred.store.Store;
import linkpred.store.kernel.Cursors;
import linkpred.store.kernel.TransactionContext;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Direction;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.ResourceIterator;
import org.neo4j.internal.kernel.api.Locks;
import org.neo4j.internal.kernel.api.PropertyCursor;
import org.neo4j.storageengine.api.PropertySelection;
import org.neo4j.token.api.TokenConstants;
import org.neo4j.values.storable.FloatingPointValue;
import org.neo4j.values.storable.TextValue;
import org.neo4j.values.storable.Value;

/**
 * Makes the stored predictions of one name equal to an answer. It compares one source at a time with that source's
 * relationships, so it holds neither the old set nor the new one, and writes only what differs.
 */
@SuppressWarnings("removal") // Numeric ids are what the kernel's cursors speak.
public final class PredictionSet implements AutoCloseable {
    public static final Key<String> NAME =
            Key.text("name", "The set of predictions that this call owns.").byDefault("required");
    public static final Key<Integer> BATCH_SIZE =
            Key.count("batchSize", 1, "Commit in batches of this size, outside the caller's transaction.");
    public static final String SCORE = "score";

    private static final RelationshipType TYPE = RelationshipType.withName(GraphSpec.PREDICTED);

    private static final int MOST_NODE_LOCKS = 1000;
    /** Lock ids from here on belong to no node. */
    private static final long FIRST_LOCK = 1L << 61;

    private static final int BYTES_PER_SOURCE = 32;
    private static final int SOURCES_PER_RESERVATION = 1024;

    /** How many relationships a write met of each kind. */
    public record Counts(long created, long updated, long unchanged, long removed, long deletedMeanwhile) {}

    private final Store store;
    private final String name;
    private final Owned owned;
    private final Job job;
    private final EditBuffer edits;
    private final Cursors cursors;
    /** Empty if the database has never held a prediction. */
    private final int[] types;

    private final int[] blockingTypes;
    private final int nameKey;
    private final int scoreKey;
    private final PropertySelection keys;
    private final LongSet reconciled = new LongOpenHashSet();
    private final Long2DoubleMap wanted = new Long2DoubleLinkedOpenHashMap();
    private LongSet blocked = LongSet.of();
    private long source = -1;
    private long asked;
    private long unchanged;

    /** Waits until no other write owns any of this part. The lock is held until the caller's transaction ends. */
    public PredictionSet(
            Store store, String name, Owned owned, List<String> blockedBy, @Nullable Integer batchSize, Job job) {
        if (batchSize != null && store.hasChanges()) {
            throw new BadInput(
                    "`batchSize` commits outside the caller's transaction, which has changes of its own and would "
                            + "block the batches for ever. Commit those first, or leave `batchSize` out.");
        }
        this.store = store;
        this.name = name;
        this.owned = owned;
        this.job = job;
        lock();
        int type = store.commits.tokens.relationshipTypeTokens().getIdByName(GraphSpec.PREDICTED);
        nameKey = store.commits.tokens.propertyKeyTokens().getIdByName(NAME.name());
        scoreKey = store.commits.tokens.propertyKeyTokens().getIdByName(SCORE);
        types = type == TokenConstants.NO_TOKEN || nameKey == TokenConstants.NO_TOKEN ? new int[0] : new int[] {type};
        keys = PropertySelection.selection(TransactionContext.known(IntStream.of(nameKey, scoreKey)));
        blockingTypes = TransactionContext.known(
                blockedBy.stream().mapToInt(store.commits.tokens.relationshipTypeTokens()::getIdByName));
        edits = new EditBuffer(store, name, batchSize, job);
        cursors = new Cursors(store.kernel);
    }

    /** Neo4j's own locks, so that they end with the transaction and take part in deadlock detection. */
    private void lock() {
        Locks locks = store.kernel.locks();
        long ofName = HashCommon.murmurHash3((long) name.hashCode());
        if (owned.starts == null || owned.starts.length > MOST_NODE_LOCKS) {
            locks.acquireExclusiveNodeLock(lockId(ofName));
        } else {
            locks.acquireSharedNodeLock(lockId(ofName));
            locks.acquireExclusiveNodeLock(LongStream.of(owned.starts)
                    .map(start -> lockId(HashCommon.murmurHash3(ofName + start + 1)))
                    .sorted()
                    .toArray());
        }
    }

    private static long lockId(long hash) {
        return FIRST_LOCK | hash >>> 3;
    }

    /** Takes one row of the answer, unless the pair is blocked. A source's rows come together. */
    public boolean put(long start, long end, double score) {
        if (start != source) {
            reconcileWanted();
            source = start;
            blocked = blockedWith(start);
        }
        if (blocked.contains(end)) {
            return false;
        }
        wanted.put(end, score);
        return true;
    }

    /** Read from the store, since the answer's graph has only the blocks up to its `asOf`. */
    private LongSet blockedWith(long node) {
        if (!cursors.expand(node, blockingTypes, Direction.BOTH)) {
            return LongSet.of();
        }
        LongSet others = new LongOpenHashSet();
        while (cursors.traversal.next()) {
            others.add(cursors.traversal.otherNodeReference());
        }
        return others;
    }

    private void reconcileWanted() {
        if (!wanted.isEmpty()) {
            reconcile(source);
        }
    }

    /** Removes what the answer did not hold, and writes all that is left. */
    public Counts finish() {
        reconcileWanted();
        if (owned.starts != null) {
            LongStream.of(owned.starts).forEach(this::reconcile);
        } else if (types.length > 0) {
            LongSet stale = new LongOpenHashSet();
            try (ResourceIterator<Relationship> all = store.transaction.findRelationships(TYPE)) {
                for (int count = 0; all.hasNext(); count++) {
                    job.checkAt(count);
                    cursors.read.singleRelationship(all.next().getId(), cursors.scan);
                    if (cursors.scan.next() && !reconciled.contains(cursors.scan.sourceNodeReference())) {
                        cursors.scan.properties(cursors.properties, keys);
                        if (storedScore() != null) {
                            remember(stale, cursors.scan.sourceNodeReference());
                        }
                    }
                }
            }
            stale.forEach(start -> {
                if (owned.label == null || SchemaReader.labelsOf(start, store).contains(owned.label)) {
                    reconcile(start);
                }
            });
        }
        edits.apply();
        return new Counts(
                edits.created,
                edits.updated,
                unchanged,
                edits.removed,
                asked - edits.created - edits.updated - unchanged);
    }

    private boolean remember(LongSet sources, long start) {
        boolean added = sources.add(start);
        if (added && sources.size() % SOURCES_PER_RESERVATION == 0) {
            job.reserve((long) BYTES_PER_SOURCE * SOURCES_PER_RESERVATION);
        }
        return added;
    }

    private void reconcile(long start) {
        job.check();
        asked += wanted.size();
        if (remember(reconciled, start) && cursors.expand(start, types, Direction.OUTGOING)) {
            while (cursors.traversal.next()) {
                long end = cursors.traversal.targetNodeReference();
                cursors.traversal.properties(cursors.properties, keys);
                Double stored = owned.includes(start, end) ? storedScore() : null;
                if (stored != null) {
                    compare(cursors.traversal.relationshipReference(), end, stored);
                }
            }
        }
        wanted.forEach((end, score) -> edits.add(new Edit.Create(start, end, score)));
        wanted.clear();
        edits.applyIfFull();
    }

    /** A second relationship to the same node is no longer wanted, and so is removed. */
    private void compare(long relationship, long end, double stored) {
        if (!wanted.containsKey(end)) {
            edits.add(new Edit.Remove(relationship));
            return;
        }
        double score = wanted.remove(end);
        if (score == stored) {
            unchanged++;
        } else {
            edits.add(new Edit.Update(relationship, score));
        }
    }

    /** The score under the property cursor: NaN if it has none, and null if the relationship is not of this set. */
    private @Nullable Double storedScore() {
        PropertyCursor property = cursors.properties;
        boolean ours = false;
        double score = Double.NaN;
        while (property.next()) {
            Value value = property.propertyValue();
            if (property.propertyKey() == nameKey) {
                ours = value instanceof TextValue text && text.stringValue().equals(name);
            } else if (value instanceof FloatingPointValue number) {
                score = number.doubleValue();
            }
        }
        return ours ? score : null;
    }

    @Override
    public void close() {
        cursors.close();
    }
}
