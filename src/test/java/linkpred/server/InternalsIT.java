package linkpred.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.driver.QueryRunner;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.exceptions.ClientException;
import org.neo4j.driver.types.Relationship;

/** Executes each way in which the plugin uses Neo4j's internals, on the release under test, against plain Cypher. */
class InternalsIT {
    private static final Map<String, Object> PEOPLE = Map.of(
            "nodeLabels", "Person",
            "relationshipTypes", "KNOWS",
            "relationshipWeightProperty", "weight",
            "timeProperty", "since");

    private static Server server;

    /** The ring makes the store large enough for a partitioned scan, and KNOWS rare enough to be read by its index. */
    @BeforeAll
    static void createGraphs() {
        server = SharedServer.withDemoGraph();
        server.run("""
                UNWIND range(1, 11000) AS i CREATE (stop:Stop) WITH collect(stop) AS ring
                UNWIND range(0, size(ring) - 1) AS i UNWIND [1, 2] AS step
                WITH ring[i] AS a, ring[(i + step) % size(ring)] AS b CREATE (a)-[:NEXT]->(b)""");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void scansTheStore(int threads) {
        // The two spellings of the graph are cached apart.
        Object types = threads == 1 ? "NEXT" : List.of("NEXT", "KNOWS");
        Record row = server.run("""
                        CALL linkpred.describe({relationshipTypes: $types, concurrency: $threads}) YIELD nodeCount, linkCount
                        RETURN [nodeCount, linkCount], [COUNT { () }, COUNT { ()-[r]->() WHERE type(r) IN [] + $types }]""", Map.of("types", types, "threads", threads)).get(0);
        assertThat(row.get(0)).isEqualTo(row.get(1));
    }

    @Test
    void readsANeighbourhoodWhereThereIsNoSnapshot() {
        Record row = server.run("""
                        MATCH (a:Stop)-[:NEXT*2]->(b) WHERE NOT (a)--(b) WITH a, b LIMIT 1
                        CALL linkpred.commonNeighbors({nodeLabels: 'Stop', sources: a, targets: 'Stop'}) YIELD score
                        WITH a, b, collect(score) AS scores
                        RETURN scores, linkpred.commonNeighbors(a, b, {nodeLabels: 'Stop'}) = COUNT { (a)--()--(b) }""").get(0);
        assertThat(row.get(0).asList()).containsExactly(2.0, 2.0, 1.0, 1.0);
        assertThat(row.get(1).asBoolean()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE (ada)-[:KNOWS {weight: 2, since: 2025}]->(:Person)",
                "CREATE (ada)-[:KNOWS {weight: '2.5', since: '2025'}]->(:Person)",
                "CREATE (ada)-[:KNOWS {weight: 1}]->(:Person)-[:UNHEARD_OF]->(ada)",
                "SET link.weight = 7.5",
                "REMOVE link.since",
                "DELETE link",
                "DETACH DELETE friend",
                "REMOVE friend:Person",
                "WITH ada MATCH (stop:Stop) WITH * LIMIT 1 SET stop:Person CREATE (ada)-[:KNOWS {weight: 3}]->(stop)"
            })
    void seesAChangeBeforeAndAfterItsCommit(String change) {
        try (Session session = server.driver().session()) {
            double before = assertAgreesWithCypher(session);
            for (boolean commit : List.of(false, true)) {
                try (Transaction transaction = session.beginTransaction()) {
                    transaction.run("MATCH (ada:Person {name: 'Ada'})-[link:KNOWS]-(friend:Person) "
                            + "WITH * ORDER BY friend.id LIMIT 1 " + change);
                    assertAgreesWithCypher(transaction);
                    if (commit) {
                        transaction.commit();
                    }
                }
                double after = assertAgreesWithCypher(session);
                assertThat(commit || after == before).isTrue();
            }
        }
    }

    /** Compares one person's scores, which may be read locally, and then everyone's. Returns the sum of all. */
    private static double assertAgreesWithCypher(QueryRunner runner) {
        Record row = runner.run("""
                        MATCH (ada:Person {name: 'Ada'}) WITH ada, $people AS people
                        CALL (ada) {
                          MATCH (a:Person)-[r:KNOWS]-(:Person)-[s:KNOWS]-(b:Person) WHERE NOT (a)-[:KNOWS]-(b)
                          WITH a, (toFloat(r.weight) + toFloat(s.weight)) / 2 AS term
                          RETURN [sum(CASE a WHEN ada THEN term END), sum(term) / 2] AS expected
                        }
                        CALL (ada, people) {
                          CALL linkpred.commonNeighbors(people{.*, sources: ada, threshold: 0}) YIELD score
                          RETURN sum(score) AS hers
                        }
                        CALL linkpred.commonNeighbors(people{.*, sources: 'Person', targets: 'Person', threshold: 0}) YIELD score
                        WITH expected, hers, sum(score) AS everyones
                        RETURN expected, [hers, everyones] AS actual""", Map.of("people", PEOPLE)).single();
        assertThat(row.get("actual")).isEqualTo(row.get("expected"));
        return row.get("actual").get(1).asDouble();
    }

    @Test
    void followsItsOwnStatementsChangesRowByRow() {
        List<Record> rows = server.run("""
                CREATE (hub:Star) WITH hub UNWIND range(1, 3) AS i
                CALL (hub) {
                  CREATE (hub)-[:RAY {length: 1}]->(:Star) WITH hub
                  CALL linkpred.describe({nodeLabels: 'Star', relationshipWeightProperty: 'length'}) YIELD linkCount
                  RETURN linkCount
                }
                RETURN linkCount""");
        assertThat(rows).extracting(row -> row.get(0).asLong()).containsExactly(1L, 2L, 3L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"CALL linkpred.katz({nodeLabels: $text})", "RETURN linkpred.katz(null, null, {beta: $text})"})
    void anErrorKeepsItsStatusAndItsPercentSigns(String call) {
        assertThatExceptionOfType(ClientException.class)
                .isThrownBy(() -> server.run(call, Map.of("text", "100%s %d%")))
                .withMessageContaining("'100%s %d%'")
                .extracting(ClientException::code)
                .isEqualTo("Neo.ClientError.Statement.ArgumentError");
    }

    @Test
    void aVirtualRelationshipCrossesBolt() {
        Record row = server.run("CALL linkpred.katz({relationshipTypes: 'KNOWS', topN: 1})")
                .get(0);
        Relationship link = row.get("rel").asRelationship();
        assertThat(link.type()).isEqualTo("PREDICTED");
        assertThat(link.startNodeElementId())
                .isEqualTo(row.get("node1").asNode().elementId());
        assertThat(link.endNodeElementId()).isEqualTo(row.get("node2").asNode().elementId());
        assertThat(link.get("score")).isEqualTo(row.get("score"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CALL () { CALL linkpred.katz($keys) YIELD rel, score RETURN rel, score } IN TRANSACTIONS",
                "CALL () { CALL linkpred.katz($keys) YIELD rel, score RETURN {all: [rel]} AS map, score } IN TRANSACTIONS WITH map.all[0] AS rel, score",
                "CALL linkpred.katz($keys) YIELD rel CALL (rel) { RETURN rel.score AS score } IN TRANSACTIONS"
            })
    void aVirtualRelationshipCrossesInnerTransactions(String call) {
        Record row = server.run(
                        call + " RETURN rel, score, type(rel) AS type, startNode(rel).name AS name",
                        Map.of("keys", Map.of("relationshipTypes", "KNOWS", "topN", 1)))
                .getFirst();
        assertThat(row.get("rel").get("score")).isEqualTo(row.get("score"));
        assertThat(row.get("type").asString()).isEqualTo("PREDICTED");
        assertThat(row.get("name").asString()).isNotBlank();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "OPTIONAL CALL linkpred.models() YIELD model WITH count(*) AS before",
                "CALL linkpred.describe() YIELD linkCount",
                "MATCH (a:Person {name: 'Ada'}) WITH linkpred.jaccard(a, a) AS before"
            })
    void batchesWriteAfterACallThatOnlyReads(String read) {
        assertThat(server.run(
                                read
                                        + " CALL linkpred.write({name: $name, relationshipTypes: 'KNOWS', topN: 5, batchSize: 2}) YIELD created RETURN created",
                                Map.of("name", read))
                        .getFirst()
                        .get(0)
                        .asInt())
                .isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "7"})
    void writesUpdatesAndRemoves(String batchSize) {
        String write = "MATCH (ada:Person {name: 'Ada'}) CALL linkpred.write({name: 'by " + batchSize + "', batchSize: "
                + batchSize + ", relationshipTypes: 'KNOWS', %s}) YIELD created, updated, unchanged, removed "
                + "RETURN [created, updated, unchanged, removed]";
        assertThat(counts(write, "topN: 30")).containsExactly(30L, 0L, 0L, 0L);
        server.run("MATCH ()-[link:PREDICTED]->() SET link.score = -1.0");
        assertThat(counts(write, "topN: 20")).containsExactly(0L, 20L, 0L, 10L);
        assertThat(counts(write, "topN: 20")).containsExactly(0L, 0L, 20L, 0L);
        counts(write, "sources: ada, topK: 3");
        assertThat(counts(write, "sources: ada, topK: 2")).containsExactly(0L, 0L, 2L, 1L);
    }

    private static List<Object> counts(String write, String limit) {
        return server.run(write.replace("%s", limit)).get(0).get(0).asList();
    }
}
