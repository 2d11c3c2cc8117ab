package linkpred.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import linkpred.oracle.KnownScore;
import linkpred.oracle.Oracle;
import linkpred.store.cache.SnapshotCache;
import linkpred.testing.Database;
import linkpred.testing.Notation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.graphdb.Transaction;

/** Small graphs with known answers, through Cypher. Most are a kind of fault that link predictors are prone to. */
class CasesTest {
    private static final String MEASURES = "linkpred.contract.CypherSubject#measures";
    private static final String AS_TEXT = " YIELD node1, node2, score WITH node1.name AS a, node2.name AS b, score"
            + " RETURN CASE WHEN a < b THEN a + b ELSE b + a END + ' ' + score AS row";

    @ParameterizedTest
    @MethodSource("linkpred.oracle.KnownScore#all")
    void givesTheScoresThatAreKnownByHand(KnownScore known) {
        Notation.create(known.graph());

        assertThat(score(known.measure(), known.from(), known.to(), known.keys()))
                .isCloseTo(
                        known.score(),
                        within(Oracle.of(known.measure()).accuracy().slack(known.score())));
    }

    @Test
    void refusesAKatzSeriesThatDiverges() {
        Notation.create("a-b b-c");

        assertThatThrownBy(() -> score("katz", "a", "c", Map.of("beta", 1))).hasMessageContainingAll("beta", "0.7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"shortestPath", "hittingTime", "commuteTime", "katz"})
    void neverRanksPairsWithoutAPath(String measure) {
        Notation.create("a-b c-d");

        assertThat(rows(measure, "{}")).isEmpty();
    }

    @Test
    void findsLinksAcrossATwoSidedGraphInThreeSteps() {
        Notation.create("u:User-i:Item v:User-i v-j:Item");

        assertThat(rows("l3", "{sources: 'User', targets: 'Item'}")).containsExactly("ju 0.5");
    }

    @ParameterizedTest
    @MethodSource(MEASURES)
    void refusesARelationshipWithoutItsWeight(String measure) {
        Notation.create("a-b*5 b-c");

        assertThatThrownBy(() -> rows(measure, "{relationshipWeightProperty: 'weight'}"))
                .hasMessageContainingAll("weight", "defaultWeight");
    }

    @Test
    void sourcesAndTargetsNarrowTheAnswerAndLabelsTheGraph() {
        Notation.create("a:P-x:Q x-b:P");

        assertThat(rows("commonNeighbors", "{sources: 'P', targets: 'P', topN: 5}"))
                .containsExactly("ab 1.0");
        assertThat(rows("commonNeighbors", "{nodeLabels: 'P'}")).isEmpty();
    }

    @Test
    void readsAStoreWithGapsInItsIds() {
        Database.empty();
        Database.run("UNWIND range(1, 2000) AS i CREATE ({i: i, name: ['b', 'c', 'a'][(i + 2) % 3]})");
        Database.run("MATCH (n) WHERE n.i <= 1997 DELETE n");
        Database.run("MATCH (a {name: 'a'}), (b {name: 'b'}), (c {name: 'c'}) CREATE (a)-[:KNOWS]->(b)-[:KNOWS]->(c)");

        assertThat(rows("commonNeighbors", "{}")).containsExactly("ac 1.0");
    }

    @Test
    void givesEachTiedPairOnce() {
        Notation.create(IntStream.range(10, 22).mapToObj(leaf -> "hub-" + leaf).collect(Collectors.joining(" ")));

        assertThat(rows("jaccard", "{threshold: 1}")).hasSize(66).doesNotHaveDuplicates();
    }

    @Test
    void cutsTiesAlikeAtAnyConcurrencyColdAndWarm() {
        Notation.create("a-b b-c c-d d-e e-f f-a");
        List<String> first = rows("commonNeighbors", "{topN: 3}");

        assertThat(first).hasSize(3);
        for (int concurrency : new int[] {1, 2, 64}) {
            String config = "{topN: 3, concurrency: " + concurrency + "}";
            SnapshotCache.clear();
            assertThat(rows("commonNeighbors", config)).isEqualTo(first);
            assertThat(rows("commonNeighbors", config)).isEqualTo(first);
        }
    }

    @ParameterizedTest
    @MethodSource(MEASURES)
    void findsNothingInAnEmptyDatabase(String measure) {
        Database.empty();

        for (String config : List.of("{}", "{topK: 3}", "{threshold: 0}", "{directed: true}")) {
            assertThat(rows(measure, config)).isEmpty();
        }
    }

    @Test
    void seesTheCallersChangesAndForgetsThemAfterARollback() {
        try (Transaction tx = Database.empty().beginTx()) {
            Notation.parse("a-b b-c").createIn(tx);

            assertThat(tx.execute("CALL linkpred.commonNeighbors()" + AS_TEXT).columnAs("row").stream())
                    .containsExactly("ac 1.0");
            tx.rollback();
        }
        assertThat(rows("commonNeighbors", "{}")).isEmpty();
    }

    @Test
    void writesOnceAndLeavesTheScoresAlone() {
        Notation.create("a-b b-c");
        List<String> before = rows("adamicAdar", "{}");

        Database.run("CALL linkpred.write({name: 'twice', topN: 10})");
        Database.run("CALL linkpred.write({name: 'twice', topN: 10})");

        assertThat(Database.run("MATCH ()-[r:PREDICTED]->() RETURN r")).hasSize(1);
        assertThat(rows("adamicAdar", "{}")).hasSize(1).isEqualTo(before);
    }

    private static double score(String measure, String from, String to, Map<String, Object> keys) {
        String cypher =
                "MATCH (a {name: $from}), (b {name: $to}) RETURN linkpred." + measure + "(a, b, $keys) AS score";
        return (Double) Database.run(cypher, Map.of("from", from, "to", to, "keys", keys))
                .get(0)
                .get("score");
    }

    /** Each row as its two names in alphabetical order, and its score. */
    private static List<String> rows(String measure, String config) {
        return Database.run("CALL linkpred." + measure + "(" + config + ")" + AS_TEXT).stream()
                .map(row -> (String) row.get("row"))
                .toList();
    }
}
