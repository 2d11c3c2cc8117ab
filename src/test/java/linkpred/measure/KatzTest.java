package linkpred.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.measure.walk.Katz;
import linkpred.rank.Candidates;
import linkpred.rank.Limits;
import linkpred.run.BadInput;
import linkpred.testing.EdgeList;
import org.junit.jupiter.api.Test;

class KatzTest {
    private static Trial katz(Graph graph, Map<String, Object> keys) {
        return new Trial(new Katz(), graph, keys);
    }

    @Test
    void matchesTheOracleOnRandomGraphs() {
        for (int seed = 0; seed < 12; seed++) {
            Graph graph = Trial.randomGraph(seed, 40, seed % 4 > 1, seed >= 6);
            katz(graph, Map.of()).verify();
            katz(graph, Map.of("beta", 0.03, "tolerance", seed % 2 == 0 ? 1e-3 : 1e-9))
                    .verify();
            katz(graph, Map.of("beta", seed % 2 == 0 ? 0.7 : 0.01, "maxLength", 1 + seed % 5))
                    .verify();
        }
    }

    @Test
    void holdsItsAccuracyOnStiffGraphs() {
        StiffGraphs.undirected()
                .forEach(graph -> katz(graph, Map.of("beta", 0.07)).verify());
        katz(StiffGraphs.path(60).graph(false, false), Map.of("beta", 0.495)).verify();
    }

    @Test
    void conjugateGradientsMatchTheOracle() {
        for (int seed = 0; seed < 4; seed++) {
            katz(Trial.randomGraph(seed, 100, seed == 3, seed > 0), Map.of()).verify();
        }
    }

    @Test
    void threadsThatShareOneRowChangeNothing() {
        Graph graph = Trial.randomGraph(1, 30_000, false, false);

        var oneSource = new Candidates(graph, NodeSet.of(5), NodeSet.all(graph), 1);
        // A limit that is never reached sums the same series term by term, on one thread.
        assertThat(katz(graph, Map.of()).ranked(oneSource, Limits.ofTopK(500)))
                .hasSize(500)
                .isEqualTo(katz(graph, Map.of("maxLength", 1000)).ranked(oneSource, Limits.ofTopK(500)));
    }

    @Test
    void tinyScoresKeepTheirDigits() {
        Graph path = StiffGraphs.path(20).graph(false, false);
        assertThat(katz(path, Map.of("beta", 0.001, "maxLength", 19)).score(0, 19))
                .isEqualTo(1e-57, within(1e-70));
    }

    @Test
    void theDefaultBetaHalvesOnlyAboveAnEigenvalueOf100() {
        assertThat(katz(StiffGraphs.star(10_000).graph(false, false), Map.of("maxLength", 1))
                        .score(0, 1))
                .isEqualTo(0.005);
        assertThat(katz(StiffGraphs.star(10_001).graph(true, false), Map.of("maxLength", 1))
                        .score(0, 1))
                .isEqualTo(0.0025);
    }

    @Test
    void aBetaThatDivergesIsRefusedWithItsLimit() {
        assertThatThrownBy(() -> katz(StiffGraphs.path(3).graph(false, false), Map.of("beta", 1.0))
                        .score(0, 2))
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll("`beta` is 1.0", "at most 0.7,", "`maxLength`");
    }

    @Test
    void withDirectionOnlyCyclesLimitBeta() {
        assertThat(katz(StiffGraphs.path(4).graph(true, false), Map.of("beta", 3.0))
                        .score(0, 3))
                .isEqualTo(27);
        Graph ringWithTail = new EdgeList()
                .add(0, 1, 4)
                .add(1, 2, 1)
                .add(2, 0, 2)
                .add(2, 3, 50)
                .graph(true, true);
        katz(ringWithTail, Map.of("beta", 0.49)).verify();
        assertThatThrownBy(() -> katz(ringWithTail, Map.of("beta", 0.5)).score(0, 3))
                .hasMessageContaining("at most 0.49");
    }

    @Test
    void scoresBeyondTheLargestNumberAreRefused() {
        Graph chain = StiffGraphs.path(400).graph(true, false);
        assertThatThrownBy(() -> katz(chain, Map.of("beta", 10.0)).score(0, 399))
                .isInstanceOf(BadInput.class);
        assertThatThrownBy(() ->
                        katz(chain, Map.of("beta", 10.0, "maxLength", 399)).score(0, 399))
                .isInstanceOf(BadInput.class);
    }

    @Test
    void aHugeMaxLengthEndsWhenTheSeriesHasConverged() {
        Graph grid = StiffGraphs.grid(6).graph(false, false);
        assertThat(katz(grid, Map.of("maxLength", 2_000_000_000)).score(0, 35))
                .isEqualTo(katz(grid, Map.of()).score(0, 35));
    }
}
