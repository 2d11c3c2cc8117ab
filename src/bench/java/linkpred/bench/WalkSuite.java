package linkpred.bench;

import static linkpred.bench.Check.ITERATIVE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import linkpred.bench.Check.Tolerance;

/** The measures that need a solver, at equal accuracy. */
final class WalkSuite implements Suite {
    private static final List<String> GRAPHS = List.of("arxiv", "loc-gowalla");
    private static final int SOURCES = 5;

    /** NetworkX holds several dense matrices of all pairs. */
    private static final int MOST_NODES_FOR_NETWORKX = 3_000;

    @Override
    public String name() {
        return "walks";
    }

    @Override
    public String title() {
        return "Walk measures";
    }

    @Override
    public List<Job> jobs() {
        return List.of(
                Job.of("katz-source", GRAPHS, WalkSuite::katz),
                Job.of("rootedPageRank-source", GRAPHS, WalkSuite::rootedPageRank),
                Job.of("commuteTime-pair", GRAPHS, WalkSuite::commuteTime),
                Job.of("simRank-small", List.of("PB"), WalkSuite::smallSimRank)
                        .onlyIf(data -> data.nodeCount <= MOST_NODES_FOR_NETWORKX),
                Job.of("simRank-large", List.of("loc-gowalla"), WalkSuite::largeSimRank),
                Job.of("katz-whole", GRAPHS, on -> wholeGraph(on, "katz")),
                Job.of("commuteTime-whole", GRAPHS, on -> wholeGraph(on, "commuteTime")),
                Job.of("rootedPageRank-whole", GRAPHS, on -> wholeGraph(on, "rootedPageRank")));
    }

    private static Outcome topTen(Trial on, String measure, List<Integer> sources) {
        return on.firstTimes(sources, source -> Statement.topTen(measure, source));
    }

    /**
     * For a solver that keeps nothing of a source. As for the peers, all are asked in turn and the median turn counts.
     */
    private static Trial.Race repeated(
            Trial on, String job, List<Integer> sources, IntFunction<Statement> question, Check check) {
        DoubleSupplier meanTime = () -> sources.stream()
                        .mapToDouble(source ->
                                on.neo4j().once(question.apply(source)).value())
                        .sum()
                / sources.size();
        return on.raceInTurns(
                job, on.firstTimes(sources, question).answer(), () -> on.stopwatch.steady(meanTime), check);
    }

    private static Trial.Race raceTopTen(Trial on, String measure, List<Integer> sources, Check check) {
        String job = "Top 10 for one node by " + measure;
        // SimRank keeps what it has sampled for a source.
        return measure.equals("simRank")
                ? on.race(job, topTen(on, measure, sources), check)
                : repeated(on, job, sources, source -> Statement.topTen(measure, source), check);
    }

    private static void katz(Trial on) {
        List<Integer> sources = on.data.connectedNodes(SOURCES);
        raceTopTen(on, "katz", sources, Check.topK(ITERATIVE))
                .againstConverged(
                        "SciPy",
                        3,
                        1e-6,
                        tolerance -> on.python
                                .call("walks.katz", sources, 10, tolerance)
                                .per(sources.size()));
    }

    private static void rootedPageRank(Trial on) {
        List<Integer> sources = on.data.connectedNodes(SOURCES);
        raceTopTen(on, "rootedPageRank", sources, Check.topK(ITERATIVE))
                .against(
                        "igraph",
                        3,
                        () -> on.python
                                .call("walks.rooted_page_rank", sources, 10)
                                .per(sources.size()));
    }

    private static void commuteTime(Trial on) {
        List<Integer> sources = on.data.connectedNodes(SOURCES);
        List<List<Integer>> pairs =
                sources.stream().map(source -> pairFrom(on, source)).toList();
        IntFunction<Statement> question =
                source -> Statement.function("linkpred.commuteTime(node1, node2)", List.of(pairFrom(on, source)));
        repeated(on, "One pair by commuteTime", sources, question, Check.pairs(ITERATIVE))
                .againstConverged(
                        "SciPy",
                        2,
                        1e-3,
                        tolerance -> on.python
                                .call("walks.commute_time", pairs, tolerance)
                                .per(pairs.size()));
    }

    private static List<Integer> pairFrom(Trial on, int source) {
        return List.of(source, on.data.elsewhere(source));
    }

    private static void smallSimRank(Trial on) {
        List<Integer> source = on.data.connectedNodes(1);
        var tolerance = new Tolerance(0, on.data.nodeCount <= 2_000 ? 1e-5 : 1e-3);
        raceTopTen(on, "simRank", source, Check.topK(tolerance))
                .against("NetworkX", 20, () -> on.python.call("walks.sim_rank", source, 10));
    }

    private static void largeSimRank(Trial on) {
        List<Integer> sources = on.data.connectedNodes(SOURCES);
        raceTopTen(on, "simRank", sources, Check.NONE)
                .against("our rootedPageRank", 1 / 3.0, topTen(on, "rootedPageRank", sources));
    }

    /** The sample starts at the source of the best pair, so that it has something to confirm. */
    private static void wholeGraph(Trial on, String measure) {
        Outcome ours = on.ours(Statement.predict(Map.of("measure", measure, "topN", 100)));
        List<Integer> sources = new ArrayList<>(on.shuffledNodes());
        Collections.swap(sources, 0, sources.indexOf(ours.answer().node1(0)));
        Map<String, Object> each = Map.of("measure", measure, "topK", 10);
        on.race("Top 100 by " + measure, ours, Check.noneBetter(ITERATIVE))
                .against(
                        "our top 10 for every node",
                        20,
                        () -> on.stopwatch.sampled(
                                sources, some -> on.neo4j().answer(Statement.predictFor(some, each))));
    }
}
