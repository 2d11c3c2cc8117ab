package linkpred.bench;

import java.util.List;
import java.util.stream.Stream;

/**
 * Adamic/Adar's top 10 in plain Cypher. It reads each middle node's degree once, from the store's counts, and looks
 * for a known link only after sorting, so for few of the candidates.
 */
final class HandWritten {
    private static final String TOP_TEN = """
            MATCH (node1)-[:LINK]-(middle)
            WITH node1, middle, 1 / log(COUNT { (middle)-[:LINK]-() }) AS weight
            MATCH (middle)-[:LINK]-(node2)
            WITH node1, node2, sum(weight) AS score ORDER BY score DESC
            WITH node1, node2, score WHERE node2 <> node1 AND NOT EXISTS { (node1)-[:LINK]-(node2) }
            WITH node1, node2, score LIMIT 10
            """;

    private HandWritten() {}

    static Statement topTen(int source) {
        return Statement.scoring(Statement.SOURCE + TOP_TEN).with("source", source);
    }

    /** A statement runs on one thread, so two run side by side. */
    static Answer topTens(Embedded neo4j, List<Integer> sources) {
        Statement each = Statement.scoring(
                "MATCH (node1) WHERE id(node1) IN $sources CALL (node1) { " + TOP_TEN + " RETURN node2, score }");
        int half = sources.size() / 2;
        return Answer.join(Stream.of(sources.subList(0, half), sources.subList(half, sources.size()))
                .parallel()
                .map(some -> neo4j.answer(each.with("sources", some)))
                .toList());
    }
}
