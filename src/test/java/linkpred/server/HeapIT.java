package linkpred.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.exceptions.TransientException;

/**
 * Ordinary statements that could exhaust an ordinary heap end in an answer or a clear error, and others go on unharmed.
 * Running out of memory ends the server.
 */
@Tag("slow")
@ParameterizedClass
@ValueSource(strings = {"512m", "1g"})
class HeapIT {
    private static final Duration SOON = Duration.ofSeconds(60);
    private static final String ARGUMENT_ERROR = "Neo.ClientError.Statement.ArgumentError";

    private static Server server;

    /** Java reads the heap's size from this file at each start, so that both sizes get the same store. */
    @TempDir
    static Path folder;

    @Parameter
    String heap;

    /** Each graph has a label and a type of its own. With all of them, the store has a million nodes. */
    @BeforeParameterizedClassInvocation
    static void start(String heap) throws IOException {
        Path options = Files.writeString(folder.resolve("heap"), "-Xmx" + heap);
        if (server != null) {
            server.stop();
            server.restart();
            return;
        }
        server = Server.install()
                .jvmOption("@" + options)
                .jvmOption("-XX:+ExitOnOutOfMemoryError")
                .start();
        server.run(new Script("""
        CREATE INDEX FOR (user:User) ON (user.id);
        CALL db.awaitIndexes();
        UNWIND range(0, 39999) AS id CALL (id) { CREATE (:User {id: id}) } IN TRANSACTIONS OF 5000 ROWS;
        UNWIND range(0, 249999) AS time CALL (time) {
          WITH toInteger(abs(sin(time) * 43758.5453) % 1 * 40000) AS one, 1 + toInteger(abs(cos(time) * 43758.5453) % 1 * 40) AS step
          MATCH (a:User {id: one}), (b:User {id: (one + step) % 40000})
          CREATE (a)-[:KNOWS {time: time}]->(b)
        } IN TRANSACTIONS OF 5000 ROWS;
        MATCH (a:User)-[r:KNOWS]->(b:User) WHERE a.id < 320 CREATE (a)-[:FEW {time: r.time}]->(b);
        CREATE (:Hub);
        MATCH (hub:Hub) UNWIND range(1, 120) AS batch
        CALL (hub) { UNWIND range(1, 5000) AS i CREATE (:Leaf)-[:IN]->(hub) } IN TRANSACTIONS OF 1 ROW;
        UNWIND range(1, 52) AS batch CALL () { UNWIND range(1, 5000) AS i CREATE () } IN TRANSACTIONS OF 1 ROW"""));
        createPath("Short", 2000);
        createPath("Long", 100_000);
    }

    private static void createPath(String name, int length) {
        String end = server.run("CREATE (n:%s {i: 1}) RETURN elementId(n)".formatted(name))
                .getFirst()
                .get(0)
                .asString();
        String extend = """
        MATCH (end) WHERE elementId(end) = $end
        UNWIND range(end.i + 1, $last) AS i CREATE (n:%s {i: i}) WITH end, collect(n) AS added WITH [end] + added AS path
        FOREACH (i IN range(1, size(path) - 1) | FOREACH (a IN [path[i - 1]] | FOREACH (b IN [path[i]] | CREATE (a)-[:%S]->(b))))
        RETURN elementId(last(path))""".formatted(name, name);
        for (int last = 1000; last <= length; last += 1000) {
            end = server.run(extend, Map.of("end", end, "last", last))
                    .getFirst()
                    .get(0)
                    .asString();
        }
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @AfterEach
    void otherStatementsGoOn() {
        server.run("UNWIND range(1, 2000) AS i CREATE (n:Unrelated {i: i}) DELETE n");
        assertThat(server.run("CALL linkpred.adamicAdar({relationshipTypes: 'FEW'})"))
                .hasSize(100);
    }

    /** Removing a node renumbers the graph, so that no two snapshots share their arrays. */
    @Test
    void unreadResultsOnSupersededSnapshotsEndInATransientError() {
        server.run(
                "CALL linkpred.train({model: 'timed', replace: true, nodeLabels: 'User', relationshipTypes: 'KNOWS', timeProperty: 'time', asOf: 30000})");
        int first = heap.equals("1g") ? 2000 : 1000;
        List<Session> open = new ArrayList<>();
        try {
            assertThatExceptionOfType(TransientException.class)
                    .isThrownBy(() -> {
                        for (int id = first; id < first + 400; id++) {
                            Map<String, Object> user = Map.of("id", id);
                            server.run(
                                    "MATCH (a:User {id: $id}), (b:User {id: $id + 500}), (c:User {id: $id + 9000}) CREATE (a)-[:KNOWS {time: 250000 + $id}]->(b) DETACH DELETE c",
                                    user);
                            String predict =
                                    "MATCH (a:User {id: $id}) CALL linkpred.predict({model: 'timed', sources: a}) YIELD score RETURN score";
                            server.run(predict, user);
                            open.add(server.driver()
                                    .session(SessionConfig.builder()
                                            .withFetchSize(1)
                                            .build()));
                            open.getLast().run(predict, user).peek();
                        }
                    })
                    .withMessageContaining("results that nobody has read yet");
            System.out.printf("%s: refused at %d open results%n", heap, open.size());
            server.run("UNWIND range(1, 2000) AS i CREATE (n:Unrelated {i: i}) DELETE n");
        } finally {
            open.forEach(Session::close);
        }
        assertThat(
                        server.run(
                                "MATCH (a:User {id: 1}) CALL linkpred.predict({model: 'timed', sources: a}) YIELD score RETURN score"))
                .isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UNWIND range(1, 30) AS i CALL linkpred.simRank($path{.*, topN: 1, decay: i / 100.0}) YIELD score RETURN score",
                "MATCH (a:Short {i: 1}), (b:Short {i: 3}) UNWIND range(1, 30) AS i RETURN linkpred.simRank(a, b, $path{.*, decay: i / 100.0})",
                "MATCH (a:Short {i: 2000}) CREATE (a)-[:SHORT]->(b:Short) WITH * UNWIND range(1, 30) AS i CALL linkpred.simRank($path{.*, topN: 1, decay: i / 100.0}) YIELD score WITH b, collect(score) AS scores DETACH DELETE b WITH scores UNWIND scores AS score RETURN score"
            })
    void whatARowDerivedGoesWithTheRow(String statement) {
        assertThat(server.run(
                        "WITH $path AS path " + statement.replace("$path", "path"),
                        Map.of("path", Map.of("nodeLabels", "Short", "relationshipTypes", "SHORT"))))
                .hasSize(30);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jaccard({relationshipTypes: 'IN', topK: 3})",
                "hittingTime({nodeLabels: 'Long', relationshipTypes: 'LONG'})",
                "simRank({nodeLabels: 'Long', relationshipTypes: 'LONG'})"
            })
    void aStarAndALongPathAreAnsweredOrRefusedSoon(String call) {
        long began = System.nanoTime();
        Throwable failure =
                catchThrowable(() -> server.run("CALL linkpred." + call + " YIELD score RETURN count(*)", SOON));
        System.out.printf("%s: %s in %d ms: %s%n", heap, call, (System.nanoTime() - began) / 1_000_000, failure);
        assertThat(failure instanceof Neo4jException refusal ? refusal.code() : failure)
                .isIn(null, ARGUMENT_ERROR);
    }

    @Test
    void aSmallGraphInALargeStoreCostsWhatTheGraphCosts() {
        Record graph = server.run(
                        "CALL linkpred.describe({relationshipTypes: 'FEW'}) YIELD nodeCount, bytes RETURN nodeCount, bytes")
                .getFirst();
        assertThat(graph.get("nodeCount").asLong()).isGreaterThan(1_000_000);
        assertThat(graph.get("bytes").asLong()).isLessThan(100_000);
        assertThat(server.run(
                                "MATCH (a:User {id: 1}), (hub:Hub) RETURN linkpred.katz(a, hub, {relationshipTypes: 'FEW'})")
                        .getFirst()
                        .get(0)
                        .asDouble())
                .isZero();
        assertThat(server.run("CALL linkpred.train({model: 'few', replace: true, relationshipTypes: 'FEW'})"))
                .hasSize(1);
    }
}
