package linkpred.linalg;

import static org.assertj.core.api.Assertions.assertThat;

import linkpred.graph.Graph;
import linkpred.linalg.SpectralRadius.Bracket;
import linkpred.run.Job;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;

class SpectralRadiusTest {
    @Test
    void aBracketIsCarriedOverCommitsAndStaysTrue() {
        EdgeList star = new EdgeList().add(200, 200);
        for (int leaf = 1; leaf <= 100; leaf++) {
            star.add(0, leaf);
        }
        try (Job job = Jobs.of(1)) {
            Graph graph = star.graph(false, true);
            assertThat(SpectralRadius.undirected(graph, bracket -> bracket.isWithin(1e-6), job)
                            .high())
                    .isBetween(10 - 1e-9, 10 + 1e-5);
            for (int node = 101; node < 200; node += 2) {
                graph = Patches.withLink(graph, node, node + 1, 1, job);
            }
            Bracket carried = SpectralRadius.undirected(graph, bracket -> true, job);
            assertThat(carried.low()).isBetween(8.999, 9.001);
            assertThat(carried.high()).isBetween(10.999, 11.001);

            graph = Patches.withLink(graph, 101, 102, 500, job);
            assertThat(SpectralRadius.undirected(graph, bracket -> true, job).high())
                    .isGreaterThan(500);
            assertThat(SpectralRadius.undirected(graph, bracket -> bracket.isWithin(1e-6), job)
                            .high())
                    .isBetween(500 - 1e-7, 500.001);
        }
    }
}
