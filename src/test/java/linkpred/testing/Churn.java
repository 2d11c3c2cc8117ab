package linkpred.testing;

import java.util.List;
import java.util.Map;
import java.util.Random;

/** Seeded writes of every kind that can change a graph, on nodes that are known by their property {@code k}. */
public final class Churn {
    /** Graphs that between them use every graph key. */
    public static final List<Map<String, Object>> GRAPHS = List.of(
            Map.of(),
            Map.of("directed", true, "relationshipWeightProperty", "w"),
            Map.of("nodeLabels", "A", "relationshipTypes", "KNOWS", "blockedBy", "BLOCKED"),
            Map.of("predictTypes", "KNOWS", "relationshipWeightProperty", "rating", "defaultWeight", 2),
            Map.of("nodeLabels", List.of("A", "B"), "directed", true, "timeProperty", "t", "asOf", 6));

    /** Two nodes that no write touches, so that every name exists and some relationship always has a time. */
    public static final String ANCHOR = """
            CREATE (a:A:B {k: -1})-[:KNOWS {w: 1, t: 1, rating: 1}]->(b:A {k: -2}),
                   (a)-[:VIEWED {w: 1}]->(b), (a)-[:BLOCKED {w: 1}]->(b)""";

    private static final String ONE = "MATCH (a {k: $a}) WITH a LIMIT 1 ";
    private static final String TWO = "MATCH (a {k: $a}), (b {k: $b}) WITH a, b LIMIT 1 ";
    private static final String LINK = "MATCH ({k: $a})-[r]-() WITH r LIMIT 1 ";
    private static final String KNOWS = TWO + "CREATE (a)-[:KNOWS {w: $w, t: $t}]->(b)";
    private static final String JOIN = "MERGE (a {k: $a}) ON CREATE SET a:A WITH a MATCH (b {k: $b}) ";
    private static final List<String> WRITES = List.of(
            KNOWS,
            KNOWS,
            KNOWS,
            JOIN + "CREATE (b)-[:KNOWS {w: $w}]->(a)",
            JOIN + "CREATE (a)-[:VIEWED {w: $w, t: $t, rating: $t}]->(b)",
            "MERGE ({k: $a})",
            TWO + "CREATE (a)-[:BLOCKED {w: 1, t: $t}]->(b)",
            TWO + "CREATE (a)-[:PREDICTED {score: $w}]->(b)",
            LINK + "DELETE r",
            LINK + "SET r.w = $w",
            LINK + "SET r.t = $t, r.rating = $w",
            LINK + "REMOVE r.t, r.rating",
            LINK + "SET r.note = $t",
            ONE + "DETACH DELETE a",
            ONE + "SET a:A",
            ONE + "SET a:B REMOVE a:A",
            ONE + "REMOVE a:B",
            ONE + "SET a:LinkpredModel",
            "MATCH (a:LinkpredModel) REMOVE a:LinkpredModel");

    public record Write(String cypher, Map<String, Object> parameters) {}

    private final Random random;
    private final int nodes;

    public Churn(long seed, int nodes) {
        this.random = new Random(seed);
        this.nodes = nodes;
    }

    public Write next() {
        return new Write(
                WRITES.get(random.nextInt(WRITES.size())),
                Map.of("a", node(), "b", node(), "w", random.nextInt(8) / 10.0, "t", random.nextInt(10)));
    }

    public int node() {
        return random.nextInt(nodes);
    }
}
