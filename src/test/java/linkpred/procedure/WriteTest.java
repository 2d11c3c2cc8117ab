package linkpred.procedure;

import static linkpred.testing.Database.run;
import static linkpred.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import linkpred.oracle.RandomGraphs;
import linkpred.testing.Database;
import linkpred.testing.Notation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.graphdb.Transaction;

class WriteTest {
    private static final String NODES = "MATCH (a {name: 'a'}), (b {name: 'b'}), (c {name: 'c'}), (d {name: 'd'}) ";

    private static List<Object> write(String before, String config) {
        return run(before + "CALL linkpred.write(" + config + ") YIELD created, updated, unchanged, removed "
                        + "RETURN [created, updated, unchanged, removed] AS counts")
                .stream()
                .<Object>flatMap(row -> ((List<?>) row.get("counts")).stream().map(count -> ((Long) count).intValue()))
                .toList();
    }

    private static List<Object> stored(String name) {
        return run(
                        "MATCH (a)-[:PREDICTED {name: $name}]->(b) RETURN a.name + b.name AS pair ORDER BY pair",
                        Map.of("name", name))
                .stream()
                .map(row -> row.get("pair"))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7})
    void theSetBecomesTheAnswerWhateverItWas(int batchSize) {
        RandomGraphs.of(batchSize, 40).load();
        List<Map<String, Object>> questions = List.of(
                Map.of("topK", 3),
                Map.of("topN", 25, "measure", "jaccard"),
                Map.of("threshold", 1, "directed", true),
                Map.of("topK", 2, "sources", "Person", "measure", "katz"),
                Map.of("topK", 2, "topN", 9));
        for (Map<String, Object> question : questions) {
            Map<String, Object> config = new HashMap<>(question);
            config.put("name", "set");
            config.put("batchSize", batchSize == 0 ? null : batchSize);
            var answer = run("CALL linkpred.predict($q) YIELD node1, node2, score RETURN *", Map.of("q", question));
            run("CALL linkpred.write($config)", Map.of("config", config));
            String owned = question.containsKey("sources") ? "(node1:Person)" : "(node1)";
            assertThat(run("MATCH " + owned
                            + "-[r:PREDICTED {name: 'set'}]->(node2) RETURN node1, node2, r.score AS score"))
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(answer);
            assertThat(run("CALL linkpred.write($config)", Map.of("config", config))
                            .get(0))
                    .containsAllEntriesOf(
                            Map.of("created", 0L, "updated", 0L, "removed", 0L, "unchanged", (long) answer.size()));
        }
    }

    @Test
    void countsWhatItCreatesUpdatesKeepsAndRemoves() {
        Notation.create("a-b b-c c-d d-e");
        assertThat(write("", "{name: 'set', topN: 10}")).containsExactly(3, 0, 0, 0);
        run(NODES + "CREATE (b)-[:KNOWS]->(d)");
        assertThat(write("", "{name: 'set', topN: 10}")).containsExactly(2, 2, 0, 1);
        assertThat(write("", "{name: 'set', topN: 10}")).containsExactly(0, 0, 4, 0);
    }

    @Test
    void mendsDuplicatesAndTouchesNothingElse() {
        Notation.create("a-b b-c d");
        run(NODES + "CREATE (a)-[:PREDICTED {name: 'set'}]->(c), (a)-[:PREDICTED {name: 'set', score: 'x'}]->(c), "
                + "(a)-[:PREDICTED {name: 'other'}]->(d), (d)-[:PREDICTED]->(a), (d)-[:LIKES {name: 'set'}]->(d)");
        write("", "{name: 'set', topN: 10, minDegree: 1}");
        assertThat(stored("set")).containsExactly("ac");
        assertThat(run("MATCH ()-[r]->() RETURN r")).hasSize(6);
    }

    @Test
    void nodesAsSourcesOwnOnlyTheirPart() {
        Notation.create("a-b b-c c-d");
        write("", "{name: 'set', topK: 5}");
        assertThat(write(NODES, "{name: 'set', sources: [a, b], threshold: 99}"))
                .containsExactly(0, 0, 0, 2);
        assertThat(stored("set")).containsExactly("ca", "db");
    }

    @ParameterizedTest
    @ValueSource(strings = {"topK: 1", "topN: 5", "topK: 1, batchSize: 1"})
    void aLabelOwnsWhatItsNodesWould(String limit) {
        Notation.create("a:EU>z b:US>z");
        write("", "{name: 'set', sources: 'EU', " + limit + "}");
        assertThat(write("", "{name: 'set', sources: 'US', " + limit + "}")).containsExactly(1, 0, 0, 0);
        assertThat(stored("set")).containsExactly("ab", "ba");
        // Also a node of the label that has no link left, or is outside the graph.
        run("MATCH (:US)-[r:KNOWS]->() DELETE r");
        assertThat(write("", "{name: 'set', sources: 'US', " + limit + "}")).containsExactly(0, 0, 0, 1);
        assertThat(stored("set")).containsExactly("ab");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "topN: 5, relationshipTypes: 'GONE'",
                "topK: 1, sources: a, nodeLabels: 'Lonely'",
                "pairs: [[a, c]], relationshipTypes: 'LOOP'"
            })
    void aGraphWithNoLinkRemovesNothing(String question) {
        Notation.create("a:Lonely-b b-c d-d/LOOP");
        run("CALL db.createRelationshipType('GONE')");
        write("", "{name: 'set', topK: 1}");
        assertRefused(NODES + "CALL linkpred.write({name: 'set', " + question + "}) YIELD name RETURN name", "no link");
        assertThat(stored("set")).containsExactly("ac", "ca");
    }

    @ParameterizedTest
    @ValueSource(strings = {"topN: 5", "topK: 5, batchSize: 1", "sources: c, topK: 1", "pairs: [[a, c], [c, a]]"})
    void neverStoresAPairThatIsBlockedToday(String question) {
        Notation.create("a>b@1 c>b@1 d");
        String config = "{name: 'set', timeProperty: 'time', asOf: 2, blockedBy: 'BLOCKED', " + question + "}";
        run("CALL db.createRelationshipType('BLOCKED')");
        write(NODES, config);
        assertThat(stored("set")).isNotEmpty();
        run(NODES + "CREATE (a)-[:BLOCKED {time: 5}]->(c)");
        write(NODES, config);
        assertThat(stored("set")).isEmpty();
    }

    @Test
    void countsTheGivenPairsThatItSkips() {
        Notation.create("a-b@1 b-c@1 c-d@1 b-d@5/BLOCKED");
        String call = NODES
                + "CALL linkpred.write({name: 'set', timeProperty: 'time', asOf: 2, blockedBy: 'BLOCKED', %s}) YIELD skipped RETURN skipped";
        assertThat(run(call.replace("%s", "pairs: [[a, c], [a, c], [a, b], [a, d], [b, d], [a, a], [a, null]]")))
                .containsExactly(Map.of("skipped", 5L));
        assertThat(run(call.replace("%s", "topN: 5"))).containsExactly(Map.of("skipped", 0L));
    }

    @Test
    void pairsOwnOnlyThosePairsAndSkipWhatNoRankingHolds() {
        Notation.create("a-b b-c c-d");
        write("", "{name: 'set', topK: 5}");
        assertThat(write(NODES, "{name: 'set', pairs: [[a, c], [a, c], [a, b], [a, d], [a, a], [a, null]]}"))
                .containsExactly(0, 0, 1, 1);
        assertThat(stored("set")).containsExactly("ac", "bd", "db");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sources: null, topK: 1", "targets: [], topN: 1", "pairs: []", "pairs: null"})
    void nobodyWritesAndRemovesNothing(String nobody) {
        Notation.create("a-b b-c");
        write("", "{name: 'set', topN: 1}");
        assertThat(write("", "{name: 'set', " + nobody + "}")).containsExactly(0, 0, 0, 0);
        assertThat(stored("set")).hasSize(1);
    }

    @Test
    void isUndoneWithTheCallersTransaction() {
        Notation.create("a-b b-c");
        try (Transaction transaction = Database.get().beginTx()) {
            for (long created : new long[] {1, 0}) {
                assertThat(transaction.execute("CALL linkpred.write({name: 'set', topN: 1})").stream()
                                .toList()
                                .get(0))
                        .containsEntry("created", created);
            }
        }
        assertThat(stored("set")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "1"})
    void obeysConstraints(String batchSize) {
        Notation.create("a-b b-c");
        run("CREATE CONSTRAINT oneOfEachName FOR ()-[r:PREDICTED]-() REQUIRE r.name IS UNIQUE");
        try {
            assertThatThrownBy(() -> write("", "{name: '100%', topK: 1, batchSize: " + batchSize + "}"))
                    .hasMessageContaining("already exists with type `PREDICTED` and property `name` = '100%'");
            assertThat(stored("100%")).hasSize(batchSize.equals("1") ? 1 : 0);
        } finally {
            run("DROP CONSTRAINT oneOfEachName");
        }
    }

    @Test
    void worksRowByRowInTransactions() {
        Notation.create("a-b b-c c-d");
        run("""
                MATCH (p) CALL (p) { CALL linkpred.write({name: 'set', sources: p, topK: 5}) YIELD created RETURN created }
                IN TRANSACTIONS OF 3 ROWS RETURN sum(created)""");
        assertThat(stored("set")).containsExactly("ac", "bd", "ca", "db");
    }

    @Test
    void writesAtOnceLeaveNoDuplicate() {
        RandomGraphs.of(5, 60).load();
        Stream.of("", ", batchSize: 5", "", ", batchSize: 50")
                .map(batches -> CompletableFuture.runAsync(
                        () -> write("", "{name: 'set', topK: 4" + batches + "}"), task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(stored("set")).doesNotHaveDuplicates().hasSameSizeAs(run("CALL linkpred.predict({topK: 4})"));
    }

    @Test
    void refusesWhatItCannotDoSafely() {
        Notation.create("a-b b-c a-c/PREDICTED");
        assertRefused("CALL linkpred.write({topN: 1})", "`name` is required");
        assertRefused("CALL linkpred.write({name: 'set'})", "topK", "topN", "threshold", "pairs");
        assertRefused(
                "CALL linkpred.write({name: 'set', topN: 1, relationshipTypes: ['KNOWS', 'PREDICTED']})", "PREDICTED");
        assertRefused(
                "CREATE () WITH 1 AS one CALL linkpred.write({name: 'set', topN: 1, batchSize: 9}) YIELD name RETURN name",
                "batchSize",
                "changes of its own");
    }
}
