package linkpred.measure;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkpred.contract.Contract;
import linkpred.contract.PlainSubject;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.measure.path.L3;
import linkpred.measure.path.PropFlow;
import linkpred.measure.path.RP3Beta;
import linkpred.measure.path.ShortestPath;
import linkpred.measure.simrank.SeriesScorer;
import linkpred.measure.simrank.SimRank;
import linkpred.oracle.Multigraph;
import linkpred.oracle.Oracle;
import linkpred.oracle.RandomGraphs;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Scorer;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The contract on more and larger graphs than Cypher has time for, so that the bounds of the path measures get to prune. */
class PathMeasuresTest {
    private static final int SEEDS = Integer.getInteger("contract.seeds", 24);
    private static final List<Measure> MEASURES =
            List.of(new L3(), new RP3Beta(), new ShortestPath(), new PropFlow(), new SimRank());
    private static final List<Map<String, Object>> READINGS = List.of(
            Map.of("directed", true),
            Map.of("relationshipWeightProperty", "weight"),
            Map.of("predictTypes", "KNOWS", "blockedBy", "BLOCKED"));

    @TestFactory
    Stream<DynamicTest> holdsOnRandomGraphs() {
        return MEASURES.stream()
                .flatMap(measure -> IntStream.range(0, SEEDS).mapToObj(seed -> {
                    Map<String, Object> keys = keys(Oracle.of(measure.name()), seed);
                    Multigraph source = RandomGraphs.of(seed / 8 + seed * 2L, 30 + seed * 13 % 70);
                    return dynamicTest(
                            measure.name() + " " + seed + " " + keys, () -> verify(measure, source, keys, seed));
                }));
    }

    @TestFactory
    Stream<DynamicTest> holdsOnStiffGraphs() {
        Map<String, Object> weighted = Map.of("relationshipWeightProperty", "weight");
        return MEASURES.stream()
                .flatMap(measure -> StiffGraphs.undirected().stream()
                        .map(graph -> dynamicTest(
                                measure.name() + " on " + graph.linkCount() + " links",
                                () -> verify(measure, multigraph(graph), graph.weighted() ? weighted : Map.of(), 0))));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 7})
    void holdsForTheSimRankOfLargeGraphs(int seed) {
        double tolerance = 0.01;
        Oracle oracle = Oracle.of("simRank").within(new Oracle.Accuracy(0, tolerance));
        Map<String, Object> keys = keys(oracle, seed);
        Multigraph source = RandomGraphs.of(seed, 50);
        try (Job job = Jobs.of(2)) {
            double decay = (Double) keys.getOrDefault("decay", 0.8);
            var scorer = new SeriesScorer(PlainSubject.read(source, keys, job), decay, tolerance, seed);
            new Contract(oracle, source, keys, seed).verify(new PlainSubject(scorer, source));
        }
    }

    /** The seed's low bits choose the readings. */
    private static Map<String, Object> keys(Oracle oracle, int seed) {
        Map<String, Object> keys = new HashMap<>();
        IntStream.range(0, READINGS.size())
                .filter(bit -> (seed >> bit & 1) == 1)
                .forEach(bit -> keys.putAll(READINGS.get(bit)));
        keys.putAll(oracle.ownKeys(seed));
        return keys;
    }

    private static Multigraph multigraph(Graph graph) {
        var source = new Multigraph(new ArrayList<>(), new ArrayList<>());
        Adjacency out = graph.out();
        for (int node = 0; node < graph.nodeCount(); node++) {
            source.nodes().add(new Multigraph.Vertex("n" + node, List.of(RandomGraphs.LABELS.get(node % 2))));
            for (int entry = out.begin(node); entry < out.end(node) && out.target(entry) < node; entry++) {
                source.relationships()
                        .add(new Multigraph.Edge(
                                node, out.target(entry), "KNOWS", Map.of("weight", out.weight(entry))));
            }
        }
        return source;
    }

    private static void verify(Measure measure, Multigraph source, Map<String, Object> keys, int seed) {
        Map<String, Object> own = new HashMap<>(keys);
        READINGS.forEach(reading -> own.keySet().removeAll(reading.keySet()));
        try (Job job = Jobs.of(2)) {
            Scorer scorer = measure.on(PlainSubject.read(source, keys, job), Config.parse(own, measure.keys()), job);
            new Contract(Oracle.of(measure.name()), source, keys, seed).verify(new PlainSubject(scorer, source));
        }
    }
}
