package linkpred.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.run.Job;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;

class SlicedMatrixTest {
    @Test
    void theProductIsThatOfThePlainRowsOnAnyThreads() {
        for (int nodes : new int[] {2, 31, 32, 33, 64, 500, 40_000}) {
            Random random = new Random(nodes);
            EdgeList edges = new EdgeList().add(0, nodes - 1);
            for (int link = 0; link < 5 * nodes; link++) {
                edges.add(
                        random.nextInt(nodes), (int) (nodes * Math.pow(random.nextDouble(), 4)), 1 + random.nextInt(4));
            }
            Graph directed = edges.graph(true, true);
            verify(directed, directed.in(), 1);
            verify(directed, directed.out(), 2);
            Graph plain = edges.graph(false, false);
            verify(plain, plain.out(), 2);
        }
    }

    @Test
    void theProductStaysRightOverCommitsAndTheOlderGraphKeepsItsOwn() {
        for (int seed = 0; seed < 4; seed++) {
            Random random = new Random(seed);
            Graph graph = EdgeList.withHubs(seed < 2 ? 300 : 4500, random).graph(seed % 2 == 0, seed % 3 == 0);
            for (int commit = 0; commit < 60; commit++) {
                Graph before = graph;
                try (Job job = Jobs.of(1)) {
                    do {
                        graph = changed(graph, random, job);
                    } while (random.nextBoolean());
                }
                verify(graph, graph.out(), 2);
                verify(graph, graph.in(), 1);
                verify(before, before.out(), 1);
            }
        }
    }

    private static Graph changed(Graph graph, Random random, Job job) {
        int node = random.nextInt(graph.nodeCount() - 1);
        int kind = random.nextInt(40);
        if (kind == 0) {
            return Patches.withoutNode(graph, node, job);
        }
        if (kind < 15) {
            return Patches.withNewNode(graph, job);
        }
        return kind < 25 && graph.out().degree(node) > 0
                ? Patches.withoutLink(
                        graph, node, graph.out().target(graph.out().begin(node)), job)
                : Patches.withLink(graph, node, graph.nodeCount() - 1, 2, job);
    }

    @Test
    void aCommitCopiesLittleAgainAndAllStillCountsAgainstTheCache() {
        Graph graph = EdgeList.withHubs(40_000, new Random(1)).graph(false, false);
        try (Job first = Jobs.of(1);
                Job second = Jobs.of(1)) {
            SlicedMatrix.of(graph, graph.out(), first);
            Graph after = Patches.withLink(graph, 39_000, 39_001, 1, first);
            SlicedMatrix.of(after, after.out(), second);
            assertThat(second.heldBytes())
                    .isPositive()
                    .isLessThan(graph.derived().bytes() / 10);
            assertThat(after.derived().bytes()).isCloseTo(graph.derived().bytes(), withinPercentage(1));
        }
    }

    private static void verify(Graph graph, Adjacency csr, int threads) {
        double[] values =
                new Random(1).ints(graph.nodeCount(), -9, 9).asDoubleStream().toArray();
        try (Job job = Jobs.of(threads)) {
            SlicedMatrix sliced = SlicedMatrix.of(graph, csr, job);
            ParallelProduct product = new ParallelProduct(sliced, job);
            double[] permuted = sliced.permute(node -> values[node], job);
            double[] sums = new double[sliced.size()];
            double[] quadraticForm = new double[1];
            product.withThreads(() -> {
                for (int round = 0; round < 20; round++) {
                    quadraticForm[0] = product.multiply(permuted, round == 0 ? 0 : 1, sums);
                }
            });
            assertThat(sums)
                    .containsExactly(
                            sliced.permute(node -> 20 * SparseRows.rowTimes(csr, node, values), job), within(1e-6));
            double expected = 0;
            for (int node = 0; node < values.length; node++) {
                expected += values[node] * SparseRows.rowTimes(csr, node, values);
            }
            assertThat(quadraticForm[0]).isEqualTo(expected, within(1e-6));
        }
    }
}
