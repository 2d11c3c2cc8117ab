package linkpred.learn.format;

import static java.util.stream.Collectors.toMap;
import static linkpred.testing.Database.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Map;
import linkpred.learn.Worlds;
import linkpred.server.Script;
import linkpred.testing.Database;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Models that version 1.0.0 trained on the demo graph, against the top 10 of each person that it gave with them. */
class MigrationTest {
    @BeforeAll
    static void createTheDemoGraph() {
        Database.empty();
        Script.named("demo").statements().forEach(Database::run);
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "timed", "directed", "properties"})
    void aStoredModelGivesTheRowsThatItGave(String name) {
        Map<String, Double> before = Worlds.ofFormat1(name + ".csv")
                .lines()
                .skip(1)
                .map(line -> line.split(",", -1))
                .collect(toMap(cells -> cells[0] + "," + cells[1], cells -> Double.valueOf(cells[2])));
        run(
                "CREATE (:LinkpredModel {name: $name, json: $json})",
                Map.of("name", name, "json", Worlds.ofFormat1(name + ".json")));

        Map<String, Double> now = topTen(name);

        List<String> shared = before.keySet().stream().filter(now::containsKey).toList();
        assertThat(now).hasSameSizeAs(before);
        // Ties go by store id, which depends on the tests that ran before.
        assertThat(shared).hasSizeGreaterThan((int) (0.95 * before.size()));
        assertThat(shared.stream().filter(pair -> Math.abs(now.get(pair) / before.get(pair) - 1) < 1e-4))
                .hasSizeGreaterThan((int) (0.95 * before.size()));

        String inFormat2 = ModelFormat.write(Worlds.modelOfFormat1(name), Jobs.of(1));
        run("CALL linkpred.importModel($name, $json)", Map.of("name", name + "2", "json", inFormat2));
        assertThat(topTen(name + "2")).isEqualTo(now);
    }

    @Test
    void aDistanceBetweenGeographicPointsStaysInDegrees() {
        String json = """
                {"format": 1, "config": {"nodeProperties": ["home"]}, "sided": false, "types": [], "bias": 0,
                 "features": [{"name": "distance(home)", "weight": -1, "centre": 0, "scale": 1, "low": 0, "high": 1e9}],
                 "trees": [], "report": {"metrics": {}, "baseline": {}, "features": [], "dropped": []}}""";

        var rows = run("""
                MATCH (a:Person {id: 0}), (b:Person {id: 1})
                SET a.home = point({longitude: 10, latitude: 0}), b.home = point({longitude: 13, latitude: 0})
                WITH a, b CALL linkpred.importModel('near', $json) YIELD model
                CALL linkpred.predict({model: model, pairs: [[a, b]]}) YIELD score RETURN score""", Map.of("json", json));

        // The log-odds are −log₂(1 + 3).
        assertThat((double) rows.getFirst().get("score")).isCloseTo(1 / (1 + Math.exp(2)), withinPercentage(1e-4));
    }

    private static Map<String, Double> topTen(String model) {
        return run("""
                CALL linkpred.predict({model: $model, topK: 10}) YIELD node1, node2, score
                RETURN node1.id + ',' + node2.id AS pair, score""", Map.of("model", model)).stream()
                .collect(toMap(row -> (String) row.get("pair"), row -> (Double) row.get("score")));
    }
}
