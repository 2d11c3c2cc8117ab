package linkpred.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkpred.graph.Graph;
import linkpred.linalg.laplacian.Laplacian;
import linkpred.measure.hitting.CommuteTime;
import linkpred.measure.hitting.HittingTime;
import linkpred.rank.Limits;
import linkpred.run.BadInput;
import linkpred.run.Job;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;

class PassageTimesTest {
    private static final Map<String, Object> FULL = Map.of("maxLength", Double.POSITIVE_INFINITY);

    private static void verifyBoth(Graph graph, Map<String, Object> keys) {
        new Trial(new HittingTime(), graph, keys).verify();
        new Trial(new CommuteTime(), graph, keys).verify();
    }

    /** Makes a small graph take the path of a large one. */
    private static Graph withApproximateFactor(Graph graph) {
        try (Job job = Jobs.of(1)) {
            graph.derived().clear();
            assertThat(Laplacian.of(graph, false, "", job).isExact()).isFalse();
        }
        return graph;
    }

    @Test
    void fullTimesWithoutDirectionMatchTheOracleByEitherFactor() {
        for (int seed = 0; seed < 6; seed++) {
            Graph graph = Trial.randomGraph(seed, 40, false, seed >= 2);
            verifyBoth(graph, Map.of());
            verifyBoth(withApproximateFactor(graph), seed % 4 == 0 ? Map.of("tolerance", 1e-9) : Map.of());
        }
    }

    @Test
    void stiffGraphsHoldTheirAccuracyByEitherFactor() {
        for (Graph graph : StiffGraphs.undirected()) {
            verifyBoth(graph, Map.of());
            verifyBoth(withApproximateFactor(graph), Map.of());
        }
    }

    @Test
    void truncatedTimesMatchTheOracle() {
        for (int seed = 0; seed < 12; seed++) {
            Graph graph = Trial.randomGraph(seed, 36, seed % 4 > 0, seed >= 6);
            verifyBoth(graph, Map.of("maxLength", List.of(10, 1, 2, 3, 10, 130).get(seed % 6)));
        }
    }

    @Test
    void fullTimesWithDirectionMatchTheOracle() {
        for (int seed = 0; seed < 12; seed++) {
            verifyBoth(Trial.randomGraph(seed, 30, true, seed >= 6), FULL);
        }
        verifyBoth(StiffGraphs.nineOrders(40, 2).graph(true, true), FULL);
    }

    @Test
    void largeChainsAreIteratedToTheSameAccuracy() {
        EdgeList chain =
                StiffGraphs.nineOrders(105, 3).add(105, 0).add(106, 105).add(106, 7);
        verifyBoth(chain.graph(true, false), FULL);
        new Trial(new HittingTime(), chain.graph(true, true), FULL).verify();
    }

    @Test
    void aLongPathHasItsKnownTimes() {
        int last = 30_000;
        Graph path = StiffGraphs.path(last + 1).graph(false, false);
        assertThat(new Trial(new HittingTime(), path, Map.of()).score(0, last)).isEqualTo(-9e8);
        assertThat(new Trial(new HittingTime(), path, Map.of()).score(last, last - 2))
                .isEqualTo(-4);
        assertThat(new Trial(new HittingTime(), path, Map.of()).ranked(Limits.ofTopN(2)))
                .containsExactly(new Trial.Link(0, 2, -4), new Trial.Link(last, last - 2, -4));
        assertThat(new Trial(new CommuteTime(), path, Map.of()).score(100, 107)).isEqualTo(-14.0 * last);
    }

    /** On a path H(u, v) = v² − u² for u below v, and on a ring of n nodes d (n − d) at a distance of d. */
    @Test
    void theBestHundredOfLongPathsAndRingsHaveTheirKnownTimes() {
        int nodes = 100_000;
        List<Double> fromOneEnd = IntStream.range(0, 50)
                .boxed()
                .flatMap(u -> IntStream.range(u + 2, u + 50).mapToObj(v -> (double) u * u - v * v))
                .toList();
        assertThat(new Trial(new HittingTime(), StiffGraphs.path(nodes).graph(false, false), Map.of())
                        .ranked(Limits.ofTopN(100)))
                .map(Trial.Link::score)
                .isEqualTo(fromOneEnd.stream()
                        .flatMap(score -> Stream.of(score, score))
                        .sorted(Comparator.reverseOrder())
                        .limit(100)
                        .toList());
        assertThat(new Trial(new HittingTime(), StiffGraphs.ring(nodes).graph(false, false), Map.of())
                        .ranked(Limits.ofTopN(100)))
                .map(Trial.Link::score)
                .hasSize(100)
                .containsOnly(-2.0 * (nodes - 2));
        assertThat(new Trial(new HittingTime(), StiffGraphs.path(nodes).graph(true, false), FULL)
                        .ranked(Limits.ofTopN(100)))
                .isEqualTo(IntStream.range(0, 100)
                        .mapToObj(u -> new Trial.Link(u, u + 2, -2))
                        .toList());
    }

    @Test
    void aHugeFiniteLimitIsRefusedInFavourOfInfinity() {
        Graph path = StiffGraphs.path(3).graph(false, false);
        assertThatThrownBy(() -> new Trial(new HittingTime(), path, Map.of("maxLength", 2e6)).score(0, 2))
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll("`maxLength` is 2000000", "Infinity");
    }
}
