package linkpred.bench;

import static linkpred.bench.Check.EXACT;
import static linkpred.bench.Datasets.SMALL_AND_LARGE;

import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;

/** The scores of given pairs. */
final class PairsSuite implements Suite {
    @Override
    public String name() {
        return "pairs";
    }

    @Override
    public List<Job> jobs() {
        return List.of(
                new Job("pairs-list", SMALL_AND_LARGE, PairsSuite::list),
                new Job("pairs-function", List.of(Datasets.SMALL), PairsSuite::function),
                new Job("pairs-commuteTime", SMALL_AND_LARGE, PairsSuite::commuteTime));
    }

    private static void list(Fixture on) {
        List<List<Integer>> pairs = on.data.twoHopPairs(100_000);
        on.time(
                "100,000 as `pairs`",
                neo4j -> neo4j.task(Statement.predictPairs(pairs, Map.of("measure", "adamicAdar"))),
                Peer.of("NetworKit", Check.pairs(EXACT), () -> on.python().task("pairs.adamic_adar", pairs)));
    }

    private static void function(Fixture on) {
        List<List<Integer>> pairs = on.data.twoHopPairs(10_000);
        on.time(
                "10,000 function calls",
                neo4j -> neo4j.task(Statement.function("linkpred.adamicAdar", pairs)),
                Peer.of("GDS", Check.pairs(EXACT), () -> on.gds().adamicAdar(pairs)));
    }

    private static void commuteTime(Fixture on) {
        List<List<Integer>> pairs = on.data.activeNodes(10).stream()
                .gather(Gatherers.windowFixed(2))
                .toList();
        on.time(
                "One by commuteTime",
                neo4j -> neo4j.task(pairs, pair -> Statement.function("linkpred.commuteTime", List.of(pair))),
                Peer.iterative(
                        "SciPy",
                        Check.pairs(Check.ITERATIVE),
                        1e-2,
                        tolerance -> on.python()
                                .task("walks.commute_time", pairs, tolerance)
                                .per(pairs.size())));
    }
}
