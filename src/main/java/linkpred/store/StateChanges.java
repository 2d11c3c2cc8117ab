package linkpred.store;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.eclipse.collections.api.iterator.LongIterator;
import org.eclipse.collections.api.set.primitive.LongSet;
import org.jspecify.annotations.Nullable;
import org.neo4j.storageengine.api.txstate.ReadableTransactionState;
import org.neo4j.storageengine.api.txstate.RelationshipState;
import org.neo4j.values.storable.NumberValue;
import org.neo4j.values.storable.Value;

/**
 * The changes of a transaction that can matter to one graph. It looks them up by type and label, so that other changes,
 * such as written predictions, cost nothing. Only for a graph with weights or times does it pass over all changed relationships.
 */
final class StateChanges {
    /** Takes each change with a number that differs whenever the change does. An entity may come more than once. */
    interface Visitor {
        void node(long id, long detail);

        void relationship(long id, long detail);

        default boolean hasEnough() {
            return false;
        }
    }

    /** The detail of a deleted entity. */
    static final long DELETED = 1;

    private static final long CREATED = 2;
    private static final long FIRST_LABEL = 3;

    private final ReadableTransactionState state;
    private final Selection selection;

    StateChanges(ReadableTransactionState state, Selection selection) {
        this.state = state;
        this.selection = selection;
    }

    private interface IdSets {
        void accept(LongSet ids, boolean ofNodes, long detail);
    }

    private void forEachSet(IdSets sets) {
        sets.accept(Versions.NODES.removed(state, 0), true, DELETED);
        if (selection.hasAllLabels()) {
            sets.accept(Versions.NODES.added(state, 0), true, CREATED);
        }
        for (int label : selection.watchedLabels) {
            sets.accept(Versions.NODES_OF_LABEL.added(state, label), true, FIRST_LABEL + 2L * label);
            sets.accept(Versions.NODES_OF_LABEL.removed(state, label), true, FIRST_LABEL + 2L * label + 1);
        }
        for (int type : selection.types) {
            sets.accept(Versions.RELATIONSHIPS_OF_TYPE.added(state, type), false, CREATED);
            sets.accept(Versions.RELATIONSHIPS_OF_TYPE.removed(state, type), false, DELETED);
        }
    }

    /** At least the number of steps that {@link #visit} takes, found without taking them. */
    long steps() {
        long[] steps = {selection.propertyKeys.length > 0 ? state.getDataRevision() : 0};
        forEachSet((ids, ofNodes, detail) -> steps[0] += ids.size());
        return steps[0];
    }

    void visit(Visitor visitor) {
        forEachSet((ids, ofNodes, detail) -> {
            for (LongIterator each = ids.longIterator(); each.hasNext() && !visitor.hasEnough(); ) {
                if (ofNodes) {
                    visitor.node(each.next(), detail);
                } else {
                    visitor.relationship(each.next(), detail);
                }
            }
        });
        if (selection.propertyKeys.length == 0) {
            return;
        }
        for (RelationshipState changed : state.modifiedRelationships()) {
            for (int key : selection.propertyKeys) {
                if (selection.matters(changed.getType())
                        && (changed.isPropertyAdded(key) || changed.isPropertyChangedOrRemoved(key))) {
                    visitor.relationship(
                            changed.getId(),
                            HashCommon.mix(HashCommon.mix(key + 1L) + bits(changed.propertyValue(key))));
                }
            }
            if (visitor.hasEnough()) {
                return;
            }
        }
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
        for (int label = 0; label < selection.labelCount(); label++) {
            action.accept(Versions.NODES_OF_LABEL.added(state, label));
            action.accept(Versions.NODES_OF_LABEL.removed(state, label));
        }
    }

    private static long bits(@Nullable Value value) {
        return value instanceof NumberValue number
                ? Double.doubleToLongBits(number.doubleValue())
                : Objects.toString(value).chars().asLongStream().reduce(1, (hash, next) -> HashCommon.mix(hash) + next);
    }

    /** The ends of a relationship that the transaction created or changed. It keeps none for one that it deleted. */
    @Nullable
    Ends ends(long relationship) {
        Ends[] ends = new Ends[1];
        state.relationshipVisit(relationship, (id, type, start, end) -> ends[0] = Ends.of(start, end));
        return ends[0];
    }
}
