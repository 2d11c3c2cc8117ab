package linkpred.measure.walk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import linkpred.graph.Graph;
import linkpred.linalg.DiffusionSolver;
import linkpred.linalg.SparseRows;
import linkpred.linalg.SpectralRadius;
import linkpred.run.Job;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;

class KatzOperatorTest {
    private static final int NODES = 1500;

    /** Overlapping cliques, in which errors add up as they do among co-authors. */
    private static EdgeList cliques(Random random) {
        EdgeList edges = new EdgeList().add(0, NODES - 1);
        for (int clique = 0; clique < NODES / 2; clique++) {
            int[] members = random.ints(2 + (int) (20 * Math.pow(random.nextDouble(), 6)), 0, NODES)
                    .toArray();
            for (int u = 0; u < members.length; u++) {
                for (int v = 0; v < u; v++) {
                    edges.add(members[u], members[v], Math.exp(random.nextGaussian()));
                }
            }
        }
        return edges;
    }

    private static double[] termByTerm(Graph graph, double beta, int root) {
        double[] sums = new double[NODES];
        for (int term = 0; term < 150; term++) {
            double[] before = sums.clone();
            Arrays.setAll(sums, node -> (node == root ? 1 : 0) + beta * SparseRows.rowTimes(graph.in(), node, before));
        }
        return sums;
    }

    @Test
    void theErrorBoundHoldsAfterEveryIteration() {
        for (int seed = 0; seed < 12; seed++) {
            Graph graph = cliques(new Random(seed)).graph(seed % 4 > 1, seed % 2 == 1);
            try (Job job = Jobs.of(1)) {
                double lambda = SpectralRadius.undirected(graph, bracket -> bracket.isWithin(1e-3), job)
                        .high();
                double beta = List.of(0.1, 0.4, 0.7).get(seed / 4) / lambda;
                double[] diagonal = new double[NODES];
                Arrays.fill(diagonal, beta);
                double[] truth = termByTerm(graph, beta, 0);
                DiffusionSolver solver =
                        new DiffusionSolver(new KatzOperator(graph, beta, diagonal, lambda, _ -> lambda), job);
                solver.start(0);
                do {
                    solver.refine();
                    for (int node = 1; node < NODES; node++) {
                        assertThat(solver.estimate(node))
                                .isCloseTo(
                                        truth[node],
                                        within(solver.error(node) + 1e-12 * truth[node] + Double.MIN_NORMAL));
                    }
                } while (solver.largestError() > 0);
            }
        }
    }
}
