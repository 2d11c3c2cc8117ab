package linkpred.bench;

import java.util.List;
import java.util.Map;

/** Inputs on which a careless method takes hours, or all the heap. Each must end soon, in an answer or a refusal. */
final class WorstCaseSuite implements Suite {
    @Override
    public String name() {
        return "worst-cases";
    }

    @Override
    public List<Job> jobs() {
        return List.of(
                firstCall("worst-hub", "star", "jaccard({topK: 3})", 1_800_000),
                firstCall("worst-hittingTime", "path", "hittingTime()", 100),
                firstCall("worst-simRank", "path", "simRank()", 100),
                firstCall("worst-sparse", "sparse", "adamicAdar({relationshipTypes: 'LINK'})", 100),
                new Job("worst-shop", List.of(Datasets.SHOP), WorstCaseSuite::katzOnShop),
                new Job("worst-embedding", List.of(Datasets.SMALL), WorstCaseSuite::embedding),
                new Job("worst-heap", List.of(Datasets.LARGE), WorstCaseSuite::smallHeap));
    }

    private static Job firstCall(String name, String graph, String call, int rows) {
        Statement count = Statement.of("CALL linkpred." + call + " YIELD score RETURN count(score)");
        return new Job(name, List.of(graph), on -> timeOnce(on, on.neo4j(), "`" + call + "`", count, rows));
    }

    private static void katzOnShop(Fixture on) {
        Statement across = Statement.of(
                "CALL linkpred.katz() YIELD node1, node2 WHERE labels(node1) <> labels(node2) RETURN count(*)");
        timeOnce(on, on.neo4j(), "`katz()`", across, 100);
    }

    private static void embedding(Fixture on) {
        Map<String, Object> model = Map.of("model", "embedding");
        for (Database neo4j : on.databases()) {
            neo4j.run("MATCH (n:Node) SET n.embedding = [i IN range(1, 64) | sin(i * id(n))]", Map.of());
            neo4j.answer(Statement.train(Statement.plus(model, Map.of("nodeProperties", List.of("embedding")))));
        }
        on.time(
                "One pair by a model with 64 floats a node",
                neo4j -> neo4j.task(on.data.twoHopPairs(5), pair -> Statement.predictPairs(List.of(pair), model)),
                Check.SAME_SIZE);
    }

    private static void smallHeap(Fixture on) {
        try (var server = new Remote(on.data, on.jar, "256m")) {
            Statement train = Statement.of("CALL linkpred.train({model: 'large'}) YIELD model RETURN count(model)");
            timeOnce(on, server, "`train` in a 256 MB heap", train, 1);
        }
    }

    /** The time includes reading the graph, but not planning the statement. */
    private static void timeOnce(Fixture on, Database neo4j, String label, Statement count, int expected) {
        neo4j.run("EXPLAIN " + count.answering(), Map.of());
        double start = Stopwatch.now();
        try {
            double rows = neo4j.answer(count).cells[0];
            if (rows != expected) {
                throw new IllegalStateException(label + " gave " + rows + " of " + expected + " rows");
            }
            on.record(label, Row.time(Stopwatch.now() - start));
        } catch (Database.Refused e) {
            on.record(label, "refused in " + Row.time(Stopwatch.now() - start));
            System.out.println("        " + e.getMessage());
        }
    }
}
