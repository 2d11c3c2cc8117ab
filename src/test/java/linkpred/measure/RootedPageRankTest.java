package linkpred.measure;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import linkpred.graph.Graph;
import linkpred.measure.walk.RootedPageRank;
import linkpred.run.BadInput;
import linkpred.testing.EdgeList;
import org.junit.jupiter.api.Test;

class RootedPageRankTest {
    private static Trial pageRank(Graph graph, Map<String, Object> keys) {
        return new Trial(new RootedPageRank(), graph, keys);
    }

    @Test
    void matchesTheOracleOnRandomGraphs() {
        for (int seed = 0; seed < 12; seed++) {
            Graph graph = Trial.randomGraph(seed, 40, seed % 4 > 1, seed >= 6);
            pageRank(graph, Map.of()).verify();
            pageRank(graph, Map.of("dampingFactor", seed % 2 == 0 ? 0.1 : 0.97, "tolerance", 1e-4))
                    .verify();
        }
    }

    @Test
    void conjugateGradientsMatchTheOracle() {
        for (int seed = 0; seed < 3; seed++) {
            pageRank(Trial.randomGraph(seed, 80, seed == 2, seed > 0), Map.of()).verify();
        }
    }

    @Test
    void holdsItsAccuracyOnStiffGraphs() {
        StiffGraphs.undirected().forEach(graph -> pageRank(graph, Map.of()).verify());
        pageRank(StiffGraphs.nineOrders(50, 2).graph(true, true), Map.of()).verify();
        pageRank(StiffGraphs.path(60).graph(true, false), Map.of("dampingFactor", 0.01))
                .verify();
    }

    @Test
    void richardsonIterationsHoldTheirAccuracyWithDirection() {
        EdgeList withTail = StiffGraphs.nineOrders(50, 12);
        for (int node = 49; node < 75; node++) {
            withTail.add(node, node + 1, 1e-9).add(node, 0, 1);
        }
        for (double damping : new double[] {0.85, 0.99}) {
            Map<String, Object> keys = Map.of("dampingFactor", damping);
            pageRank(withTail.graph(true, damping < 0.9), keys).verify();
            pageRank(StiffGraphs.barbell(30, 5, 1).graph(true, false), keys).verify();
        }
    }

    @Test
    void aWalkThatWouldNeverRestartIsRefused() {
        Graph graph = StiffGraphs.grid(30).graph(true, false);
        assertThatThrownBy(() ->
                        pageRank(graph, Map.of("dampingFactor", 1 - 1e-13)).score(1, 0))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("Lower `dampingFactor`");
    }
}
