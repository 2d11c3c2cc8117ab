package linkpred.procedure;

import static linkpred.testing.Database.run;
import static linkpred.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import linkpred.learn.Worlds;
import linkpred.testing.Notation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Training on graphs with several labels, two sides or a mirrored type. */
class TrainingCandidatesTest {
    private static final String FEW_FEATURES = "features: ['l3', 'degree']";

    /** Users who mostly buy within one of four tastes. */
    private static String shop(String userLabels, String... itemLabels) {
        Random random = new Random(1);
        StringJoiner graph = new StringJoiner(" ");
        for (int link = 0; link < 400; link++) {
            int user = random.nextInt(60);
            int item = 4 * random.nextInt(10) + (random.nextInt(8) == 0 ? random.nextInt(4) : user % 4);
            graph.add("u%d:%s-i%d:%s/BOUGHT".formatted(user, userLabels, item, itemLabels[item % itemLabels.length]));
        }
        return graph.toString();
    }

    @SuppressWarnings("unchecked")
    private static Map<String, Object> column(String call, String name) {
        return (Map<String, Object>) run("CALL linkpred." + call).getFirst().get(name);
    }

    private static List<Object> kindsOfPairs(String config) {
        return run("CALL linkpred.predict(" + config + ") YIELD node1, node2"
                        + " RETURN DISTINCT left(node1.name, 1) + left(node2.name, 1) AS kind")
                .stream()
                .map(row -> row.get("kind"))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                | User | Item | ui
            sources: 'Item',  | Item | User | iu
            targets: 'User',  | Item | User | iu
            directed: true,   | User | Item | ui
            """)
    void findsTheSidesAndTheModelRemembersThem(String keys, String sources, String targets, String kind) {
        Notation.create(shop("User", "Item"));

        run("CALL linkpred.train({model: 'shop', " + keys + FEW_FEATURES + "})");
        run(
                "CALL linkpred.exportModel('shop') YIELD json CALL linkpred.importModel('copy', json) YIELD model RETURN 1");

        assertThat(column("models()", "config"))
                .containsEntry("sources", sources)
                .containsEntry("targets", targets);
        assertThat(kindsOfPairs("{model: 'copy', topK: 3}")).containsExactly(kind);
        assertRefused(
                "CALL linkpred.predict({model: 'copy', sources: '%s', targets: '%s'})".formatted(targets, sources),
                "swap");
    }

    @Test
    void aSideMayHaveSeveralLabels() {
        Notation.create(shop("User", "Book", "Film", "Film"));

        run("CALL linkpred.train({model: 'shop', " + FEW_FEATURES + "})");

        assertThat(column("models()", "config")).containsEntry("targets", List.of("Book", "Film"));
        assertThat(run("CALL linkpred.predict({model: 'shop', topK: 3}) YIELD node1, node2"
                        + " RETURN DISTINCT labels(node1) + labels(node2) AS labels"))
                .extracting(row -> row.get("labels"))
                .containsExactlyInAnyOrder(List.of("User", "Book"), List.of("User", "Film"));
    }

    @Test
    void sidesThatAreFoundGiveTheModelOfSidesThatAreGiven() {
        Notation.create(shop("User", "Item") + " i0-g1:Genre/IN i4-g1/IN i1-g2:Genre/IN i5-g2/IN");
        String scores = "CALL linkpred.predict({model: $model, topK: 2}) YIELD score RETURN score";

        run("CALL linkpred.train({model: 'found', predictTypes: 'BOUGHT'})");
        run("CALL linkpred.train({model: 'given', predictTypes: 'BOUGHT', sources: 'User', targets: 'Item'})");

        assertThat(run(scores, Map.of("model", "found"))).hasSize(120).isEqualTo(run(scores, Map.of("model", "given")));
        assertThat(run("MATCH (i {name: 'i0'}) CALL linkpred.predict({model: 'found', targets: i, topN: 5})"
                        + " YIELD node1 RETURN DISTINCT labels(node1) AS labels"))
                .containsExactly(Map.of("labels", List.of("User")));
    }

    @Test
    void validationCountsOnlyPairsThatCouldBeALink() {
        Worlds.clubs(100, 500, 1).load();
        run("MATCH (n) SET n:Person, n.name = 'p' REMOVE n:Even:Odd");
        run("MATCH (p:Person) MERGE (c:City {name: 'c', number: p.index % 40}) CREATE (p)-[:LIVES_IN]->(c)");

        Map<String, Object> metrics =
                column("train({model: 'm', predictTypes: 'KNOWS', " + FEW_FEATURES + "})", "metrics");

        assertThat((long) metrics.get("candidates")).isBetween(100L * 99 / 2 - 500, 100L * 99 / 2);
        assertThat(kindsOfPairs("{model: 'm', topK: 100}")).containsExactly("pp");
    }

    @Test
    void rp3betaIsAFeatureAndABaseline() {
        Notation.create(shop("User", "Item"));

        var trained = run("""
                CALL linkpred.train({model: 'shop', features: ['rp3beta', 'degree']}) YIELD baseline, features
                RETURN baseline.predictor AS baseline, features[0].name AS best, features[0].auroc > 0.7 AS tells""");

        assertThat(trained).containsExactly(Map.of("baseline", "rp3beta", "best", "rp3beta", "tells", true));
        assertThat(kindsOfPairs("{model: 'shop', topK: 3}")).containsExactly("ui");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", directed: true", ", features: ['jaccard', 'degree']"})
    void aModelOfAHandfulOfPurchasesNeverBecomesAMeasureThatGivesNoRows(String keys) {
        Notation.create("u1:User-i1:Item u1-i2:Item u2:User-i2 u2-i3:Item u3:User-i3 u3-i1");

        run("CALL linkpred.train({model: 'tiny'" + keys + "})");

        assertThat(kindsOfPairs("{model: 'tiny'}")).containsExactly("ui");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'adamicAdar'", "['jaccard', 'simRank']", "'l3', directed: true"})
    void featuresThatCannotCrossTwoSidesAreRefused(String features) {
        Notation.create(shop("User", "Item"));

        assertRefused("CALL linkpred.train({model: 'shop', features: " + features + "})", "`features`", "rp3beta");
    }

    private static void mirroredRandomGraph() {
        Worlds.structureless(200, 1500, 1).load();
        run("MATCH (a)-[first]-(b)-[again]-(a) WHERE first.time < again.time DELETE again");
        run("MATCH (a)-[:KNOWS]->(b) CREATE (b)-[:KNOWN_BY]->(a)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", directed: true", ", timeProperty: 'time'", ", timeProperty: 'time', asOf: 1200"})
    void aMirrorGivesNothingAway(String keys) {
        mirroredRandomGraph();
        String graph = "predictTypes: 'KNOWS'" + keys;

        Map<String, Object> validated = column("train({model: 'm', " + graph + "})", "metrics");
        Map<String, Object> evaluated = run("CALL linkpred.evaluate({predictors: 'supervised', " + graph + "})")
                .getFirst();

        for (Map<String, Object> metrics : List.of(validated, evaluated)) {
            assertThat((double) metrics.get("auroc")).isCloseTo(0.5, within(0.08));
            assertThat((double) metrics.get("precision")).isLessThan(0.06);
        }
    }

    @Test
    void trainingAsOfATimeSeesNoMirrorOfALaterLink() {
        mirroredRandomGraph();
        String train = "CALL linkpred.train({model: 'm', replace: true, predictTypes: 'KNOWS', timeProperty: 'time',"
                + " asOf: 1000, " + FEW_FEATURES
                + "}) YIELD model CALL linkpred.exportModel(model) YIELD json RETURN json";
        var withTheFuture = run(train);

        run("MATCH ()-[r:KNOWN_BY]->() DELETE r");
        run("MATCH ()-[r:KNOWS]->() WHERE r.time > 1000 DELETE r");
        run("MATCH (a)-[:KNOWS]->(b) CREATE (b)-[:KNOWN_BY]->(a)");

        assertThat(withTheFuture).isEqualTo(run(train));
    }
}
