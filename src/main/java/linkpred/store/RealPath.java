package linkpred.store;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Path;
import org.neo4j.graphdb.Relationship;

/** A path of stored nodes and relationships. Neo4j's public API has the interface, but no way to make one. */
record RealPath(List<Node> nodes, List<Relationship> relationships) implements Path {
    @Override
    public Node startNode() {
        return nodes.get(0);
    }

    @Override
    public Node endNode() {
        return nodes.get(length());
    }

    @Override
    public @Nullable Relationship lastRelationship() {
        return relationships.isEmpty() ? null : relationships.get(length() - 1);
    }

    @Override
    public Iterable<Relationship> reverseRelationships() {
        return reversed(relationships);
    }

    @Override
    public Iterable<Node> reverseNodes() {
        return reversed(nodes);
    }

    private static <T> List<T> reversed(List<T> items) {
        List<T> reversed = new ArrayList<>(items);
        Collections.reverse(reversed);
        return reversed;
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
