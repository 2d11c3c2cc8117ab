package linkpred.procedure;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import linkpred.graph.GraphSpec;
import linkpred.graph.Schema;
import linkpred.run.BadInput;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.run.Spelling;
import linkpred.store.SchemaReader;
import linkpred.store.Store;
import linkpred.store.read.Snapshot;
import linkpred.store.read.VisitorPatch;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;

/** A source that is not in the graph: a new node with links of a predicted type to some that are. */
final class Visitor {
    static final Key<List<Neighbour>> LINKED_TO = Key.of(
            "linkedTo",
            "a node, or a list of nodes or of [node, weight], where a weight is " + GraphSpec.WEIGHT_RANGE,
            "Ask for a visitor who is not in the graph, and has links to these nodes.",
            Visitor::read);

    record Neighbour(long node, @Nullable Double weight) {}

    private final GraphSpec spec;
    private final Store store;
    private final List<VisitorPatch.Link> links = new ArrayList<>();
    private final Set<String> labels = new HashSet<>();

    Visitor(List<Neighbour> neighbours, GraphSpec spec, Store store) {
        this.spec = spec;
        this.store = store;
        Schema schema = SchemaReader.read(spec, store);
        SequencedMap<String, Schema.Type> types = SchemaReader.predictedByCount(spec, store);
        if (types.isEmpty()) {
            return;
        }
        for (Neighbour neighbour : neighbours) {
            if (neighbour.weight != null && spec.weightProperty() == null) {
                throw new BadInput("`linkedTo` gives a weight, but the graph has none. Give the nodes alone, or use"
                        + " `relationshipWeightProperty`, which a model must be trained with.");
            }
            link(neighbour, schema.informative(SchemaReader.labelsOf(neighbour.node, store)), types);
        }
        if (neighbours.isEmpty()) {
            takeLabels(types.firstEntry().getValue().start());
        }
    }

    /** A null in the list, as a failed OPTIONAL MATCH leaves one, is nobody. */
    private static @Nullable List<Neighbour> read(Object value) {
        List<Neighbour> neighbours = new ArrayList<>();
        for (Object item : value instanceof List<?> list ? list : List.of(value)) {
            switch (item) {
                case null -> {}
                case Node node -> neighbours.add(new Neighbour(NodeSelector.id(node), null));
                case List<?> pair when pair.size() == 2 && pair.getFirst() == null -> {}
                case List<?> pair
                when pair.size() == 2
                        && pair.getFirst() instanceof Node node
                        && pair.getLast() != null
                        && GraphSpec.isWeight(Spelling.number(pair.getLast())) ->
                    neighbours.add(new Neighbour(NodeSelector.id(node), Spelling.number(pair.getLast())));
                default -> {
                    return null;
                }
            }
        }
        return neighbours;
    }

    /** By the commonest type that can end at the neighbour, or else, without direction, by one that can start there. */
    private void link(Neighbour neighbour, Set<String> itsLabels, SequencedMap<String, Schema.Type> types) {
        var ending = types.entrySet().stream()
                .filter(type -> type.getValue().end().fits(itsLabels))
                .findFirst();
        var starting = types.entrySet().stream()
                .filter(type -> !spec.directed() && type.getValue().start().fits(itsLabels))
                .findFirst();
        boolean fromVisitor = ending.isPresent() || starting.isEmpty();
        Map.Entry<String, Schema.Type> type = ending.or(() -> starting).orElseGet(types::firstEntry);
        double weight =
                Objects.requireNonNullElse(neighbour.weight, Objects.requireNonNullElse(spec.defaultWeight(), 1.0));
        links.add(new VisitorPatch.Link(neighbour.node, type.getKey(), fromVisitor, weight));
        takeLabels(fromVisitor ? type.getValue().start() : type.getValue().end());
    }

    private void takeLabels(Schema.End end) {
        labels.addAll(end.required().isEmpty() ? end.labels() : end.required());
    }

    NodeSelector asSource() {
        return NodeSelector.ofVisitor(labels);
    }

    long[] neighbours() {
        return links.stream().mapToLong(VisitorPatch.Link::node).toArray();
    }

    Snapshot addedTo(Snapshot snapshot, Job job) {
        return VisitorPatch.apply(
                snapshot,
                store.reader(spec).labels(snapshot, job),
                store.reader(spec).roles(),
                spec.timeProperty() != null,
                labels,
                links,
                job);
    }
}
