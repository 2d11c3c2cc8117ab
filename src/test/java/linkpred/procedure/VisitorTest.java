package linkpred.procedure;

import static linkpred.testing.Database.run;
import static linkpred.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import linkpred.testing.Database;
import linkpred.testing.Notation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.graphdb.Transaction;

/** A visitor's rows are those of the same node, created and rolled back. */
class VisitorTest {
    private static final String BASKET = "OPTIONAL MATCH (n) WHERE n.name IN $basket WITH collect(n) AS basket ";
    private static final String ROWS = " YIELD node2, score RETURN node2.name AS name, score";

    /** Sources and targets fall into groups, and mostly link within theirs. With two sides, they are users and items. */
    private static void createGraph(boolean twoSided) {
        Random random = new Random(1);
        Notation.create(IntStream.range(0, 700)
                .mapToObj(time -> {
                    int source = random.nextInt(90);
                    int target = random.nextInt(8) == 0 ? random.nextInt(60) : source % 5 + 5 * random.nextInt(12);
                    return (twoSided
                                    ? "u" + source + ":User>n" + target + ":Item"
                                    : "n" + source + ":User>n" + target + ":User")
                            + "@" + time + "*" + (1 + random.nextInt(3));
                })
                .collect(Collectors.joining(" ")));
    }

    private static List<Map<String, Object>> assertEqualsTheNode(
            Map<String, Object> keys, List<String> basket, Integer weight) {
        Map<String, Object> parameters = Map.of("keys", keys, "basket", basket, "weight", weight == null ? 1 : weight);
        String linkedTo = weight == null ? "basket" : "[n IN basket | [n, $weight]]";
        var asVisitor = run(
                BASKET + "WITH basket, $keys AS keys CALL linkpred.predict(keys{.*, linkedTo: " + linkedTo + "})"
                        + ROWS,
                parameters);
        try (Transaction transaction = Database.get().beginTx()) {
            transaction
                    .execute(
                            BASKET
                                    + "CREATE (v:User {name: 'new'}) FOREACH (n IN basket | CREATE (v)-[:KNOWS {time: 1000, weight: $weight}]->(n))",
                            parameters)
                    .close();
            var asNode = transaction.execute(
                    "MATCH (v {name: 'new'}) WITH v, $keys AS keys CALL linkpred.predict(keys{.*, sources: v})" + ROWS,
                    parameters);
            assertThat(asVisitor)
                    .as("%s for %s", keys, basket)
                    .isEqualTo(asNode.stream().toList());
        }
        return asVisitor;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void underEveryMeasure(boolean twoSided) {
        createGraph(twoSided);
        List<String> basket = List.of("n1", "n6", "n12");
        for (String measure : MeasureCalls.CATALOG.names()) {
            Map<String, Object> keys = new HashMap<>(Map.of("measure", measure));
            assertThat(assertEqualsTheNode(keys, basket, null)).hasSize(10);
            assertThat(assertEqualsTheNode(keys, List.of(), null)).isEmpty();
            keys.putAll(Map.of("relationshipWeightProperty", "weight", "directed", !twoSided, "topN", 4));
            assertEqualsTheNode(keys, basket, 2);
        }
        assertThat(assertEqualsTheNode(Map.of(), basket, null))
                .hasSize(10)
                .allMatch(row -> row.get("name").toString().startsWith("n"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void underAModelAlsoWithNoLinks(boolean twoSided) {
        createGraph(twoSided);
        run("MATCH (n) SET n.group = toInteger(substring(n.name, 1)) % 5");
        run("CALL linkpred.train({model: 'm', timeProperty: 'time', nodeProperties: 'group'})");
        for (List<String> basket : List.of(List.of("n1", "n6", "n12"), List.of("n3"), List.<String>of())) {
            assertThat(assertEqualsTheNode(Map.of("model", "m"), basket, null))
                    .as("%s", basket)
                    .hasSize(10);
        }
        assertThat(assertEqualsTheNode(Map.of("model", "m", "minDegree", 1), List.of(), null))
                .isEmpty();
    }

    @Test
    void hasNoNodeAndTakesTheSideOppositeItsLinks() {
        Notation.create("u:User>a:Item v:User>a v>b:Item w:User>b v>c:Item");
        String nodes = "MATCH (u {name: 'u'}), (a {name: 'a'}), (b {name: 'b'}) ";
        String columns = " YIELD node1, node2, rel RETURN node1 IS NULL AND rel IS NULL AS absent, node2.name AS name";
        assertThat(run(nodes + "CALL linkpred.predict({linkedTo: [a, null], exclude: b})" + columns))
                .containsExactly(Map.of("absent", true, "name", "c"));
        assertThat(run(nodes + "CALL linkpred.predict({linkedTo: u})" + columns))
                .containsExactly(Map.of("absent", true, "name", "v"));
        assertThat(run("CALL linkpred.katz({linkedTo: null})")).isEmpty();
        assertRefused(nodes + "CALL linkpred.predict({linkedTo: a, sources: u})" + ROWS, "in place of `sources`");
        assertRefused(nodes + "CALL linkpred.predict({linkedTo: [[a, 2]]})" + ROWS, "relationshipWeightProperty");
        assertRefused(nodes + "CALL linkpred.predict({linkedTo: [[a, -1]]})" + ROWS, "[node, weight]");
        assertRefused(
                nodes + "CALL linkpred.write({name: 'x', topK: 1, linkedTo: a}) YIELD name RETURN name",
                "no node to store");
    }
}
