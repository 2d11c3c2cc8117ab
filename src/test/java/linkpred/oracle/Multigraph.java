package linkpred.oracle;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import linkpred.testing.Database;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.Transaction;

/** What a database holds, before any key says how to read it. A node is known by its place in {@code nodes}. */
public record Multigraph(List<Vertex> nodes, List<Edge> relationships) {
    public record Vertex(String name, List<String> labels) {}

    public record Edge(int from, int to, String type, Map<String, Number> properties) {
        /** Between the nodes that have these ids. */
        @SuppressWarnings("removal")
        public void createIn(Transaction tx, long[] ids) {
            var relationship = tx.getNodeById(ids[from])
                    .createRelationshipTo(tx.getNodeById(ids[to]), RelationshipType.withName(type));
            properties.forEach(relationship::setProperty);
        }
    }

    public int size() {
        return nodes.size();
    }

    public int indexOf(String name) {
        return nodes.stream().map(Vertex::name).toList().indexOf(name);
    }

    /** The places of the nodes that a label names, or a list of places as it is. */
    public List<Integer> select(Object labelOrPlaces) {
        if (labelOrPlaces instanceof List<?> places) {
            return places.stream().map(Integer.class::cast).toList();
        }
        return IntStream.range(0, size())
                .filter(node -> nodes.get(node).labels().contains((String) labelOrPlaces))
                .boxed()
                .toList();
    }

    /** Makes this the only content of the shared database, and returns the id of each node. */
    public long[] load() {
        try (Transaction tx = Database.empty().beginTx()) {
            long[] ids = createIn(tx);
            tx.commit();
            return ids;
        }
    }

    /** Creates the graph without committing, and returns the id of each node. Nodes get a name and an index. */
    @SuppressWarnings("removal")
    public long[] createIn(Transaction tx) {
        long[] ids = new long[size()];
        for (int place = 0; place < ids.length; place++) {
            Vertex vertex = nodes.get(place);
            Node node = tx.createNode(vertex.labels().stream().map(Label::label).toArray(Label[]::new));
            node.setProperty("name", vertex.name());
            node.setProperty("index", place);
            ids[place] = node.getId();
        }
        relationships.forEach(edge -> edge.createIn(tx, ids));
        return ids;
    }
}
