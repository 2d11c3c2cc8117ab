package linkpred.procedure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import linkpred.oracle.RandomGraphs;
import linkpred.testing.Database;
import linkpred.testing.Notation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.neo4j.graphdb.QueryExecutionException;

class EvaluateTest {
    private static final String BY_TIME = "timeProperty: 'time', asOf: 1, predictors: ['commonNeighbors']";

    /** The keys may name the nodes a to f. */
    static List<Map<String, Object>> evaluate(String keys) {
        String nodes = "abcdef"
                .chars()
                .mapToObj(name -> "OPTIONAL MATCH (%c {name: '%c'}) ".formatted(name, name))
                .collect(Collectors.joining());
        return Database.run((keys.contains("[[") ? nodes : "") + "CALL linkpred.evaluate({" + keys + "})"
                + " YIELD predictor, precision, recall, lift, auroc, averagePrecision, recallAtK, ndcg, mrr, hits, positives,"
                + " candidates, unpredictable, sampled RETURN *");
    }

    private static Map<String, Object> only(String graph, String keys) {
        Notation.create(graph);
        var rows = evaluate(keys);
        assertThat(rows).hasSize(1);
        return rows.get(0);
    }

    private static void assertFigures(Map<String, Object> row, Map<String, Number> expected) {
        expected.forEach((column, value) -> assertThat(((Number) row.get(column)).doubleValue())
                .as(column)
                .isCloseTo(value.doubleValue(), within(1e-12)));
    }

    @Test
    void everyColumnOnAPath() {
        var row = only("a-b@1 b-c@1 c-d@1 d-e@1 a-c@2 b-d@2 a-e@2", BY_TIME + ", topK: 1");
        assertFigures(row, Map.of("candidates", 6, "positives", 3, "unpredictable", 0, "auroc", 2 / 3.0));
        assertFigures(
                row, Map.of("averagePrecision", 11 / 18.0, "precision", 2 / 3.0, "recall", 2 / 3.0, "lift", 4 / 3.0));
        assertFigures(row, Map.of("recallAtK", (0.5 + 1 + 0.5 + 1 + 0) / 5));
        // At c, a ties with e. At e, a ties with b below c. From a, e ties with d once c is left out.
        assertFigures(row, Map.of("ndcg", (1 + 1 + 0.5 + 1 + 0) / 5));
        assertFigures(row, Map.of("mrr", (1 + 0.75 + 1 + 0.75 + 1 + (1 / 2.0 + 1 / 3.0) / 2) / 6));
        assertThat(row)
                .containsEntry("predictor", "commonNeighbors")
                .containsEntry("hits", null)
                .containsEntry("sampled", List.of());
    }

    @Test
    void listedPairsAreRankedAmongThemselves() {
        var row = only(
                "a-b b-c a-c d e f",
                "predictors: 'commonNeighbors', positives: [[a, c], [a, d], [a, null]], negatives: [[a, e], [e, f]], topK: 1");
        assertFigures(
                row, Map.of("auroc", 0.75, "averagePrecision", 0.75, "hits", 0.5, "candidates", 4, "unpredictable", 1));
        assertFigures(row, Map.of("precision", (1 + 1 / 3.0) / 2, "recallAtK", (0.5 + 1 + 1) / 3));
    }

    @Test
    void aRepeatedListedPairCountsEachTimeInItsRow() {
        var row = only(
                "a>b b>c d",
                "directed: true, predictors: 'commonNeighbors', positives: [[a, d]],"
                        + " negatives: [[a, c], [a, c], [a, c], [a, c], [a, c], [a, c]]");
        assertFigures(row, Map.of("mrr", 1 / 7.0, "ndcg", 1 / 3.0, "recallAtK", 1));
    }

    @Test
    void listedPairsRankInTheirBetterOrderHoweverTheyAreWritten() {
        String keys = "predictors: 'hittingTime', topK: 1, ";
        var row = only("a-b b-c c-d c-e c-f", keys + "positives: [[c, a]], negatives: [[d, e], [b, d]]");
        assertFigures(row, Map.of("auroc", 1, "hits", 1, "recallAtK", 1));
        assertThat(evaluate(keys + "positives: [[a, c]], negatives: [[e, d], [d, b]]"))
                .containsExactly(row);
    }

    @Test
    void positivesAloneAreRankedAmongAllCandidates() {
        var row = only(
                "a-b b-c c-d d-e a-c", "predictors: 'commonNeighbors', positives: [[a, c], [c, a], [b, d], [e, a]]");
        assertFigures(row, Map.of("candidates", 6, "positives", 3, "auroc", 2 / 3.0));
    }

    @Test
    void tiesCountByTheirExpectedValue() {
        var row = only("z-a@1 z-b@1 z-c@1 z-d@1 z-e@1 a-b@2", BY_TIME);
        assertFigures(
                row, Map.of("candidates", 10, "auroc", 0.5, "averagePrecision", 0.1, "precision", 0.1, "lift", 1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a-b@1 b-c@1 b-a@3 a-c@3                 | asOf: 1                       | 1 | 0 | 1
            a>b@1 b>c@1 b>a@3 a>c@3                 | asOf: 1, directed: true       | 2 | 0 | 4
            a-z@1 b-z@1 c-z@3 a-b@3                 | asOf: 1                       | 1 | 1 | 1
            a-z@1 b-z@1 c-z@3 a-b@3                 | asOf: 1, minDegree: 0         | 2 | 0 | 4
            a-z b-z c-z a-b@2 a-c@3                 | asOf: 1, until: 2             | 1 | 0 | 3
            a-z b-z c-z a-b@2 a-c@2                 | until: 9                      | 2 | 0 | 3
            a-z@1 b-z@1 a-b@2 z-c@3 z-d@4 z-e@5     | until: 9                      | 1 | 3 | 1
            a-z b-z c-z a-b@2 a-c@2 c-a@1/BLOCKED b-c@2/BLOCKED | asOf: 1, blockedBy: 'BLOCKED' | 1 | 1 | 2
            a-z b-z c-z a-b@1/VIEWED a-b@2 b-c@2/VIEWED | asOf: 1, predictTypes: 'KNOWS' | 1 | 0 | 3
            a:P-z b:Q-z c:Q-z b-a@2 b-c@2           | asOf: 1, sources: 'P', targets: 'Q' | 1 | 1 | 2
            """)
    void countsWhatIsNewAndCouldBeRanked(String graph, String keys, int positives, int unpredictable, int candidates) {
        var row = only(graph, "timeProperty: 'time', predictors: 'adamicAdar', " + keys);
        assertFigures(row, Map.of("positives", positives, "unpredictable", unpredictable, "candidates", candidates));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a-b@1 b-c@1 a-c@2                 | timeProperty: 'time'
            a-b b-c c-d d-a a-c b-d           | holdout: 0.3
            a-z b-z c-z a-b a-c               | positives: [[a, b], [a, c], [b, c]]
            a>b@1 b>a@2                       | timeProperty: 'time', directed: true
            """)
    void aurocIsNullWithoutANegative(String graph, String keys) {
        Notation.create(graph);
        assertThat(evaluate(keys))
                .isNotEmpty()
                .allSatisfy(row -> assertThat(row).containsEntry("auroc", null).containsEntry("precision", 1.0));
    }

    @Test
    void hiddenLinksDoNotCountInDegrees() {
        // z has 2 visible neighbours and y has 3. With its hidden ones z would have 4, and (a, b) would rank last.
        Notation.create("a-z@1 b-z@1 p-y@1 q-y@1 r-y@1 c-z@3 d-z@3 a-b@3");
        Database.run("CALL linkpred.adamicAdar({timeProperty: 'time'})");
        assertFigures(
                evaluate("timeProperty: 'time', asOf: 1, predictors: 'adamicAdar'")
                        .get(0),
                Map.of("precision", 1));
    }

    @Test
    void datesSplitAsNumbersDo() {
        Notation.create("a-b@1 b-c@1 c-d@1 d-e@1 a-c@2 b-d@2 a-e@3");
        var expected = evaluate(BY_TIME + ", until: 2");
        Database.run("MATCH ()-[r]->() SET r.time = date({year: 2000 + r.time})");
        assertThat(evaluate(
                        "timeProperty: 'time', predictors: 'commonNeighbors', asOf: '2001-06-01', until: date('2002')"))
                .isEqualTo(expected);
    }

    @Test
    void aDateTakesInAllOfItsDay() {
        Notation.create("a-b@1 b-c@1 c-d@1 d-e@1 a-c@2 b-d@2 a-e@3");
        var expected = evaluate(BY_TIME + ", until: 2");
        Database.run("MATCH ()-[r]->() SET r.time = datetime({year: 2020, month: 12, day: r.time, hour: 10})");
        assertThat(
                        evaluate(
                                "timeProperty: 'time', predictors: 'commonNeighbors', asOf: date('2020-12-01'), until: '2020-12-02'"))
                .isEqualTo(expected);
    }

    @Test
    void nodesWithoutALinkCountOnlyWhereTheyAreAskedFor() {
        Notation.create("a-b b-c a-c d e");
        Database.run("UNWIND range(1, 20000) AS i CREATE ()");
        String keys = "predictors: 'commonNeighbors', positives: [[a, c], [a, null]]";
        assertFigures(evaluate(keys).getFirst(), Map.of("candidates", 1));
        assertFigures(evaluate(keys + ", negatives: [[d, e], [a, d]]").getFirst(), Map.of("candidates", 3));
        assertFigures(evaluate(keys + ", minDegree: 0").getFirst(), Map.of("candidates", 20005L * 20004 / 2 - 2));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            asOf: 6
            asOf: 6, directed: true, relationshipWeightProperty: 'weight'
            asOf: 5, predictTypes: 'KNOWS', blockedBy: 'BLOCKED', targets: 'Person'
            """)
    void precisionIsThatOfWhatPredictReturns(String keys) {
        RandomGraphs.of(3, 60).load();
        int compared = 0;
        for (String measure : MeasureCalls.CATALOG.names()) {
            var ranked = Database.run(
                    "CALL linkpred.predict({measure: $measure, timeProperty: 'time', topN: 300, " + keys + "})"
                            + " YIELD node1, node2, score RETURN score, EXISTS { (node1)-[r]-"
                            + (keys.contains("directed") ? ">" : "") + "(node2) WHERE type(r) IN $types } AS hit",
                    Map.of(
                            "measure",
                            measure,
                            "types",
                            keys.contains("KNOWS") ? List.of("KNOWS") : List.of("KNOWS", "VIEWED", "BLOCKED")));
            int n = IntStream.range(1, ranked.size())
                    .filter(i ->
                            !ranked.get(i - 1).get("score").equals(ranked.get(i).get("score")))
                    .max()
                    .orElseThrow();
            long hits = ranked.subList(0, n).stream()
                    .filter(row -> (boolean) row.get("hit"))
                    .count();
            compared += hits > 0 ? 1 : 0;
            var row = Database.run(
                    "CALL linkpred.evaluate({predictors: $measure, timeProperty: 'time', topN: $n, " + keys + "})",
                    Map.of("measure", measure, "n", n));
            assertThat((double) row.get(0).get("precision")).as(measure).isCloseTo((double) hits / n, within(1e-12));
        }
        assertThat(compared).isGreaterThan(10);
    }

    @Test
    void theDefaultCallComparesEveryMeasureOnASmallGraphAndWritesNothing() {
        RandomGraphs.of(5, 80).load();
        String count = "MATCH ()-[r]->() RETURN count(r)";
        var before = Database.run(count);
        var rows = evaluate("concurrency: 2");
        assertThat(rows)
                .extracting(row -> row.get("predictor"))
                .containsExactlyInAnyOrderElementsOf(MeasureCalls.CATALOG.names());
        assertThat(rows).isSortedAccordingTo(Comparator.comparingDouble(row -> -(double) row.get("precision")));
        assertThat(evaluate("concurrency: 1")).isEqualTo(rows);
        assertThat(Database.run(count)).isEqualTo(before);
    }

    @Test
    void settingsOfOneMeasureAreToldApart() {
        Notation.create("a-b@1 b-c@1 a-c@2");
        assertThat(
                        evaluate(
                                "timeProperty: 'time', predictors: ['KATZ', {measure: 'katz', beta: 0.01}, {measure: 'propFlow', maxLength: 2}]"))
                .extracting(row -> row.get("predictor"))
                .containsExactly("katz", "katz {beta: 0.01}", "propFlow");
    }

    @Test
    void nobodyAsSourcesYieldsNoRows() {
        Notation.create("a-b b-c a-c");
        assertThat(evaluate("sources: null")).isEmpty();
        assertThat(evaluate("targets: []")).isEmpty();
    }

    @Test
    void noPredictorFindsStructureWhereThereIsNone() {
        Random random = new Random(1);
        // Each link is stored three times, once reversed: any of them left behind would give it away.
        Notation.create(IntStream.range(0, 3000)
                .mapToObj(link ->
                        "n%1$d-n%2$d n%2$d-n%1$d n%1$d-n%2$d".formatted(random.nextInt(400), random.nextInt(400)))
                .collect(Collectors.joining(" ")));
        List<String> predictors = new ArrayList<>(MeasureCalls.CATALOG.names());
        predictors.add("supervised");
        assertThat(Database.run("CALL linkpred.evaluate({predictors: $all})", Map.of("all", predictors)))
                .hasSameSizeAs(predictors)
                .allSatisfy(row ->
                        assertThat((double) row.get("auroc")).as("%s", row).isCloseTo(0.5, within(0.06)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            lonely            | topN: 1                                    | no link of a type to predict
            a-b               | topN: 1                                    | none is a candidate
            a-b@1 b-c@2       | timeProperty: 'time'                       | Leave out `timeProperty`
            a-b@1 b-c@2       | timeProperty: 'time', asOf: 2              | The links appeared from 1 to 2
            a-b@5 b-c@6 a-c@7 | timeProperty: 'time', asOf: 4              | they are from 5 to 7
            a-b@5 b-c@6 a-c@7 | timeProperty: 'time', asOf: 4, positives: [[a, c]] | they are from 5 to 7
            a-b@5 b-c@6 a-c@7 | timeProperty: 'time', until: 4             | appeared from 5 to 7
            a-b b-c a-c@1420070400 | timeProperty: 'time', asOf: 2020      | from 1420070400 to 1420070400
            a-b b-c a-c@1420070400 | timeProperty: 'time', until: 1420070400000 | Give it in epoch seconds
            a-b@1 b-c@2       | timeProperty: 'time', asOf: 1              | Lower `minDegree`
            a-b@1 b-c@2       | timeProperty: 'time', asOf: '03/01/2015'   | '03/01/2015'
            a-b@1 b-c@2       | timeProperty: 'time', asOf: date()         | Give it as a number
            a-b@1 b-c@2       | timeProperty: 'time', until: date()        | Give it as a number
            a-b@1 b-c@2       | timeProperty: 'time', asOf: 2, until: 2    | not after `asOf`
            a-b@1 b-c@2       | timeProperty: 'time', holdout: 0.2         | Leave one of them out
            a-b               | until: 2                                   | `until` needs `timeProperty`
            a-b               | holdout: 1                                 | `holdout` must be
            a-b               | negatives: [[a, b]]                        | `negatives` needs `positives`
            a-b               | positives: []                              | `positives` has no pair
            a-b c             | positives: [[a, b]], negatives: []         | `negatives` has no pair
            a-b c             | positives: [[a, b]], negatives: [[b, a]]   | in both
            a-b               | measure: 'katz'                            | compare in `predictors`
            a-b b-c a-c       | predictors: [{measure: 'katz', beta: 1}, {measure: 'supervised', features: 'x'}] | Unknown feature 'x'
            a-b               | predictors: []                             | `predictors` must be
            a-b               | predictors: ['jacard']                     | Did you mean 'jaccard'?
            a-b               | predictors: [{beta: 0.1}]                  | needs `measure` or `model`
            a-b               | predictors: [{measure: 'katz', bta: 0.1}]  | Did you mean 'beta'?
            a-b b-c a-c       | predictors: [{measure: 'katz', beta: 1}]   | Cannot evaluate 'katz'
            """)
    void mistakesAreExplained(String graph, String keys, String message) {
        Notation.create(graph);
        assertThatThrownBy(() -> evaluate(keys))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        QueryExecutionException.class,
                        error -> assertThat(error.getStatusCode()).endsWith("ArgumentError"));
    }
}
