package linkpred.bench;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Cypher in two forms. One returns the answer as columns of numbers, to be checked. The other is timed: it consumes
 * the same rows inside Cypher, just as the Python peers leave theirs in arrays.
 */
record Statement(String answering, String timed, Map<String, Object> parameters) {
    /** Binds node1 and node2 to each of {@code $pairs}. */
    static final String EACH_PAIR =
            "UNWIND $pairs AS pair MATCH (node1), (node2) WHERE id(node1) = pair[0] AND id(node2) = pair[1] ";

    /** Binds node1 to {@code $source}. */
    static final String SOURCE = "MATCH (node1) WHERE id(node1) = $source ";

    static Statement of(String cypher) {
        return new Statement(cypher, cypher, Map.of());
    }

    /** From Cypher that ends with node1, node2 and score in scope. */
    static Statement scoring(String cypher) {
        return new Statement(cypher + " RETURN id(node1), id(node2), score", cypher + " RETURN sum(score)", Map.of());
    }

    static Statement predict(Map<String, ?> config) {
        return scoring("CALL linkpred.predict($config) YIELD node1, node2, score")
                .with("config", config);
    }

    /** The top 10 for one node, as an application asks for it. */
    static Statement predictFor(int source, Map<String, ?> config) {
        return scoring(SOURCE + "WITH node1, $config AS config "
                        + "CALL linkpred.predict(config {.*, sources: node1}) YIELD node2, score")
                .with("source", source)
                .with("config", config);
    }

    /** The top 10 for each of these nodes. */
    static Statement predictFor(List<Integer> sources, Map<String, ?> config) {
        return scoring("MATCH (node) WHERE id(node) IN $sources WITH collect(node) AS sources, $config AS config "
                        + "CALL linkpred.predict(config {.*, sources}) YIELD node1, node2, score")
                .with("sources", sources)
                .with("config", config);
    }

    static Statement predictPairs(List<List<Integer>> pairs, Map<String, ?> config) {
        return scoring(EACH_PAIR + "WITH collect([node1, node2]) AS pairs, $config AS config "
                        + "CALL linkpred.predict(config {.*, pairs}) YIELD node1, node2, score")
                .with("pairs", pairs)
                .with("config", config);
    }

    /** A function of two nodes, for each pair. */
    static Statement function(String name, List<List<Integer>> pairs) {
        return scoring(EACH_PAIR + "WITH node1, node2, " + name + "(node1, node2) AS score")
                .with("pairs", pairs);
    }

    /** These columns of {@code linkpred.evaluate}, best predictor first. */
    static Statement evaluate(Map<String, ?> config, String columns) {
        return of("CALL linkpred.evaluate($config) YIELD " + columns + " RETURN " + columns)
                .with("config", config);
    }

    static Statement train(Map<String, ?> config) {
        return of("CALL linkpred.train($config) YIELD trainMillis RETURN trainMillis")
                .with("config", plus(config, Map.of("replace", true)));
    }

    Statement with(String name, Object value) {
        return new Statement(answering, timed, plus(parameters, Map.of(name, value)));
    }

    static Map<String, Object> plus(Map<String, ?> first, Map<String, ?> second) {
        Map<String, Object> both = new HashMap<>(first);
        both.putAll(second);
        return both;
    }
}
