package linkpred.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import linkpred.server.Artifacts;
import linkpred.server.Server;

/** Neo4j's Graph Data Science library as a peer, in a server of its own. Only {@link #project} pays for a projection. */
final class Gds implements AutoCloseable {
    /** The release that the GDS in src/bench/gds/pom.xml is built for. */
    private static final String NEO4J = "5.26.30";

    private static final double WARM_UP = 3;

    private static final Statement PROJECT = Statement.of("""
            CALL gds.graph.project($graph, '*', {LINK: {orientation: 'UNDIRECTED'}}, {readConcurrency: 2})
            YIELD nodeCount, relationshipCount RETURN nodeCount, relationshipCount / 2""");

    final Remote neo4j;
    private final Dataset data;

    Gds(Dataset data) {
        this.data = data;
        List<Path> jars = Artifacts.classPath(Path.of("src/bench/gds/pom.xml"));
        List<Path> procedures = jars.stream()
                .filter(jar -> jar.getFileName().toString().matches("(proc-|alpha-proc|cypher-aggregation).*"))
                .toList();
        neo4j = new Remote(
                data,
                NEO4J,
                Server.install()
                        .withoutPlugin()
                        .libraries(jars)
                        .otherPlugins(procedures)
                        .setting("dbms.security.procedures.unrestricted", "gds.*"),
                "4g");
        neo4j.answer(PROJECT.with("graph", "graph"));
    }

    Task project() {
        Statement project = PROJECT.with("graph", "timed");
        return warmed(neo4j.task(project).followedBy(() -> drop("timed")));
    }

    Task adamicAdar(List<List<Integer>> pairs) {
        return warmed(neo4j.task(Statement.function("gds.alpha.linkprediction.adamicAdar", pairs)));
    }

    /** Jaccard's top 10 for every node, known links among them. */
    Task nodeSimilarity() {
        String call =
                "CALL gds.nodeSimilarity.stream('graph', {topK: 10, useComponents: true, concurrency: 2}) YIELD node1, node2, similarity";
        return warmed(neo4j.task(
                new Statement(call + " RETURN node1, node2, similarity", call + " RETURN sum(similarity)", Map.of())));
    }

    /** Known links are set aside after sorting, which is quicker than testing every node. */
    Task rootedPageRank(List<Integer> sources, double tolerance) {
        Statement topTen = Statement.of(Statement.SOURCE + """
                WITH node1, [(node1)-[:LINK]-(known) | id(known)] + $source AS known
                CALL gds.pageRank.stream('graph', {sourceNodes: [node1], tolerance: $tolerance, maxIterations: 1000, concurrency: 2})
                YIELD nodeId, score
                WITH known, nodeId, score ORDER BY score DESC LIMIT $rows
                WITH nodeId, score WHERE NOT nodeId IN known
                RETURN $source, nodeId, score LIMIT 10""").with("tolerance", tolerance);
        return warmed(neo4j.task(
                sources, source -> topTen.with("source", source).with("rows", data.degree(source) + 11)));
    }

    /**
     * Projects these scored pairs, and returns the statement that writes them. GDS commits batches of its own. It cannot
     * write text, so a number stands for the set's name.
     */
    Statement writing(Answer predictions) {
        List<List<Number>> pairs = predictions
                .rows()
                .mapToObj(
                        row -> List.<Number>of(predictions.node1(row), predictions.node2(row), predictions.score(row)))
                .toList();
        neo4j.answer(Statement.of(Statement.EACH_PAIR + """
                WITH gds.graph.project('predictions', node1, node2,
                  {relationshipType: 'PREDICTED', relationshipProperties: {score: pair[2], name: 1}}) AS graph
                RETURN graph.relationshipCount""").with("pairs", pairs));
        return Statement.of("""
                CALL gds.graph.relationshipProperties.write('predictions', 'PREDICTED', ['name', 'score'], {writeConcurrency: 2})
                YIELD relationshipsWritten RETURN relationshipsWritten""");
    }

    static Task warmed(Task task) {
        return new Task(task.answer(), task.seconds(), WARM_UP);
    }

    void drop(String graph) {
        neo4j.run("CALL gds.graph.drop($graph) YIELD nodeCount RETURN nodeCount", Map.of("graph", graph));
    }

    @Override
    public void close() {
        neo4j.close();
    }
}
