package linkpred.bench;

import static linkpred.bench.Check.EXACT;
import static linkpred.bench.Datasets.SMALL_AND_LARGE;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Function;

/** Reading the graph, and writing predictions. */
final class StoreSuite implements Suite {
    private static final Map<String, Object> PREDICTIONS = Map.of("measure", "adamicAdar", "topN", 100_000);

    private static final Statement STORED =
            Statement.of("MATCH (a)-[p:PREDICTED]->(b) RETURN id(a), id(b), p.score ORDER BY p.score DESC");

    @Override
    public String name() {
        return "store";
    }

    @Override
    public List<Job> jobs() {
        return List.of(
                new Job(
                        "read",
                        SMALL_AND_LARGE,
                        on -> on.time(
                                "Reading the graph",
                                neo4j -> read(neo4j, on.data),
                                Peer.of("GDS", Check.rows(EXACT), () -> on.gds().project()))),
                new Job("write-batches", List.of(Datasets.SMALL), StoreSuite::write),
                new Job("write-unchanged", List.of(Datasets.SMALL), StoreSuite::writeUnchanged),
                new Job("commit-overhead", List.of(Datasets.SMALL), StoreSuite::commit));
    }

    /** {@code describe} scans the store after any change. This change leaves the graph's links as they were. */
    static Task read(Database neo4j, Dataset data) {
        Map<String, Object> link = Map.of("pairs", List.of(List.of(data.sources[0], data.targets[0])));
        return neo4j.task(
                        Statement.of("CALL linkpred.describe() YIELD nodeCount, linkCount RETURN nodeCount, linkCount"))
                .between(() -> neo4j.run(Statement.EACH_PAIR + """
                        MATCH (node1)-[old:LINK]->(node2)
                        CREATE (node1)-[:LINK {weight: old.weight, time: old.time}]->(node2) DELETE old""", link), () -> {});
    }

    private static void write(Fixture on) {
        on.time(
                "Writing 100,000",
                neo4j -> write(neo4j, Statement.plus(PREDICTIONS, Map.of("batchSize", 10_000)))
                        .followedBy(() -> clear(neo4j)),
                Peer.of("GDS", Check.topN(EXACT), () -> {
                    Remote neo4j = on.gds().neo4j;
                    Statement write = on.gds().writing(on.neo4j().answer(Statement.predict(PREDICTIONS)));
                    return Gds.warmed(storing(neo4j, () -> neo4j.seconds(write)).followedBy(() -> clear(neo4j)));
                }));
    }

    private static void writeUnchanged(Fixture on) {
        on.time("Writing them again", neo4j -> write(neo4j, PREDICTIONS), Check.topN(EXACT));
        on.databases().forEach(StoreSuite::clear);
    }

    /** The plugin listens to commits from its first call on, so a database that never calls it is one without it. */
    private static void commit(Fixture on) {
        List<List<Integer>> pairs = on.data.activeNodes(20).stream()
                .map(node ->
                        List.of(node, on.data.nonNeighbours(node).findFirst().orElseThrow()))
                .toList();
        Statement create = Statement.of(Statement.EACH_PAIR + "CREATE (node1)-[link:LINK]->(node2) RETURN count(link)")
                .with("pairs", pairs);
        Statement delete = Statement.of(Statement.EACH_PAIR + "MATCH (node1)-[link:LINK]->(node2) DELETE link")
                .with("pairs", pairs);
        Function<Database, Task> commit = neo4j -> neo4j.task(create).followedBy(() -> neo4j.answer(delete));
        try (var idle = new Embedded(on.data, on.jar)) {
            on.time(
                    "Committing 20 links",
                    neo4j -> {
                        neo4j.answer(Statement.predict(Map.of()));
                        return commit.apply(neo4j);
                    },
                    Peer.of("no plugin", Check.rows(EXACT), () -> commit.apply(idle)));
        }
    }

    /** The time is that of the whole statement and its commit, less the time to compute the predictions. */
    static Task write(Database neo4j, Map<String, Object> config) {
        Statement write = Statement.of("CALL linkpred.write($config) YIELD computeMillis RETURN computeMillis")
                .with("config", Statement.plus(config, Map.of("name", "bench")));
        return storing(neo4j, () -> {
            double start = Stopwatch.now();
            double computeMillis = neo4j.answer(write).cells[0];
            return Stopwatch.now() - start - computeMillis / 1e3;
        });
    }

    /** Its answer is what it has stored. */
    private static Task storing(Database neo4j, DoubleSupplier write) {
        return new Task(
                () -> {
                    var _ = write.getAsDouble();
                    return neo4j.answer(STORED);
                },
                write);
    }

    static void clear(Database neo4j) {
        neo4j.run("MATCH ()-[p:PREDICTED]->() DELETE p", Map.of());
    }
}
