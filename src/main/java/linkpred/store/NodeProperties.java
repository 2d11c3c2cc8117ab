package linkpred.store;

import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import linkpred.feature.NodeProperty;
import linkpred.feature.PropertyValue;
import linkpred.feature.cache.LiveIndex;
import linkpred.graph.Nodes;
import linkpred.learn.TrainingConfig;
import linkpred.run.BadInput;
import linkpred.run.Job;
import linkpred.run.Spelling;
import linkpred.store.cache.GraphReader;
import linkpred.store.kernel.Cursors;
import linkpred.store.read.PropertyIndex;
import linkpred.store.read.Snapshot;
import org.jspecify.annotations.Nullable;
import org.neo4j.storageengine.api.PropertySelection;
import org.neo4j.storageengine.api.txstate.ReadableTransactionState;
import org.neo4j.values.storable.ArrayValue;
import org.neo4j.values.storable.FloatingPointArray;
import org.neo4j.values.storable.PointValue;
import org.neo4j.values.storable.Value;
import org.neo4j.values.storable.VectorValue;

/**
 * Reads node properties for one statement, each value when a feature first asks for it. The statement's calls share the
 * values for as long as their snapshot stands and the transaction writes nothing.
 */
public final class NodeProperties {
    private final Store store;
    private final Cursors cursors;
    private final Map<String, Reading> readings = new HashMap<>();

    /** Holds its snapshot weakly, so that a long statement keeps no superseded graph alive. */
    private record Reading(WeakReference<Snapshot> snapshot, long revision, NodeProperty property, Job holder) {}

    private record Categories(LiveIndex index) implements PropertyIndex {
        @Override
        public PropertyIndex after(int[] changedNodes, int @Nullable [] renumbered, int nodeCount) {
            return new Categories(index.after(changedNodes, renumbered, nodeCount));
        }

        @Override
        public long bytes() {
            return index.bytes();
        }
    }

    private NodeProperties(Store store) {
        this.store = store;
        cursors = new Cursors(store.kernel);
        store.onLetGo(() -> {
            readings.values().forEach(reading -> reading.holder.close());
            cursors.close();
        });
    }

    /** The reader must have {@link GraphReader#watchProperty watched} the property before it read the snapshot. */
    public static NodeProperty of(String name, Snapshot snapshot, GraphReader reader, Store store) {
        return store.keep(NodeProperties.class, () -> new NodeProperties(store)).property(name, snapshot, reader);
    }

    private NodeProperty property(String name, Snapshot snapshot, GraphReader reader) {
        long revision = revision();
        Reading last = readings.get(name);
        if (last != null && last.snapshot.refersTo(snapshot) && last.revision == revision) {
            return last.property;
        }
        if (last != null) {
            last.holder.close();
        }
        Nodes nodes = snapshot.graph().nodes();
        int key = store.commits.tokens.propertyKeyTokens().getIdByName(name);
        LiveIndex kept = reader.propertyIndex(snapshot, name, () -> new Categories(new LiveIndex(nodes.count()))).index;
        Job holder = store.job(1);
        NodeProperty property = new NodeProperty(
                name,
                nodes.count(),
                node -> read(nodes.id(node), key),
                // What the transaction has written since it got the snapshot must not reach an index that others share.
                () -> revision() == revision ? kept : new LiveIndex(nodes.count()),
                holder);
        readings.remove(name);
        if (nodes.count() > 0 && property.isEmpty()) {
            holder.close();
            throw new BadInput("`" + TrainingConfig.NODE_PROPERTIES.name() + "` names " + Spelling.show(name)
                    + ", which no node of the graph has a value for."
                    + store.names().suggestProperty(name));
        }
        readings.put(name, new Reading(new WeakReference<>(snapshot), revision, property, holder));
        return property;
    }

    private long revision() {
        ReadableTransactionState state = store.state();
        return state == null ? 0 : state.getDataRevision();
    }

    /** The threads of a call take turns with the transaction, which nothing else uses while they run. */
    private synchronized PropertyValue read(long node, int key) {
        if (key < 0 || !cursors.toNode(node)) {
            return PropertyValue.MISSING;
        }
        cursors.node.properties(cursors.properties, PropertySelection.selection(key));
        return cursors.properties.next() ? convert(cursors.properties.propertyValue()) : PropertyValue.MISSING;
    }

    private static PropertyValue convert(Value value) {
        return switch (value) {
            case PointValue point
            when point.getCoordinateReferenceSystem().isGeographic() -> PropertyValue.ofPlace(point.coordinate());
            case PointValue point -> PropertyValue.ofNumbers(point.coordinate());
            case VectorValue vector -> numbers(vector.dimensions(), vector::doubleValue);
            case FloatingPointArray array -> numbers(array.intSize(), array::doubleValue);
            case ArrayValue array -> PropertyValue.of(items(array.asObjectCopy()));
            default -> PropertyValue.of(value.asObjectCopy());
        };
    }

    private static PropertyValue numbers(int count, IntToDoubleFunction number) {
        double[] numbers = new double[count];
        Arrays.setAll(numbers, number);
        return PropertyValue.ofNumbers(numbers);
    }

    private static List<Object> items(Object array) {
        return IntStream.range(0, Array.getLength(array))
                .mapToObj(i -> Array.get(array, i))
                .toList();
    }
}
