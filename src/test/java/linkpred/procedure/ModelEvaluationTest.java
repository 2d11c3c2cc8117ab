package linkpred.procedure;

import static linkpred.procedure.EvaluateTest.evaluate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import linkpred.testing.Database;
import linkpred.testing.Notation;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Models in linkpred.evaluate and linkpred.explain. */
class ModelEvaluationTest {
    @BeforeAll
    static void trainOnARingOfNeighbourhoods() {
        Random random = new Random(1);
        String links = IntStream.range(0, 1500)
                .mapToObj(link -> {
                    int node = random.nextInt(200);
                    return "n%d-n%d@%d".formatted(node, (node + 1 + random.nextInt(15)) % 200, 1 + link / 75);
                })
                .collect(Collectors.joining(" "));
        Notation.create(links + " a-n1@1 b-n1@1 c-n1@1 d-n1@1 a-n2@1 b-n2@1 a-c@2 a-d@19");
        Database.run("CALL linkpred.train({model: 'early', timeProperty: 'time', asOf: 15})");
        Database.run("CALL linkpred.train({model: 'late', timeProperty: 'time'})");
        Database.run("CALL linkpred.train({model: 'timeless'})");
    }

    @Test
    void supervisedIsTheModelThatTrainingOnThePastGives() {
        var rows = evaluate("asOf: 15, predictors: ['supervised', {model: 'early'}]");
        var stored = new HashMap<>(rows.get(1));
        assertThat(stored.put("predictor", "supervised")).isEqualTo("early");
        assertThat(rows.get(0)).isEqualTo(stored);
        assertThat((double) stored.get("auroc")).isGreaterThan(0.9);
    }

    @Test
    void supervisedTakesTheKeysOfTraining() {
        var rows = evaluate("predictors: [{measure: 'supervised', features: ['jaccard']}, 'preferentialAttachment']");
        assertThat(rows.get(0)).containsEntry("predictor", "supervised");
        assertThatThrownBy(() -> evaluate("predictors: {measure: 'supervised', features: ['jacard']}"))
                .hasMessageContaining("Did you mean 'jaccard'?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "predictors: {model: 'early'}, asOf: 15",
                "predictors: {model: 'early'}",
                "predictors: {model: 'early'}, asOf: 16, positives: [[a, d]]",
                "predictors: {model: 'late'}, positives: [[a, b]]",
                "predictors: {model: 'timeless'}, positives: [[a, b]], negatives: [[c, d]]"
            })
    void aModelThatCannotHaveSeenTheHiddenLinksPasses(String keys) {
        assertThat(evaluate(keys)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "predictors: {model: 'early'}, asOf: 14",
                "predictors: {model: 'early'}, holdout: 0.1",
                "predictors: {model: 'early'}, asOf: 16, positives: [[a, c]]",
                "predictors: {model: 'late'}",
                "predictors: {model: 'late'}, asOf: 16, positives: [[a, d]]",
                "predictors: {model: 'timeless'}",
                "predictors: {model: 'timeless'}, timeProperty: 'time', asOf: 19",
                "predictors: {model: 'timeless'}, positives: [[a, b], [c, a]]"
            })
    void aModelThatMayHaveSeenThemIsRefused(String keys) {
        assertThatThrownBy(() -> evaluate(keys)).hasMessageContaining("Use 'supervised'");
    }

    @Test
    void modelsOfDifferentGraphsAreNotCompared() {
        assertThatThrownBy(() -> evaluate("predictors: [{model: 'timeless'}, {model: 'late'}], positives: [[a, b]]"))
                .hasMessageContaining("`timeProperty`");
    }

    @ParameterizedTest
    @ValueSource(strings = {"b", "c", "n100"})
    void contributionsAddUpToTheLogOdds(String other) {
        var row = Database.run("""
                        MATCH (a {name: 'a'}), (b {name: $other})
                        CALL linkpred.predict({model: 'late', pairs: [[a, b]]}) YIELD score AS expected
                        CALL linkpred.explain(a, b, {model: 'late'}) YIELD score, summary, paths, contributions
                        RETURN expected, score, summary, length(paths[0]) AS steps,
                            reduce(sum = 0.0, c IN contributions | sum + c.contribution) AS sum
                        """, Map.of("other", other)).get(0);
        double score = (double) row.get("score");
        assertThat(score).isEqualTo(row.get("expected"));
        assertThat((double) row.get("sum")).isCloseTo(Math.log(score / (1 - score)), within(1e-6));
        assertThat((long) row.get("steps"))
                .as("a known pair is explained without its link")
                .isGreaterThan(1);
        assertThat((String) row.get("summary")).contains("a and " + other);
    }
}
