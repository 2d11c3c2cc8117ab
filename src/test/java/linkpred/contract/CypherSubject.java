package linkpred.contract;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import linkpred.testing.Database;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;

/** A measure asked as users ask it. */
@SuppressWarnings("ArrayRecordComponent")
record CypherSubject(Transaction tx, String measure, Map<String, Object> keys, long[] ids) implements Subject {

    /** The measures that the plugin registers, or those of them that {@code -Dcontract.measures=katz|l3} names. */
    static List<String> measures() {
        return Database.run("SHOW FUNCTIONS YIELD name WHERE name STARTS WITH 'linkpred.' RETURN name").stream()
                .map(row -> ((String) row.get("name")).substring("linkpred.".length()))
                .filter(name -> name.matches(System.getProperty("contract.measures", ".*")))
                .toList();
    }

    @Override
    public List<Prediction> ranked(Map<String, Object> question) {
        Map<String, Object> config = new HashMap<>(keys);
        question.forEach((key, value) -> config.put(key, value instanceof List<?> places ? nodes(places) : value));
        return call(config).stream()
                .map(row -> new Prediction(place(row.get("node1")), place(row.get("node2")), (Double) row.get("score")))
                .toList();
    }

    @Override
    public List<Double> pairs(List<List<Integer>> pairs) {
        Map<String, Object> config = new HashMap<>(keys);
        config.put("pairs", pairs.stream().map(this::nodes).toList());
        return scores(call(config));
    }

    @Override
    public List<Double> function(List<List<Integer>> pairs) {
        return scores(run(
                "UNWIND $pairs AS pair RETURN linkpred." + measure + "(pair[0], pair[1], $config) AS score",
                Map.of("config", keys, "pairs", pairs.stream().map(this::nodes).toList())));
    }

    private List<Map<String, Object>> call(Map<String, Object> config) {
        return run(
                "CALL linkpred." + measure + "($config) YIELD node1, node2, score RETURN *", Map.of("config", config));
    }

    private List<Map<String, Object>> run(String cypher, Map<String, Object> parameters) {
        return tx.execute(cypher, parameters).stream().toList();
    }

    private static List<Double> scores(List<Map<String, Object>> rows) {
        return rows.stream().map(row -> (Double) row.get("score")).toList();
    }

    @SuppressWarnings("removal")
    private List<Node> nodes(List<?> places) {
        return places.stream()
                .map(place -> tx.getNodeById(ids[(Integer) place]))
                .toList();
    }

    private static int place(Object node) {
        return (Integer) ((Node) node).getProperty("index");
    }
}
