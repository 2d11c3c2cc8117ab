package linkpred.store;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Path;
import org.neo4j.graphdb.Relationship;

/** A path of stored nodes and relationships. Neo4j's public API has the interface, but no way to make one. */
record StoredPath(List<Node> nodes, List<Relationship> relationships) implements Path {
    @Override
    public Node startNode() {
        return nodes.getFirst();
    }

    @Override
    public Node endNode() {
        return nodes.getLast();
    }

    @Override
    public @Nullable Relationship lastRelationship() {
        return relationships.isEmpty() ? null : relationships.getLast();
    }

    @Override
    public Iterable<Relationship> reverseRelationships() {
        return relationships.reversed();
    }

    @Override
    public Iterable<Node> reverseNodes() {
        return nodes.reversed();
    }

    @Override
    public int length() {
        return relationships.size();
    }

    @Override
    public Iterator<Entity> iterator() {
        List<Entity> entities = new ArrayList<>(List.of(startNode()));
        for (int step = 0; step < length(); step++) {
            entities.add(relationships.get(step));
            entities.add(nodes.get(step + 1));
        }
        return entities.iterator();
    }
}
