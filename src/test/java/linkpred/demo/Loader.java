package linkpred.demo;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import linkpred.demo.EdgeList.Link;
import linkpred.server.Server;

/** Writes an edge list into an empty database, in batches: a node for each name, and a relationship for each row. */
final class Loader {
    private static final int BATCH = 20_000;

    private Loader() {}

    static void load(EdgeList edges, Server server) {
        Labels labels = edges.labels();
        List<Link> links = edges.links();
        Map<String, String> sources;
        Map<String, String> targets;
        if (labels.twoSided()) {
            sources = createNodes(server, labels.source(), links.stream().map(Link::source));
            targets = createNodes(server, labels.target(), links.stream().map(Link::target));
        } else {
            sources = createNodes(
                    server, labels.source(), links.stream().flatMap(link -> Stream.of(link.source(), link.target())));
            targets = sources;
        }
        links.stream()
                .map(link -> Arrays.asList(
                        sources.get(link.source()), targets.get(link.target()), link.weight(), link.time()))
                .gather(Gatherers.windowFixed(BATCH))
                .forEach(batch -> server.run("""
                        UNWIND $links AS link
                        MATCH (source) WHERE elementId(source) = link[0]
                        MATCH (target) WHERE elementId(target) = link[1]
                        CREATE (source)-[:LINK {weight: link[2], time: link[3]}]->(target)""", Map.of("links", batch)));
    }

    /** Returns each name's element id. */
    private static Map<String, String> createNodes(Server server, String label, Stream<String> names) {
        Map<String, String> ids = new HashMap<>();
        names.distinct()
                .gather(Gatherers.windowFixed(BATCH))
                .forEach(batch -> server.run(
                                "UNWIND $names AS name CREATE (node:$($label) {name: name}) RETURN name, elementId(node)",
                                Map.of("names", batch, "label", label))
                        .forEach(node ->
                                ids.put(node.get(0).asString(), node.get(1).asString())));
        return ids;
    }
}
