package linkpred.measure.walk;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import linkpred.graph.Graph;
import linkpred.linalg.SparseRows;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;

class PushTest {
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

    /** With so few digits, many scores are decided at each step, and a bound that is too low decides some wrongly. */
    @Test
    void aScoreThatIsDecidedAtAnyStepHasItsTrueDigits() {
        Precision precision = Precision.of(Config.parse(Map.of("tolerance", 0.01), List.of(Precision.TOLERANCE)));
        for (int seed = 0; seed < 12; seed++) {
            Graph graph = cliques(new Random(seed)).graph(seed % 4 > 1, seed % 2 == 1);
            try (Job job = Jobs.of(1)) {
                double lambda = SpectralRadius.undirected(graph, bracket -> bracket.isWithin(1e-3), job)
                        .high();
                double beta = List.of(0.1, 0.4, 0.7).get(seed / 4) / lambda;
                double[] shares = new double[NODES];
                Arrays.fill(shares, beta);
                double[] truth = termByTerm(graph, beta, 0);
                Push push = new Push(new KatzOperator(graph, beta, shares, lambda, root -> lambda), job);
                push.start(0);
                int decidedByLooking = 0;
                while (push.largestError() > 0) {
                    push.refine();
                    for (int node = 1; node < NODES; node++) {
                        if (push.decidesAll(IntList.of(node), precision)) {
                            assertThat(push.decided(node, precision)).isEqualTo(precision.round(truth[node]));
                            decidedByLooking += precision.decides(push.estimate(node), push.error(node)) ? 0 : 1;
                        }
                    }
                }
                assertThat(decidedByLooking).as("seed %d", seed).isPositive();
            }
        }
    }
}
