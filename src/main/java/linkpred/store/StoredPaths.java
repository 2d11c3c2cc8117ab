package linkpred.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import linkpred.graph.GraphSpec;
import linkpred.run.Job;
import linkpred.run.Spelling;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Direction;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Path;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.RelationshipType;

/** Finds the stored relationships behind a graph's links, so that a client can draw them. */
public final class StoredPaths {
    private final Store store;
    private final GraphSpec spec;
    private final RelationshipType[] types;
    private final Job job;

    public StoredPaths(Store store, GraphSpec spec, Job job) {
        this.store = store;
        this.spec = spec;
        this.job = job;
        types = store.names().types().stream()
                .filter(type -> spec.roleOf(type).links())
                .map(RelationshipType::withName)
                .toArray(RelationshipType[]::new);
    }

    /** The path through the nodes with these ids, or null if one of its links has been deleted meanwhile. */
    public @Nullable Path through(long[] ids) {
        List<Node> nodes = Arrays.stream(ids).mapToObj(store::node).toList();
        List<Relationship> steps = new ArrayList<>();
        for (int i = 1; i < ids.length; i++) {
            Node from = nodes.get(i - 1);
            Node to = nodes.get(i);
            Relationship step = strongest(from, to, spec.directed() ? Direction.OUTGOING : Direction.BOTH);
            // Some scorers also read a directed graph against its arrows.
            step = step == null && spec.directed() ? strongest(from, to, Direction.INCOMING) : step;
            if (step == null) {
                return null;
            }
            steps.add(step);
        }
        return new StoredPath(nodes, steps);
    }

    private @Nullable Relationship strongest(Node from, Node to, Direction direction) {
        if (to.getDegree() < from.getDegree()) {
            return strongest(to, from, direction.reverse());
        }
        Relationship strongest = null;
        double most = 0;
        try (var relationships = from.getRelationships(direction, types)) {
            for (Relationship relationship : relationships) {
                job.check();
                double weight = relationship.getOtherNode(from).equals(to) && FirstLink.hasAppeared(relationship, spec)
                        ? weight(relationship)
                        : 0;
                if (weight > most) {
                    most = weight;
                    strongest = relationship;
                }
            }
        }
        return strongest;
    }

    private double weight(Relationship relationship) {
        if (spec.weightProperty() == null) {
            return 1;
        }
        // The graph has been read, so what is no number here is a missing value.
        double stored = Spelling.number(relationship.getProperty(spec.weightProperty(), ""));
        return Double.isNaN(stored) ? Objects.requireNonNullElse(spec.defaultWeight(), 0.0) : stored;
    }
}
