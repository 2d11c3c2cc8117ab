package linkpred.procedure;

import static linkpred.testing.Database.run;
import static linkpred.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import linkpred.learn.Worlds;
import linkpred.testing.Database;
import linkpred.testing.Notation;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.graphdb.Transaction;

class TrainCallsTest {
    private static Object value(String cypher) {
        return run(cypher).get(0).values().iterator().next();
    }

    private static List<Map<String, Object>> predict(String config) {
        return run("CALL linkpred.predict(" + config + ") YIELD node1, node2, score"
                + " RETURN node1.index AS one, node2.index AS other, score");
    }

    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    class OnClubs {
        private Map<String, Object> trained;

        @BeforeAll
        void train() {
            Worlds.clubs(400, 1200, 1).load();
            run("MATCH (n) SET n.club = 'c' + n.index / 20");
            run("CALL db.createRelationshipType('BLOCKED')");
            trained = run("CALL linkpred.train({model: 'friends', timeProperty: 'time', nodeProperties: 'club'})")
                    .get(0);
        }

        @Test
        @SuppressWarnings("unchecked")
        void reportsHowTheModelAndTheBestMeasureDid() {
            var metrics = (Map<String, Object>) trained.get("metrics");
            var baseline = (Map<String, Object>) trained.get("baseline");
            var features = (List<Map<String, Object>>) trained.get("features");

            var columns = run("CALL linkpred.evaluate({predictors: 'jaccard'})")
                    .get(0)
                    .keySet();
            assertThat(baseline).containsOnlyKeys(columns);
            assertThat(metrics.keySet()).containsAll(columns).contains("shortlistRecall");
            assertThat(metrics).containsEntry("predictor", "friends");
            assertThat((double) metrics.get("precision")).isGreaterThanOrEqualTo((double) baseline.get("precision"));
            assertThat(features).extracting(feature -> feature.get("name")).containsAnyOf("same(club)", "rarity(club)");
            assertThat((List<Map<String, Object>>) trained.get("dropped"))
                    .isNotEmpty()
                    .allSatisfy(dropped -> assertThat(dropped).containsOnlyKeys("name", "reason"));
            assertThat(
                            run(
                                    "CALL linkpred.models() YIELD model, config, features WHERE model = 'friends' RETURN config, features"))
                    .containsExactly(Map.of(
                            "config",
                            Map.of("timeProperty", "time", "nodeProperties", List.of("club")),
                            "features",
                            features));
        }

        @Test
        void givesAPairOneScoreHoweverItIsAsked() {
            List<Map<String, Object>> best = predict("{model: 'friends', topN: 20}");

            assertThat(best).hasSize(20);
            assertThat(run("""
                            UNWIND $best AS row MATCH (a {index: row.one}), (b {index: row.other})
                            CALL linkpred.predict({model: 'friends', pairs: [[b, a]]}) YIELD score
                            CALL linkpred.predict({model: 'friends', sources: a, targets: b}) YIELD score AS ranked
                            WITH * WHERE score = ranked AND NOT EXISTS { (a)-[:KNOWS]-(b) }
                            RETURN a.index AS one, b.index AS other, score""", Map.of("best", best))).isEqualTo(best);
        }

        @Test
        void anExportedModelScoresTheSameUnderAnotherName() {
            run(
                    "CALL linkpred.exportModel('friends') YIELD json CALL linkpred.importModel('copy', json) YIELD model RETURN model");

            assertThat(predict("{model: 'copy', topK: 2}")).isEqualTo(predict("{model: 'friends', topK: 2}"));
            run("CALL linkpred.dropModel('copy')");
            assertRefused("CALL linkpred.predict({model: 'copy'})", "'copy'", "linkpred.train");
        }

        @Test
        void aCallMayBlockMorePairsAndWriteTheAnswer() {
            Map<String, Object> best = predict("{model: 'friends', topN: 1}").get(0);
            try (Transaction tx = Database.get().beginTx()) {
                tx.execute("MATCH (a {index: $one}), (b {index: $other}) CREATE (a)-[:BLOCKED]->(b)", best);
                tx.execute("CALL linkpred.write({name: 'may', model: 'friends', blockedBy: 'BLOCKED', topN: 5})")
                        .next();

                assertThat(tx
                                .execute("MATCH (a)-[:PREDICTED]->(b) WHERE NOT EXISTS { (a)-[:BLOCKED]-(b) } RETURN a")
                                .stream())
                        .hasSize(5);
            }
        }

        @Test
        void readsNodePropertiesAsTheyAreToday() {
            Map<String, Object> best = predict("{model: 'friends', topN: 1}").get(0);
            try (Transaction tx = Database.get().beginTx()) {
                tx.execute("MATCH (a {index: $one}) SET a.club = 'another'", best);

                var row = tx.execute(
                                "MATCH (a {index: $one}), (b {index: $other})"
                                        + " CALL linkpred.predict({model: 'friends', pairs: [[a, b]]}) YIELD score RETURN score",
                                best)
                        .next();
                assertThat((double) row.get("score")).isLessThan((double) best.get("score"));
            }
        }

        @Test
        void aModelKeepsToTheLabelsThatItWasTrainedWith() {
            run("CALL linkpred.train({model: 'sides', sources: 'Even', targets: ['Odd'], features: ['l3', 'degree']})");

            assertThat(predict("{model: 'sides', topK: 1}")).isNotEmpty().allSatisfy(row -> {
                assertThat((int) row.get("one")).isEven();
                assertThat((int) row.get("other")).isOdd();
            });
            assertRefused(
                    "MATCH (a:Odd) WITH collect(a) AS odd CALL linkpred.predict({model: 'sides', sources: odd}) YIELD score RETURN count(*)",
                    "from :Even to :Odd",
                    "swap");
        }

        @Test
        void aFailedTrainingLeavesTheOldModel() {
            Object before = value("CALL linkpred.exportModel('friends') YIELD json RETURN json");

            assertRefused(
                    "CALL linkpred.train({model: 'friends', replace: true, timeProperty: 'time', asOf: 0})",
                    "nothing to learn",
                    "`asOf`");
            assertThat(value("CALL linkpred.exportModel('friends') YIELD json RETURN json"))
                    .isEqualTo(before);
        }

        @Test
        void describesPairsForOutsideTools() {
            var rows = run("""
                    MATCH (a {index: 0}), (b {index: 1})
                    CALL linkpred.features({pairs: [[a, b], [a, null], [a, a]], features: ['AdamicAdar', 'katz']})
                    YIELD features
                    RETURN keys(features) AS names, abs(features.adamicAdar - linkpred.adamicAdar(a, b)) < 1e-9 AS same""");

            assertThat(rows).extracting(row -> row.get("same")).containsExactly(true, null, null);
            assertThat((List<?>) rows.get(0).get("names")).hasSize(2);
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                        train({})                                         | `model` is required
                        train({model: 'friends'})                         | replace: true
                        train({model: 'x', features: 'jacard'})           | Did you mean 'jaccard'
                        train({model: 'x', nodeProperties: 'clob'})       | Did you mean 'club'
                        train({model: 'x', sources: 'Evn'})               | Did you mean 'Even'
                        train({model: 'x', sources: null})                | `sources` is null
                        train({model: 'x', maxCorrelation: 2})            | `maxCorrelation` must be
                        train({model: 'x', minDegree: 500})               | nothing to learn
                        predict({model: 'freinds'})                       | Did you mean 'friends'
                        predict({model: 'friends', directed: true})       | `directed` is true
                        predict({model: 'friends', measure: 'katz'})      | `measure` and `model`
                        dropModel('freinds')                              | Did you mean 'friends'
                        exportModel(null)                                 | `model` must be
                        importModel('*', '{}')                            | Choose another name
                        train({model: 'x', sources: ['Even', 'Odd']})     | must be one label
                        importModel('x', '{')                             | cut short
                        features({})                                      | `pairs` is required
                        """)
        void refusesWithARemedy(String call, String message) {
            assertRefused("CALL linkpred." + call, message);
            assertThat(value("MATCH (m:LinkpredModel {name: 'x'}) RETURN count(m)"))
                    .isEqualTo(0L);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "a-b b-c c-a c-d, ''",
        "a-b a-c a-d b-c b-d, ''",
        "'a-b@1 b-c@1 c-d@1 a-c@2', ', timeProperty: \"time\"'",
        "a>b b>c a>c c>d, ', directed: true'"
    })
    void aHandfulOfLinksGivesAModel(String graph, String keys) {
        Notation.create(graph);

        run("CALL linkpred.train({model: 'tiny'" + keys + "})");

        assertThat(predict("{model: 'tiny'}"))
                .isNotEmpty()
                .allSatisfy(row -> assertThat((double) row.get("score")).isBetween(0.0, 1.0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"jaccard", "preferentialAttachment", "l3"})
    void aModelThatBecameAMeasureGivesAPairWithEvidenceOneScore(String measure) {
        Notation.create("a-b b-c c-a c-d b-e a-d/VIEWED");
        run(
                "CALL linkpred.train({model: 'one', predictTypes: 'KNOWS', features: $measure})",
                Map.of("measure", measure));

        var scores = run("""
        MATCH (a {name: 'a'}), (d {name: 'd'})
        CALL linkpred.predict({model: 'one', sources: a, targets: d}) YIELD score AS ranked
        CALL linkpred.predict({model: 'one', pairs: [[a, d]]}) YIELD score AS paired
        CALL linkpred.explain(a, d, {model: 'one'}) YIELD score AS explained
        RETURN ranked, paired, explained""").get(0);

        assertThat(scores.values()).containsOnly(scores.get("ranked"));
    }

    @Test
    void aDamagedModelIsListedAndCanBeDropped() {
        Notation.create("a-b b-c c-a c-d");
        run("CALL linkpred.train({model: 'damaged'})");
        run("MATCH (m:LinkpredModel) SET m.json = '{}'");

        assertThat(
                        value(
                                "CALL linkpred.models() YIELD model, created, config RETURN [model, created IS NULL, config IS NULL]"))
                .isEqualTo(List.of("damaged", false, true));
        run("CALL linkpred.dropModel('damaged')");
        assertThat(run("CALL linkpred.models()")).isEmpty();
    }

    @Test
    void anEmptyGraphHasNothingToLearn() {
        Database.empty();

        assertRefused("CALL linkpred.train({model: 'none'})", "nothing to learn");
    }
}
