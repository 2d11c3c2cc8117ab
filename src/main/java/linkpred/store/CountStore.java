package linkpred.store;

import static org.neo4j.token.api.TokenConstants.ANY_LABEL;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import linkpred.graph.GraphSpec;
import linkpred.store.kernel.Cursors;
import org.eclipse.collections.api.set.primitive.LongSet;
import org.jspecify.annotations.Nullable;
import org.neo4j.internal.kernel.api.Read;
import org.neo4j.storageengine.api.txstate.ReadableTransactionState;

/**
 * Neo4j's count store, with the caller's own changes. The kernel passes over all of those changes for each count that it
 * gives, so it is asked only where something was removed or relabelled. What was merely added is counted here, once.
 */
final class CountStore {
    private final Store store;
    private final Read read;
    private final @Nullable ReadableTransactionState state;

    CountStore(Store store) {
        this.store = store;
        read = store.kernel.dataRead();
        state = store.state();
    }

    /** Whether any count that matters to this graph may differ from the committed one. */
    boolean hasOwnChanges(GraphSpec spec) {
        return state != null
                && (!state.addedAndRemovedNodes().isEmpty()
                        || SchemaReader.tokens(store.commits.tokens.labelTokens()).stream()
                                .anyMatch(label ->
                                        !state.nodesWithLabelChanged(label.id()).isEmpty())
                        || SchemaReader.tokens(store.commits.tokens.relationshipTypeTokens()).stream()
                                .anyMatch(type -> spec.roleOf(type.name()).links()
                                        && !state.relationshipsWithTypeChanged(type.id())
                                                .isEmpty()));
    }

    long nodes(int label) {
        long committed = read.estimateCountsForNode(label);
        if (state == null) {
            return committed;
        } else if (label != ANY_LABEL
                && committed > 0
                && state.addedAndRemovedNodes().getRemoved().notEmpty()) {
            return read.countsForNode(label);
        }
        var diff = label == ANY_LABEL ? state.addedAndRemovedNodes() : state.nodesWithLabelChanged(label);
        return committed + diff.getAdded().size() - diff.getRemoved().size();
    }

    OfType relationships(int type) {
        return new OfType(type);
    }

    private boolean isRelabelled(int label) {
        return state != null
                && label != ANY_LABEL
                && (state.nodesWithLabelChanged(label).getRemoved().notEmpty()
                        || !state.nodesWithLabelChanged(label).getAdded().allSatisfy(state::nodeIsAddedInThisBatch));
    }

    /** The relationships of one type. */
    final class OfType {
        private final int type;
        private final Int2LongOpenHashMap addedAtStart = new Int2LongOpenHashMap();
        private final Int2LongOpenHashMap addedAtEnd = new Int2LongOpenHashMap();
        private long added;
        private long removed;

        private OfType(int type) {
            this.type = type;
            if (state != null) {
                removed = state.relationshipsWithTypeChanged(type).getRemoved().size();
                countAdded(state.relationshipsWithTypeChanged(type).getAdded(), state);
            }
        }

        private void countAdded(LongSet ids, ReadableTransactionState changes) {
            added = ids.size();
            try (Cursors cursors = new Cursors(store.kernel)) {
                ids.forEach(id -> changes.relationshipVisit(id, (_, _, start, end) -> {
                    countLabels(start, addedAtStart, cursors);
                    countLabels(end, addedAtEnd, cursors);
                }));
            }
        }

        private static void countLabels(long node, Int2LongOpenHashMap counts, Cursors cursors) {
            if (cursors.toNode(node)) {
                for (int label : cursors.node.labels().all()) {
                    counts.addTo(label, 1);
                }
            }
        }

        long all() {
            return read.estimateCountsForRelationships(ANY_LABEL, type, ANY_LABEL) + added - removed;
        }

        long startingAt(int label) {
            return count(label, ANY_LABEL, addedAtStart.get(label));
        }

        long endingAt(int label) {
            return count(ANY_LABEL, label, addedAtEnd.get(label));
        }

        private long count(int startLabel, int endLabel, long addedWithLabel) {
            long committed = read.estimateCountsForRelationships(startLabel, type, endLabel);
            return (committed > 0 && removed > 0) || isRelabelled(startLabel) || isRelabelled(endLabel)
                    ? read.countsForRelationship(startLabel, type, endLabel)
                    : committed + addedWithLabel;
        }
    }
}
