package linkpred.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkpred.measure.Reach;
import linkpred.oracle.Multigraph;
import linkpred.oracle.Oracle;
import linkpred.oracle.RandomGraphs;
import linkpred.procedure.MeasureCalls;
import linkpred.store.cache.SnapshotCache;
import linkpred.testing.Database;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;
import org.neo4j.graphdb.Transaction;

/**
 * Holds every measure that the plugin registers to the {@link Contract}, through Cypher, under every key of the graph and in
 * every state of the cache. {@code -Dcontract.measures=katz|l3} narrows it, and {@code -Dcontract.rounds=10} tries more graphs.
 */
class ContractTest {
    private static final int NODES = 26;
    private static final int CHANGES = 3;
    private static final int ROUNDS = Integer.getInteger("contract.rounds", 1);
    private static final String WEIGHT = "relationshipWeightProperty";

    private static final List<Map<String, Object>> READINGS = List.of(
            Map.of(),
            Map.of("directed", true),
            Map.of(WEIGHT, "weight"),
            Map.of(WEIGHT, "weight", "directed", true),
            Map.of("predictTypes", "KNOWS", "blockedBy", "BLOCKED"),
            Map.of("nodeLabels", List.of("Person", "Shop"), "relationshipTypes", "KNOWS"),
            Map.of("timeProperty", "time", "asOf", 7, "blockedBy", "BLOCKED", WEIGHT, "rating", "defaultWeight", 0.5),
            Map.of("directed", true, "predictTypes", "VIEWED", "blockedBy", "BLOCKED", "nodeLabels", "Person"),
            Map.of(WEIGHT, "weight", "predictTypes", "KNOWS", "relationshipTypes", List.of("KNOWS", "VIEWED")),
            Map.of(WEIGHT, "weight", "directed", true, "predictTypes", "KNOWS", "timeProperty", "time", "asOf", 8));

    private enum State {
        /** Nothing is cached. */
        COLD,
        /** An earlier state of the graph is cached, and the changes since have been committed. */
        OUTDATED,
        /** An earlier state of the graph is cached, and the changes since are the caller's own. */
        UNCOMMITTED
    }

    @TestFactory
    Stream<DynamicNode> everyMeasureKeepsTheContract() {
        List<String> measures = CypherSubject.measures();
        assertThat(measures).isNotEmpty();
        return IntStream.range(0, ROUNDS * READINGS.size()).mapToObj(seed -> {
            Map<String, Object> reading = READINGS.get(seed % READINGS.size());
            State state = State.values()[seed % State.values().length];
            return dynamicContainer(
                    "seed " + seed + ", " + state + ", " + reading,
                    measures.stream()
                            .map(measure -> dynamicTest(measure, () -> verify(measure, reading, state, seed))));
        });
    }

    /** Self-loops make the store costly to scan and leave the graph as it is, so calls read only around their nodes. */
    @TestFactory
    Stream<DynamicNode> soDoReadingsOfTheSurroundings() {
        List<String> measures = CypherSubject.measures().stream()
                .filter(measure -> !MeasureCalls.CATALOG.named(measure).reach().equals(Reach.WHOLE_GRAPH))
                .toList();
        return IntStream.range(0, ROUNDS * READINGS.size()).mapToObj(seed -> {
            Map<String, Object> keys = READINGS.get(seed % READINGS.size());
            Multigraph graph = RandomGraphs.of(-1 - seed, NODES);
            long[] ids = graph.load();
            Database.run("CREATE (n:Person) FOREACH (i IN range(1, 3000) | CREATE (n)-[:KNOWS {weight: 1}]->(n))");
            return dynamicContainer(
                    "seed " + seed + ", " + keys,
                    measures.stream()
                            .map(measure -> dynamicTest(measure, () -> {
                                try (Transaction tx = Database.get().beginTx()) {
                                    new Contract(Oracle.of(measure), graph, keys, seed)
                                            .verify(new UncachedSubject(new CypherSubject(tx, measure, keys, ids)));
                                }
                                assertThat(SnapshotCache.bytes())
                                        .as("the cache after a call on one pair")
                                        .isZero();
                            })));
        });
    }

    @TestFactory
    Stream<DynamicNode> soDoGraphsOfSeveralLabelsAndOfTwoSides() {
        List<Map<String, Object>> readings = List.of(
                Map.of("blockedBy", "BLOCKED"),
                Map.of("blockedBy", "BLOCKED", "predictTypes", "VIEWED", WEIGHT, "weight"),
                Map.of("relationshipTypes", List.of("KNOWS", "VIEWED"), "directed", true));
        return IntStream.range(0, 2 * ROUNDS * readings.size()).mapToObj(seed -> {
            Map<String, Object> keys = readings.get(seed / 2 % readings.size());
            Multigraph graph = seed % 2 == 0
                    ? LabelledGraphs.ofSeveralLabels(seed, NODES)
                    : LabelledGraphs.ofTwoSides(seed, NODES);
            long[] ids = graph.load();
            return dynamicContainer(
                    "seed " + seed + ", " + keys,
                    CypherSubject.measures().stream()
                            .map(measure -> dynamicTest(
                                    measure,
                                    () -> new Contract(Oracle.of(measure), graph, keys, seed)
                                            .verify(new RefusableSubject(measure, keys, ids)))));
        });
    }

    private static void verify(String measure, Map<String, Object> reading, State state, int seed) {
        Oracle oracle = Oracle.of(measure);
        Map<String, Object> keys = new HashMap<>(reading);
        keys.putAll(oracle.ownKeys(seed / 2));
        Multigraph graph = RandomGraphs.of(seed + seed / READINGS.size() * 1001L, NODES);
        long[] ids = state == State.COLD ? graph.load() : loadEarlierState(graph, measure, keys);
        if (state == State.COLD) {
            SnapshotCache.clear();
        } else if (state == State.OUTDATED) {
            try (Transaction tx = Database.get().beginTx()) {
                catchUp(graph, ids, tx);
                tx.commit();
            }
        }
        try (Transaction tx = Database.get().beginTx()) {
            if (state == State.UNCOMMITTED) {
                catchUp(graph, ids, tx);
            }
            new Contract(oracle, graph, keys, seed).verify(new CypherSubject(tx, measure, keys, ids));
        }
    }

    /** Loads the graph with its first relationships led to a node that it does not have, and has the measure read that. */
    private static long[] loadEarlierState(Multigraph graph, String measure, Map<String, Object> keys) {
        var earlier = new Multigraph(new ArrayList<>(graph.nodes()), new ArrayList<>(graph.relationships()));
        earlier.nodes().add(new Multigraph.Vertex("stray", List.of("Person")));
        for (int i = 0; i < CHANGES; i++) {
            Multigraph.Edge edge = graph.relationships().get(i);
            earlier.relationships().set(i, new Multigraph.Edge(edge.from(), NODES, edge.type(), edge.properties()));
        }
        long[] ids = earlier.load();
        Database.run("CALL linkpred." + measure + "($keys) YIELD score RETURN count(*)", Map.of("keys", keys));
        return ids;
    }

    private static void catchUp(Multigraph graph, long[] ids, Transaction tx) {
        tx.execute("MATCH (stray {name: 'stray'}) DETACH DELETE stray").close();
        graph.relationships().subList(0, CHANGES).forEach(edge -> edge.createIn(tx, ids));
    }
}
