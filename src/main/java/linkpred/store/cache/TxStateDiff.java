package linkpred.store.cache;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import linkpred.store.read.GraphTokens;
import linkpred.store.read.NodePair;
import org.eclipse.collections.api.iterator.LongIterator;
import org.eclipse.collections.api.set.primitive.LongSet;
import org.jspecify.annotations.Nullable;
import org.neo4j.storageengine.api.txstate.EntityState;
import org.neo4j.storageengine.api.txstate.NodeState;
import org.neo4j.storageengine.api.txstate.ReadableTransactionState;
import org.neo4j.storageengine.api.txstate.RelationshipState;
import org.neo4j.values.storable.NumberValue;
import org.neo4j.values.storable.Value;

/**
 * The changes of a transaction that can matter to one graph. It looks them up by type and label, so that other changes,
 * such as written predictions, cost nothing. Only where properties matter does it pass over all changed entities.
 */
final class TxStateDiff {
    /** Takes each change with a fingerprint, which differs whenever the change does. An entity may come more than once. */
    interface Visitor {
        void node(long id, long fingerprint);

        void relationship(long id, long fingerprint);

        default boolean hasEnough() {
            return false;
        }
    }

    private static final long DELETED = 1;
    private static final long CREATED = 2;
    private static final long FIRST_LABEL = 3;

    private final ReadableTransactionState state;
    private final GraphTokens tokens;

    TxStateDiff(ReadableTransactionState state, GraphTokens tokens) {
        this.state = state;
        this.tokens = tokens;
    }

    /** Whether a node with this change may be new to the graph. */
    static boolean mayJoin(long fingerprint) {
        return fingerprint >= CREATED;
    }

    private interface IdSets {
        void accept(LongSet ids, boolean ofNodes, long fingerprint);
    }

    private void forEachSet(IdSets sets) {
        sets.accept(state.addedAndRemovedNodes().getRemoved(), true, DELETED);
        if (tokens.hasAllLabels()) {
            sets.accept(state.addedAndRemovedNodes().getAdded(), true, CREATED);
        }
        for (int label : tokens.filterLabels) {
            var labelled = state.nodesWithLabelChanged(label);
            sets.accept(labelled.getAdded(), true, FIRST_LABEL + 2L * label);
            sets.accept(labelled.getRemoved(), true, FIRST_LABEL + 2L * label + 1);
        }
        for (int type : tokens.types) {
            var typed = state.relationshipsWithTypeChanged(type);
            sets.accept(typed.getAdded(), false, CREATED);
            sets.accept(typed.getRemoved(), false, DELETED);
        }
    }

    /** At least the number of steps that {@link #visit} takes, found without taking them. */
    long steps() {
        long[] steps = {tokens.propertyKeys.length + tokens.nodePropertyKeys.length > 0 ? state.getDataRevision() : 0};
        forEachSet((ids, _, _) -> steps[0] += ids.size());
        return steps[0];
    }

    void visit(Visitor visitor) {
        forEachSet((ids, ofNodes, fingerprint) -> {
            for (LongIterator each = ids.longIterator(); each.hasNext() && !visitor.hasEnough(); ) {
                if (ofNodes) {
                    visitor.node(each.next(), fingerprint);
                } else {
                    visitor.relationship(each.next(), fingerprint);
                }
            }
        });
        if (tokens.propertyKeys.length > 0) {
            for (var each = state.modifiedRelationships().iterator(); each.hasNext() && !visitor.hasEnough(); ) {
                RelationshipState changed = each.next();
                long fingerprint = tokens.matters(changed.getType()) ? fingerprint(changed, tokens.propertyKeys) : 0;
                if (fingerprint != 0) {
                    visitor.relationship(changed.getId(), fingerprint);
                }
            }
        }
        if (tokens.nodePropertyKeys.length > 0) {
            for (var each = state.modifiedNodes().iterator(); each.hasNext() && !visitor.hasEnough(); ) {
                NodeState changed = each.next();
                long fingerprint = fingerprint(changed, tokens.nodePropertyKeys);
                if (fingerprint != 0) {
                    visitor.node(changed.getId(), fingerprint);
                }
            }
        }
    }

    /** Negative if any of these properties was set or removed, and otherwise 0. */
    private static long fingerprint(EntityState entity, int[] keys) {
        long hash = 0;
        for (int key : keys) {
            if (entity.isPropertyAdded(key) || entity.isPropertyChangedOrRemoved(key)) {
                hash = HashCommon.mix(HashCommon.mix(hash + key + 1) + bits(entity.propertyValue(key)))
                        | Long.MIN_VALUE;
            }
        }
        return hash;
    }

    private static long bits(@Nullable Value value) {
        return switch (value) {
            case null -> -1;
            case NumberValue number -> HashCommon.murmurHash3(Double.doubleToLongBits(number.doubleValue()));
            default -> value.toString().chars().asLongStream().reduce(1, (hash, next) -> HashCommon.mix(hash) + next);
        };
    }

    /** How often a node gained or lost any label. */
    long labelChangeCount() {
        long[] count = {0};
        forEachLabelSet(ids -> count[0] += ids.size());
        return count[0];
    }

    /** The nodes that gained or lost any label. One may come more than once. */
    void forEachRelabelled(LongConsumer action) {
        forEachLabelSet(ids -> ids.forEach(action::accept));
    }

    private void forEachLabelSet(Consumer<LongSet> action) {
        for (int label : tokens.allLabels) {
            var labelled = state.nodesWithLabelChanged(label);
            action.accept(labelled.getAdded());
            action.accept(labelled.getRemoved());
        }
    }

    /** The ends of a relationship that the transaction created or changed. It keeps none for one that it deleted. */
    static @Nullable NodePair ends(ReadableTransactionState state, long relationship) {
        NodePair[] ends = new NodePair[1];
        state.relationshipVisit(relationship, (_, _, start, end) -> ends[0] = NodePair.of(start, end));
        return ends[0];
    }
}
