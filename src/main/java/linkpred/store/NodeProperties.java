package linkpred.store;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import linkpred.feature.NodeProperty;
import linkpred.graph.Nodes;
import linkpred.learn.TrainingConfig;
import linkpred.run.BadInput;
import linkpred.run.Job;
import linkpred.run.Spelling;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.NotFoundException;
import org.neo4j.graphdb.spatial.Point;

/** Reads properties of all of a graph's nodes, once in a statement. */
public final class NodeProperties {
    private NodeProperties() {}

    public static List<NodeProperty> read(List<String> names, Nodes nodes, Store store) {
        return names.stream()
                .map(name -> store.keep(List.of(NodeProperty.class, name, nodes), () -> read(name, nodes, store)))
                .toList();
    }

    private static NodeProperty read(String name, Nodes nodes, Store store) {
        Job holder = store.job(1);
        store.onLetGo(holder::close);
        var property = new NodeProperty(name, nodes.count(), node -> value(nodes.id(node), name, store), holder);
        if (nodes.count() > 0 && property.isEmpty()) {
            throw new BadInput("`" + TrainingConfig.NODE_PROPERTIES.name() + "` names " + Spelling.show(name)
                    + ", which no node of the graph has a value for."
                    + store.names().suggestProperty(name));
        }
        return property;
    }

    private static @Nullable Object value(long node, String name, Store store) {
        Object value;
        try {
            value = store.node(node).getProperty(name, null);
        } catch (NotFoundException deletedMeanwhile) {
            return null;
        }
        if (value instanceof Point point) {
            return Arrays.stream(point.getCoordinate().getCoordinate()).boxed().toList();
        }
        return value != null && value.getClass().isArray() ? items(value) : value;
    }

    private static List<Object> items(Object array) {
        return IntStream.range(0, Array.getLength(array))
                .mapToObj(i -> Array.get(array, i))
                .toList();
    }
}
