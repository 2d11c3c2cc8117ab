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
import linkpred.store.cache.SnapshotCache;
import linkpred.store.read.DirtySet;
import linkpred.store.read.Neighbourhood;
import linkpred.store.read.NeighbourhoodReader;
import linkpred.store.read.NodePair;
import linkpred.store.read.Snapshot;
import linkpred.store.read.StaleSnapshot;
import linkpred.testing.Database;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.Transaction;

/** A few nodes' neighbourhood gives, to the last bit, the answers of the whole graph. */
class NeighbourhoodTest {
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
        Graph around = ring == Ring.EVERYTHING ? null : read(Neighbourhood.ofSources(sources, ring), keys, reading);
        if (around != null) {
            assertThat(rank(measure, around, sources, minDegree, reading.job))
                    .as("%s %s", measure.name(), keys)
                    .isEqualTo(best);
        }
        for (Link link : best) {
            Graph ends = read(
                    Neighbourhood.ofPairs(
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

    private static Graph read(Neighbourhood around, Map<String, Object> keys, Reading reading) {
        try (var reader = new NeighbourhoodReader(reading.store.context, reading.tokens(keys), reading.job)) {
            Snapshot snapshot = reader.read(around, Double.POSITIVE_INFINITY);
            assertThat(snapshot != null || keys.containsKey("timeProperty")).isTrue();
            return snapshot == null ? null : snapshot.graph();
        }
    }

    /** Links come, go and change, so that some of them are just inside each hop and some just outside. */
    @ParameterizedTest
    @ValueSource(ints = {4, 5})
    void aStaleSnapshotAnswersOnlyWhereItIsRight(int seed) {
        long[] ids = RandomGraphs.of(seed, 120).load();
        Random random = new Random(seed);
        int served = 0;
        int refused = 0;
        try (Transaction transaction = Database.get().beginTx();
                Reading reading = new Reading(transaction)) {
            for (int round = 0; round < 30; round++) {
                Map<String, Object> keys = GRAPHS.get(round % GRAPHS.size());
                Snapshot before = reading.scan(keys);
                StaleSnapshot stale = new StaleSnapshot(before, changeTwoLinks(transaction, ids, random));
                Graph now = reading.scan(keys).graph();
                for (Measure measure : MeasureCalls.CATALOG.measures()) {
                    Ring ring = round % 2 == 0
                            ? measure.reach().row()
                            : measure.reach().row().wider();
                    for (int i = 0; i < ids.length && ring != Ring.EVERYTHING; i++) {
                        long[] source = {ids[i]};
                        if (stale.search(Neighbourhood.ofSources(source, ring), 1e9)
                                .unchanged()) {
                            served++;
                            assertThat(rank(measure, before.graph(), source, 1 + round % 2, reading.job))
                                    .isEqualTo(rank(measure, now, source, 1 + round % 2, reading.job));
                        } else {
                            refused++;
                        }
                    }
                }
            }
        }
        assertThat(served).isGreaterThan(1000);
        assertThat(refused).isGreaterThan(1000);
    }

    @SuppressWarnings("removal")
    private static DirtySet changeTwoLinks(Transaction transaction, long[] ids, Random random) {
        Node one = transaction.getNodeById(ids[random.nextInt(ids.length)]);
        Node other = transaction.getNodeById(ids[random.nextInt(ids.length)]);
        DirtySet dirty = new DirtySet();
        one.createRelationshipTo(other, RelationshipType.withName(random.nextInt(4) == 0 ? "BLOCKED" : "KNOWS"))
                .setProperty("weight", 2);
        dirty.pairs.add(NodePair.of(one.getId(), other.getId()));
        List<Relationship> all = transaction.getAllRelationships().stream().toList();
        Relationship gone = all.get(random.nextInt(all.size()));
        dirty.pairs.add(NodePair.of(gone.getStartNodeId(), gone.getEndNodeId()));
        gone.delete();
        return dirty;
    }

    @Test
    void aCommitFarAwayCostsNoPatchAndOneNearbyIsSeen() {
        Database.empty();
        Database.run("UNWIND range(1, 2000) AS i CREATE (:P {k: i})-[:KNOWS]->(:P {middle: i})-[:KNOWS]->(:P)");
        SnapshotCache.clear();
        Snapshot loaded = Reading.committed(Map.of());
        Database.run("MATCH (p:P {k: 1}), (m {middle: 2}) CREATE (p)-[:KNOWS]->(m)");
        assertThat(around(3)).isSameAs(loaded);
        assertThat(around(2)).isNotSameAs(loaded);
        assertThat(Database.run("MATCH (p:P {k: 2}) CALL linkpred.adamicAdar({sources: p}) YIELD score RETURN score"))
                .hasSize(2);

        Database.run("MATCH (m {middle: 3}) CREATE (m)-[:KNOWS]->(:P)");
        assertThat(Database.run("MATCH (p:P {k: 3}) CALL linkpred.adamicAdar({sources: p}) YIELD score RETURN score"))
                .hasSize(2);
    }

    private static Snapshot around(int k) {
        long id = (Long) Database.run("MATCH (p:P {k: $k}) RETURN id(p) AS id", Map.of("k", k))
                .get(0)
                .get("id");
        try (Transaction transaction = Database.get().beginTx();
                Reading reading = new Reading(transaction)) {
            return reading.reader(Map.of())
                    .around(Neighbourhood.ofSources(new long[] {id}, Ring.NEIGHBOURS), reading.job);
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
