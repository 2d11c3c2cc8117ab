package linkpred.procedure;

import static linkpred.testing.Database.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkpred.store.cache.SnapshotCache;
import linkpred.testing.Churn;
import linkpred.testing.Database;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.neo4j.graphdb.Transaction;

/** Models and features on a database that is being written. */
class ServingTest {
    private static final int NODES = 60;

    private static final String FEATURES = """
            MATCH (a {k: 0}), (b {k: 1})
            CALL linkpred.features({pairs: [[a, b]], nodeProperties: 'p'}) YIELD features RETURN features""";

    private static final List<String> QUESTIONS = List.of("""
            MATCH (a) WHERE a.k IN $some WITH a ORDER BY a.k
            CALL linkpred.predict({model: 'm', sources: a, blockedBy: $blockedBy}) YIELD node2, score
            RETURN a.k, node2.k, score""", """
            MATCH (a), (b) WHERE a.k IN $some AND b.k IN $some WITH a, b ORDER BY a.k, b.k WITH collect([a, b]) AS pairs
            CALL linkpred.predict({model: 'm', pairs: pairs, blockedBy: $blockedBy}) YIELD score RETURN score""", """
            MATCH (a {k: $some[0]}), (b {k: $some[1]})
            CALL linkpred.explain(a, b, {model: 'm', blockedBy: $blockedBy}) YIELD contributions RETURN contributions""", """
            MATCH (a), (b) WHERE a.k IN $some AND b.k IN $some WITH a, b ORDER BY a.k, b.k
            WITH collect([a, b]) AS pairs, $keys AS keys, $blockedBy AS blockedBy
            CALL linkpred.features(keys {.*, pairs, blockedBy}) YIELD features RETURN features""");

    private static final List<String> PROPERTY_WRITES = List.of(
            "MATCH (a {k: $a}) SET a.team = 't' + $t",
            "MATCH (a {k: $a}) SET a.team = ['t' + $t, 't1'], a.age = $t",
            "MATCH (a {k: $a}) REMOVE a.team");

    static Stream<Map<String, Object>> keys() {
        return Stream.of(
                Map.of("timeProperty", "t", "nodeProperties", List.of("team", "age")),
                Map.of("nodeLabels", "A", "directed", true, "relationshipWeightProperty", "w", "timeProperty", "t"),
                Map.of("predictTypes", "KNOWS", "nodeProperties", "team"));
    }

    private static void trainOnTeams(Map<String, Object> keys) {
        Database.empty();
        run(Churn.ANCHOR + " SET a.team = 't0', a.age = 1");
        run("CALL db.createRelationshipType('UNUSED')");
        run(
                "UNWIND range(0, $last) AS k CREATE (:A {k: k, team: 't' + k % 6, age: k / 10})",
                Map.of("last", NODES - 1));
        Random random = new Random(1);
        List<List<Integer>> links = Stream.generate(() -> random.nextInt(NODES))
                .limit(260)
                .map(a -> List.of(
                        a, (a + (random.nextInt(6) == 0 ? 1 : 6) * random.nextInt(9)) % NODES, random.nextInt(10)))
                .toList();
        run("""
                UNWIND $links AS link MATCH (a {k: link[0]}), (b {k: link[1]})
                CREATE (a)-[:KNOWS {w: 1 + link[2] % 3, t: link[2]}]->(b)""", Map.of("links", links));
        run(
                "WITH $keys AS keys CALL linkpred.train(keys {.*, model: 'm'}) YIELD model RETURN model",
                Map.of("keys", keys));
    }

    private static List<Object> answers(
            Transaction in, Map<String, Object> keys, List<Integer> some, String... blockedBy) {
        Map<String, Object> parameters = Map.of("keys", keys, "some", some, "blockedBy", List.of(blockedBy));
        return QUESTIONS.stream()
                .<Object>map(
                        question -> in.execute(question, parameters).stream().toList())
                .toList();
    }

    /** Blocking by a type that nothing has names the same graph, and each such name is read anew. */
    @ParameterizedTest
    @MethodSource("keys")
    void afterAnyWritesTheRowsEqualThoseWithNothingCached(Map<String, Object> keys) {
        trainOnTeams(keys);
        Churn churn = new Churn(7, NODES + 5);
        Random random = new Random(7);
        List<String> unused =
                IntStream.range(0, 80).mapToObj(step -> "UNUSED" + step).toList();
        run("UNWIND $types AS type CALL db.createRelationshipType(type)", Map.of("types", unused));
        for (int step = 0; step < unused.size(); step++) {
            try (Transaction transaction = Database.get().beginTx()) {
                Churn.Write write = churn.next();
                List<Integer> some = List.of((int) write.parameters().get("a"), churn.node(), churn.node());
                // The model's own node keeps its label.
                String cypher =
                        write.cypher().replace(") REMOVE a:LinkpredModel", " WHERE a.k >= 0) REMOVE a:LinkpredModel");
                transaction.execute(cypher, write.parameters()).close();
                if (random.nextInt(3) == 0) {
                    transaction
                            .execute(PROPERTY_WRITES.get(random.nextInt(PROPERTY_WRITES.size())), write.parameters())
                            .close();
                }
                int way = random.nextInt(4);
                if (way < 2) {
                    assertThat(answers(transaction, keys, some))
                            .as("within step " + step)
                            .isEqualTo(answers(transaction, keys, some, unused.get(step)));
                }
                if (way > 0) {
                    transaction.commit();
                } else {
                    transaction.rollback();
                }
                try (Transaction next = Database.get().beginTx()) {
                    List<Object> cached = answers(next, keys, some);
                    if (way >= 2) {
                        assertThat(cached)
                                .as("after step " + step)
                                .isEqualTo(answers(next, keys, some, unused.get(step)));
                    }
                }
            }
        }
    }

    /** {@code -Dserving.commits=100000} makes it a soak test. */
    @Test
    void memoryStaysBoundedOverManyCommitsAndRequests() {
        trainOnTeams(Map.of("timeProperty", "t", "nodeProperties", "team"));
        SnapshotCache.clear();
        int commits = Integer.getInteger("serving.commits", 600);
        long[] most = new long[2];
        long[] heap = new long[2];
        for (int commit = 0; commit < commits; commit++) {
            int half = 2 * commit / commits;
            // Each commit adds a node with two links and a new category, and deletes the one of 50 commits ago.
            Map<String, Object> parameters = Map.of("t", 10 + commit, "a", commit % NODES, "b", commit * 7 % NODES);
            run("""
                    MATCH (a:A {k: $a}), (b:A {k: $b})
                    CREATE (a)-[:KNOWS {t: $t}]->(:Guest {t: $t, team: 'g' + $t})-[:KNOWS {t: $t}]->(b)
                    WITH a MATCH (old:Guest {t: $t - 50}) DETACH DELETE old""", parameters);
            assertThat(run("""
                            MATCH (a:A {k: $a}) CALL linkpred.predict({model: 'm', sources: a}) YIELD score
                            RETURN score""", parameters)).hasSize(10);
            most[half] = Math.max(most[half], SnapshotCache.bytes());
            if ((commit + 1) % (commits / 2) == 0) {
                ManagementFactory.getMemoryMXBean().gc();
                heap[half] =
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
            }
        }

        assertThat(most[1]).isBetween(1L, most[0] + most[0] / 4);
        assertThat(heap[1] - heap[0])
                .as("bytes that the second half left on the heap")
                .isLessThan(4 << 20);
    }

    @SuppressWarnings("unchecked") // A Cypher map.
    private static Map<String, Object> features(String first, String second) {
        Database.empty();
        run("CREATE ({k: 0})-[:KNOWS]->({k: 2})<-[:KNOWS]-({k: 1})");
        // Community holds a VECTOR only until the commit.
        try (Transaction transaction = Database.get().beginTx()) {
            transaction
                    .execute("CYPHER 25 MATCH (a {k: 0}), (b {k: 1}) SET a.p = " + first + ", b.p = " + second)
                    .close();
            return (Map<String, Object>) transaction.execute(FEATURES).next().get("features");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [3, 0.5] | [0, 4.5] | FLOAT32
            [3, 0.5] | [0, 4.5] | FLOAT64
            [3, 4]   | [0, 8]   | INTEGER8
            """)
    void aVectorIsComparedAsAListOfNumbersIs(String first, String second, String type) {
        Map<String, Object> ofVectors =
                features("vector(" + first + ", 2, " + type + ")", "vector(" + second + ", 2, " + type + ")");

        assertThat(ofVectors).containsEntry("distance(p)", 5.0).isEqualTo(features(first, second));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {longitude: 179.9, latitude: 0}            | {longitude: -179.9, latitude: 0}              | 22263.9
            {longitude: 0, latitude: 89.9}             | {longitude: 180, latitude: 89.9}              | 22263.9
            {longitude: 0, latitude: 0, height: 0}     | {longitude: 0, latitude: 0, height: 120}      | 120
            {longitude: 13.4, latitude: 52.5, height: 9} | {longitude: 2.35, latitude: 48.85, height: 900} | 877800
            {x: 179.9, y: 0}                           | {x: -179.9, y: 0}                             | 359.8
            """)
    void pointsAreAsFarApartAsCypherSays(String first, String second, double about) {
        double distance = (double)
                features("point(" + first + ")", "point(" + second + ")").get("distance(p)");
        double cypher = (double) run("RETURN point.distance(point(" + first + "), point(" + second + ")) AS d")
                .getFirst()
                .get("d");

        assertThat(distance).isCloseTo(cypher, within(1e-6 * cypher)).isCloseTo(about, within(about / 200));
    }

    @Test
    void aGeographicPointHasNoDistanceToAPlainOne() {
        assertThat(features("point({longitude: 1, latitude: 2})", "point({x: 1, y: 2})"))
                .containsEntry("distance(p)", null);
    }
}
