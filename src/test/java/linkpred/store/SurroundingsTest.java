package linkpred.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.graph.Nodes;
import linkpred.measure.Measure;
import linkpred.measure.Reach.Ring;
import linkpred.oracle.RandomGraphs;
import linkpred.procedure.MeasureCalls;
import linkpred.rank.Candidates;
import linkpred.rank.Limits;
import linkpred.rank.Links;
import linkpred.rank.Ranking;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.testing.Database;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.graphdb.Transaction;

/** A few nodes' surroundings give, to the last bit, the answers of the whole graph. */
class SurroundingsTest {
    private static final List<Map<String, Object>> GRAPHS = List.of(
            Map.of(),
            Map.of("directed", true),
            Map.of("relationshipWeightProperty", "weight", "blockedBy", "BLOCKED"),
            Map.of("relationshipWeightProperty", "weight", "directed", true, "predictTypes", "KNOWS"),
            Map.of("nodeLabels", List.of("Person", "Shop"), "timeProperty", "time", "asOf", 8));

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void everyLocalMeasureAgrees(int seed) {
        long[] ids = RandomGraphs.of(seed, 200).load();
        Random random = new Random(seed);
        int compared = 0;
        try (Transaction transaction = Database.get().beginTx();
                Reading reading = new Reading(transaction)) {
            for (Map<String, Object> keys : GRAPHS) {
                Graph whole = reading.scan(keys).graph();
                for (Measure measure : MeasureCalls.CATALOG.measures()) {
                    for (int trial = 0; trial < 20 && measure.reach().pair() != Ring.EVERYTHING; trial++) {
                        long[] sources = random.ints(1 + trial % 3, 0, ids.length)
                                .mapToLong(i -> ids[i])
                                .toArray();
                        compared += compare(measure, whole, sources, 1 + trial % 2, keys, reading);
                    }
                }
            }
        }
        assertThat(compared).isGreaterThan(1000);
    }

    private static int compare(
            Measure measure, Graph whole, long[] sources, int minDegree, Map<String, Object> keys, Reading reading) {
        Ring ring =
                minDegree > 1 ? measure.reach().row().wider() : measure.reach().row();
        List<Link> best = rank(measure, whole, sources, minDegree, reading.job);
        Graph around = ring == Ring.EVERYTHING ? null : read(Focus.onRows(sources, ring), keys, reading);
        if (around != null) {
            assertThat(rank(measure, around, sources, minDegree, reading.job))
                    .as("%s %s", measure.name(), keys)
                    .isEqualTo(best);
        }
        for (Link link : best) {
            Graph ends = read(
                    Focus.onPairs(
                            new long[] {link.source},
                            new long[] {link.target},
                            measure.reach().pair()),
                    keys,
                    reading);
            if (ends != null) {
                double score = measure.on(ends, Config.EMPTY, reading.job)
                        .kernel(reading.job)
                        .score(ends.nodes().indexOf(link.source), ends.nodes().indexOf(link.target));
                assertThat(score).as("%s %s", measure.name(), keys).isEqualTo(link.score);
            }
        }
        return best.size();
    }

    private record Link(long source, long target, double score) {}

    private static List<Link> rank(Measure measure, Graph graph, long[] sources, int minDegree, Job job) {
        Nodes nodes = graph.nodes();
        NodeSet from =
                NodeSet.of(Arrays.stream(sources).mapToInt(nodes::indexOf).toArray());
        Candidates candidates = new Candidates(graph, from, NodeSet.all(graph), minDegree);
        Links links = Ranking.best(measure.on(graph, Config.EMPTY, job), candidates, Limits.ofTopN(6), job);
        List<Link> best = new ArrayList<>();
        for (int i = 0; i < links.size(); i++) {
            best.add(new Link(nodes.id(links.source(i)), nodes.id(links.target(i)), links.score(i)));
        }
        return best;
    }

    private static Graph read(Focus focus, Map<String, Object> keys, Reading reading) {
        try (var surroundings = new Surroundings(reading.store, reading.selection(keys), reading.job)) {
            Snapshot snapshot = surroundings.read(focus, Double.POSITIVE_INFINITY);
            assertThat(snapshot != null || keys.containsKey("timeProperty")).isTrue();
            return snapshot == null ? null : snapshot.graph();
        }
    }

    @Test
    void fewQuestionsLoadNothingAndManyLoadTheGraph() {
        Database.empty();
        Database.run("UNWIND range(1, 2000) AS i CREATE (:P {k: i})-[:KNOWS]->()-[:KNOWS]->()");
        SnapshotCache.clear();
        String ask = "MATCH (p:P) WHERE p.k <= $count CALL linkpred.adamicAdar({sources: p}) YIELD score RETURN score";
        assertThat(Database.run(ask, Map.of("count", 3))).hasSize(3);
        assertThat(SnapshotCache.bytes()).isZero();
        assertThat(Database.run(ask, Map.of("count", 2000))).hasSize(2000);
        assertThat(SnapshotCache.bytes()).isPositive();
    }
}
