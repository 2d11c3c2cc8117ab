package linkpred.measure.laplacian;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import linkpred.graph.Graph;
import linkpred.run.Job;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;

class MixingTest {
    private static Mixing mixing(Graph graph) {
        try (Job job = Jobs.of(2)) {
            return Mixing.of(graph, job);
        }
    }

    private static Graph ring(int nodes) {
        EdgeList ring = new EdgeList();
        for (int node = 0; node < nodes; node++) {
            ring.add(node, (node + 1) % nodes);
        }
        return ring.graph(false, false);
    }

    /** Its eigenvalues are twice the sums of any of the weights, over the sum of all. */
    private static Graph hypercube(int dimensions, double lastWeight) {
        EdgeList cube = new EdgeList();
        for (int node = 0; node < 1 << dimensions; node++) {
            for (int bit = 0; bit < dimensions; bit++) {
                if ((node >> bit & 1) == 0) {
                    cube.add(node, node | 1 << bit, bit == dimensions - 1 ? lastWeight : 1);
                }
            }
        }
        return cube.graph(false, true);
    }

    @Test
    void theBoundIsCloseBelowAKnownGap() {
        for (int nodes = 4; nodes < 100; nodes += 7) {
            double gap = 1 - Math.cos(2 * Math.PI / nodes);
            assertThat(mixing(ring(nodes)).gap()).as("ring of %d", nodes).isBetween(gap / 2.01, gap * (1 + 1e-9));
        }
        for (double weight = 1; weight > 0.02; weight /= 1.7) {
            double gap = 2 * weight / (11 + weight);
            assertThat(mixing(hypercube(12, weight)).gap()).isBetween(gap / 2.01, gap * (1 + 1e-9));
        }
    }

    @Test
    void noSlowPartIsOverlookedHoweverSmall() {
        assertThat(mixing(ring(1000)).isQuickAround(0)).isFalse();
        assertThat(mixing(hypercube(10, 1e-9)).isQuickAround(0)).isFalse();
        for (double weight : new double[] {1e-3, 1e-9, 1e-30, 1e-80}) {
            for (double pocket : new double[] {1e-9, 1, 1e9, 1e80}) {
                EdgeList edges = EdgeList.withHubs(2000, new Random(1));
                edges.add(2000, 2001, pocket).add(2000, 7, Math.min(1, pocket) * weight);
                assertThat(mixing(edges.graph(false, true)).isQuickAround(0)).isFalse();
            }
        }
    }

    @Test
    void onlyAComponentWithMostOfTheNodesIsQuick() {
        Mixing mixing = mixing(new EdgeList().add(0, 1).add(1, 2).add(3, 4).graph(false, false));
        assertThat(mixing.isQuickAround(2)).isTrue();
        assertThat(mixing.isQuickAround(3)).isFalse();
        assertThat(mixing.volume()).isEqualTo(4);
        assertThat(mixing(new EdgeList().add(0, 1).add(2, 3).graph(false, false))
                        .isQuickAround(0))
                .isFalse();
    }

    /** The exact factor is the oracle. */
    @Test
    void atEveryStepAResistanceLiesWithinItsError() {
        for (int seed = 0; seed < 8; seed++) {
            Random random = new Random(seed);
            EdgeList edges = new EdgeList();
            for (int node = 1; node < 400; node++) {
                for (int link = random.nextInt(4) == 0 ? 3 : 1; link > 0; link--) {
                    edges.add(node, random.nextInt(node), 1 + random.nextInt(5));
                }
            }
            Graph graph = edges.graph(false, seed % 2 == 0);
            try (Job job = Jobs.of(1)) {
                Laplacian laplacian = Laplacian.of(graph, job);
                assertThat(laplacian.isExact()).isTrue();
                LaplacianSolver circuit = new LaplacianSolver(graph, laplacian, job);
                Resistances resistances = new Resistances(graph, mixing(graph), job);
                for (int node = 1; node < 400; node += 13) {
                    double truth = circuit.resistance(
                            laplacian.position(node), laplacian.position(node / 2), (energy, error) -> true);
                    List<Double> errors = new ArrayList<>();
                    double found = resistances.between(node, node / 2, (energy, error) -> {
                        assertThat(truth).isBetween(energy * (1 - 1e-13), (energy + error) * (1 + 1e-13));
                        errors.add(error);
                        return error < 1e-15 * energy;
                    });
                    assertThat(found / truth).isBetween(1 - 1e-13, 1 + 1e-13);
                    assertThat(errors).hasSizeLessThan(150);
                }
            }
        }
    }
}
