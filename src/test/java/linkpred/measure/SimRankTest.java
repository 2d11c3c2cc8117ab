package linkpred.measure;

import static linkpred.measure.StiffGraphs.grid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.measure.simrank.MatrixScorer;
import linkpred.measure.simrank.SeriesScorer;
import linkpred.measure.simrank.SimRank;
import linkpred.rank.Candidates;
import linkpred.rank.Limits;
import linkpred.rank.Links;
import linkpred.rank.Ranking;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Kernel;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The series of large graphs against the matrix of small ones, which the contract holds to the oracle. */
class SimRankTest {
    private static final int NODES = 2116;
    private static final double TOLERANCE = 0.001;

    static Stream<Arguments> graphs() {
        return Stream.of(
                arguments("skewed", skewed(1).graph(false, false), 0.8),
                arguments("skewed, directed", skewed(2).graph(true, false), 0.7),
                arguments("weights across nine orders", skewed(3).graph(false, true), 0.6),
                arguments("grid", grid(46).graph(false, false), 0.7),
                arguments("cliques on a long path", cliquesOnPath().graph(false, false), 0.6));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("graphs")
    void staysWithinTheTolerance(String name, Graph graph, double decay) {
        try (Job job = Jobs.of(2)) {
            Scorer large = scorer(graph, Map.of("decay", decay), job);
            Scorer exact = new MatrixScorer(graph, decay, job);
            Kernel found = large.kernel(job);
            Kernel truth = exact.kernel(job);
            assertThat(large).isInstanceOf(SeriesScorer.class);

            for (int source = 0; source < NODES; source += 1 + source / 2) {
                int u = source;
                assertThat(IntStream.range(0, NODES)
                                .filter(v -> v != u)
                                .mapToDouble(v -> Math.abs(found.score(u, v) - truth.score(u, v)))
                                .max()
                                .orElseThrow())
                        .as("the largest error of source %d", u)
                        .isLessThan(TOLERANCE);
            }

            Links best = Ranking.best(large, Candidates.all(graph), Limits.ofTopN(20), job);
            Links trulyBest = Ranking.best(exact, Candidates.all(graph), Limits.ofTopN(20), job);
            assertThat(best.size()).isEqualTo(20);
            for (int link = 0; link < best.size(); link++) {
                assertThat(truth.score(best.source(link), best.target(link)))
                        .isGreaterThan(trulyBest.score(link) - 2 * TOLERANCE);
            }
        }
    }

    @Test
    void dependsOnTheSeedButNotOnThreadsOrEarlierCalls() {
        Graph used = grid(46).graph(false, false);
        IntStream.range(0, 5).forEach(source -> score(used, source, 42, 2));

        double fresh = score(grid(46).graph(false, false), 3, 42, 1);

        assertThat(score(used, 3, 42, 2)).isEqualTo(fresh);
        assertThat(score(used, 3, 43, 2)).isNotEqualTo(fresh);
    }

    @Test
    void refusesAnAccuracyOrADecayThatIsOutOfReach() {
        try (Job job = Jobs.of(1)) {
            Scorer fine = scorer(grid(46).graph(false, false), Map.of("tolerance", 1e-6, "decay", 0.98), job);
            assertThatThrownBy(() -> fine.kernel(job).score(0, 1))
                    .isInstanceOf(BadInput.class)
                    .hasMessageContaining("`tolerance`");
            assertThatThrownBy(() -> Ranking.best(fine, Candidates.all(fine.graph()), Limits.ofTopN(1), job))
                    .isInstanceOf(BadInput.class)
                    .hasMessageContaining("`tolerance`");
            Scorer slow = scorer(grid(40).graph(true, false), Map.of("decay", 1 - 1e-9), job);
            assertThatThrownBy(() -> slow.kernel(job))
                    .isInstanceOf(BadInput.class)
                    .hasMessageContaining("`decay`");
        }
    }

    static Stream<Arguments> graphsWithoutPruning() {
        int nodes = 100_000;
        Random random = new Random(1);
        EdgeList leafless = new EdgeList();
        for (int link = 0; link < 6 * nodes; link++) {
            leafless.add(link % nodes, (int) (nodes * Math.pow(random.nextDouble(), 3)));
        }
        return Stream.of(
                arguments("path", StiffGraphs.path(nodes)),
                arguments("ring", StiffGraphs.ring(nodes)),
                arguments("skewed, with no leaves", leafless));
    }

    /** At this tolerance no machine has the threads for all rows in full, so the forecast is made. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("graphsWithoutPruning")
    void theForecastIsOfHundredsOfSecondsWhereNoBoundPrunes(String name, EdgeList edges) {
        Graph graph = edges.graph(false, false);
        try (Job job = Jobs.of(1)) {
            SeriesScorer scorer = new SeriesScorer(graph, 0.8, 1e-5, 42);
            ScoreBounds bounds = scorer.search(false, job);
            assertThat(bounds.expectedCost(100, Double.NEGATIVE_INFINITY, NodeSet.all(graph), job))
                    .isGreaterThan(1e12);
            assertThat(bounds.expectedCost(Key.UNLIMITED, 0.75, NodeSet.all(graph), job))
                    .isLessThan(1e9);
        }
    }

    @Test
    void aTopNIsForecastToBeCheapWhereFewRowsComeNearTheFloor() {
        Graph star = StiffGraphs.star(100_000).graph(false, false);
        Graph grid = grid(316).graph(false, false);
        try (Job job = Jobs.of(1)) {
            assertThat(Ranking.best(scorer(star, Map.of(), job), Candidates.all(star), Limits.ofTopN(100), job)
                            .score(99))
                    .isEqualTo(0.8);
            assertThat(scorer(grid, Map.of(), job).search(false, job).expectedCost(100, 0, NodeSet.all(grid), job))
                    .isLessThan(4e11);
        }
    }

    @Test
    void isolatedNodesChangeNoScore() {
        for (int side : new int[] {10, 46}) {
            Graph padded = grid(side).add(50_000, 50_000).graph(false, false);
            assertThat(score(padded, 3, 42, 1))
                    .isPositive()
                    .isEqualTo(score(grid(side).graph(false, false), 3, 42, 1));
            assertThat(score(padded, 40_000, 42, 1)).isZero();
        }
    }

    private static double score(Graph graph, int source, long seed, int threads) {
        try (Job job = Jobs.of(threads)) {
            return scorer(graph, Map.of("randomSeed", seed), job).kernel(job).score(source, source + 2);
        }
    }

    private static Scorer scorer(Graph graph, Map<String, Object> keys, Job job) {
        return new SimRank().on(graph, Config.parse(keys, new SimRank().keys()), job);
    }

    private static EdgeList skewed(long seed) {
        Random random = new Random(seed);
        EdgeList edges = new EdgeList();
        for (int node = 0; node < NODES; node++) {
            for (int link = random.nextInt(3); link >= 0; link--) {
                int other = (int) (NODES * Math.pow(random.nextDouble(), 3));
                edges.add(other, node, Math.pow(10, -9 * random.nextDouble()));
            }
        }
        return edges;
    }

    private static EdgeList cliquesOnPath() {
        EdgeList edges = new EdgeList();
        for (int node = 1; node < NODES; node++) {
            int back = node % 100 < 6 ? Math.max(1, node % 100) : 1;
            for (int other = node - back; other < node; other++) {
                edges.add(other, node);
            }
        }
        return edges;
    }
}
