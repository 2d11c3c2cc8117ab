package linkpred.store;

import java.util.List;
import linkpred.graph.GraphSpec;
import linkpred.graph.Moment;
import linkpred.run.Job;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.ResourceIterator;

/** Looks for any one link of a graph, without reading the graph. Where there are links, the first relationships mostly show it. */
public final class FirstLink {
    private FirstLink() {}

    public static boolean exists(GraphSpec spec, Store store, Job job) {
        for (String type : store.names().types()) {
            if (spec.roleOf(type).links()) {
                try (ResourceIterator<Relationship> all =
                        store.transaction.findRelationships(RelationshipType.withName(type))) {
                    if (all.stream().anyMatch(relationship -> isLink(relationship, spec, job))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private static boolean isLink(Relationship relationship, GraphSpec spec, Job job) {
        job.check();
        Node start = relationship.getStartNode();
        Node end = relationship.getEndNode();
        return !start.equals(end)
                && isIn(start, spec.nodeLabels())
                && isIn(end, spec.nodeLabels())
                && hasAppeared(relationship, spec);
    }

    private static boolean isIn(Node node, List<String> labels) {
        return labels.isEmpty() || labels.stream().map(Label::label).anyMatch(node::hasLabel);
    }

    static boolean hasAppeared(Relationship relationship, GraphSpec spec) {
        Moment asOf = spec.asOf();
        Object time = asOf == null ? null : relationship.getProperty(spec.timeProperty(), null);
        Moment moment = time == null ? null : Moment.of(time);
        return asOf == null || moment == null || moment.value() <= asOf.value();
    }
}
