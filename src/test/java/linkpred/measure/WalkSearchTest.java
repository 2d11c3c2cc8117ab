package linkpred.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.graph.Pairs;
import linkpred.measure.Trial.Link;
import linkpred.measure.hitting.CommuteTime;
import linkpred.measure.hitting.HittingTime;
import linkpred.measure.laplacian.Green;
import linkpred.measure.laplacian.Laplacian;
import linkpred.measure.laplacian.LaplacianSolver;
import linkpred.measure.laplacian.LocalEnergy;
import linkpred.measure.walk.Katz;
import linkpred.measure.walk.RootedPageRank;
import linkpred.rank.Candidates;
import linkpred.rank.Limits;
import linkpred.run.Job;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;

/** The shortcuts of a top-n, which need larger graphs than the dense oracles can take, against the rows of all sources. */
class WalkSearchTest {
    private static final int BEST = 30;

    private static void verify(Measure measure, Graph graph) {
        Trial trial = new Trial(measure, graph, Map.of());
        NodeSet even = NodeSet.of(
                IntStream.range(0, graph.nodeCount() / 2).map(i -> 2 * i).toArray());
        for (NodeSet sources : List.of(NodeSet.all(graph), even)) {
            var candidates = new Candidates(graph, sources, NodeSet.all(graph), 1);
            Set<Long> seen = new HashSet<>();
            List<Double> expected = trial.ranked(candidates, Limits.ofTopK(BEST)).stream()
                    .sorted(Comparator.comparingDouble(Link::score).reversed())
                    .filter(link -> graph.directed()
                            || seen.add(Pairs.pack(
                                    Math.min(link.source(), link.target()), Math.max(link.source(), link.target()))))
                    .limit(BEST)
                    .map(Link::score)
                    .toList();
            assertThat(trial.ranked(candidates, Limits.ofTopN(BEST)))
                    .map(Link::score)
                    .isEqualTo(expected);
        }
    }

    @Test
    void pushesRuleOutOnlyRowsThatCannotCount() {
        for (int seed = 0; seed < 3; seed++) {
            Graph graph = Trial.randomGraph(seed, 700, seed == 2, seed == 1);
            verify(new Katz(), graph);
            verify(new RootedPageRank(), graph);
        }
    }

    @Test
    void theNearPairsOfAGridHoldItsBestTimes() {
        Random random = new Random(1);
        int side = 30;
        EdgeList grid = new EdgeList();
        for (int node = 0; node < side * side; node++) {
            grid.add(node, node % side == 0 ? node : node - 1, 1 + random.nextDouble());
            grid.add(node, node < side ? node : node - side, 1 + random.nextDouble());
        }
        for (Graph graph : List.of(grid.graph(false, false), grid.graph(false, true))) {
            verify(new HittingTime(), graph);
            verify(new CommuteTime(), graph);
        }
    }

    @Test
    void theGreensFunctionIsBoundedCloselyBesideAPartThatHangsOnAWeakLink() {
        Graph graph =
                StiffGraphs.nineOrders(80, 30).add(0, 80, 1e-9).add(80, 81, 1).graph(false, true);
        try (Job job = Jobs.of(1)) {
            Laplacian laplacian = Laplacian.of(graph, false, job);
            Green green = Green.of(graph, job);
            for (int node = 0; node < 80; node++) {
                int position = laplacian.position(node);
                double first = green.atLeast(position);
                green.tighten(position, new LocalEnergy(graph.out(), job));
                double tightened = green.atLeast(position);
                green.learn(position, new LaplacianSolver(graph, laplacian, job), energy -> false);
                assertThat(tightened).isBetween(first, green.atLeast(position));
                assertThat(first).isGreaterThan(0.99 * green.atLeast(position));
            }
        }
    }
}
