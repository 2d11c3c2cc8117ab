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
import linkpred.graph.TypeConstraints;
import linkpred.linalg.laplacian.DirichletBound;
import linkpred.linalg.laplacian.GreensFunction;
import linkpred.linalg.laplacian.Laplacian;
import linkpred.linalg.laplacian.LaplacianSolver;
import linkpred.measure.Trial.Link;
import linkpred.measure.hitting.CommuteTime;
import linkpred.measure.hitting.HittingTime;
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

    private static final TypeConstraints EVEN_WITH_ODD =
            new TypeConstraints(node -> node % 2, new boolean[][] {{false, true}, {true, false}});

    private static void verify(Measure measure, Graph graph) {
        verify(new Trial(measure, graph, Map.of()), TypeConstraints.NONE);
    }

    /** Links even nodes to odd ones, with hubs on both sides. */
    private static EdgeList bipartite(int side, Random random) {
        EdgeList edges = new EdgeList();
        for (int link = 0; link < 8 * side; link++) {
            edges.add(
                    2 * (int) (side * Math.pow(random.nextDouble(), 2)),
                    1 + 2 * (int) (side * Math.pow(random.nextDouble(), 3)),
                    1 + random.nextInt(3));
        }
        return edges;
    }

    private static void verify(Trial trial, TypeConstraints constraints) {
        Graph graph = trial.graph();
        NodeSet even = NodeSet.of(
                IntStream.range(0, graph.nodeCount() / 2).map(i -> 2 * i).toArray());
        for (NodeSet sources : List.of(NodeSet.all(graph), even)) {
            var candidates = new Candidates(graph, sources, NodeSet.all(graph), 1, constraints);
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
    void theBestPairsAcrossTwoSidesAreThoseOfTheRows() {
        Graph graph = bipartite(200, new Random(1)).graph(false, false);
        for (Measure measure : List.of(new Katz(), new RootedPageRank(), new HittingTime(), new CommuteTime())) {
            verify(new Trial(measure, graph, Map.of()), EVEN_WITH_ODD);
        }
    }

    @Test
    void twoExactStepsRuleOutOnlyKatzRowsThatCannotCount() {
        List<Map<String, Object>> keys =
                List.of(Map.of(), Map.of("beta", 0.0005), Map.of("maxLength", 3), Map.of("beta", 0.5, "maxLength", 4));
        for (int seed = 0; seed < keys.size(); seed++) {
            verify(
                    new Trial(new Katz(), bipartite(300, new Random(seed)).graph(false, seed % 2 == 1), keys.get(seed)),
                    EVEN_WITH_ODD);
            Trial oneSided = new Trial(
                    new Katz(),
                    EdgeList.withHubs(300, new Random(seed)).graph(seed > 1, seed % 2 == 0),
                    keys.get(seed));
            verify(oneSided, TypeConstraints.NONE);
            verify(oneSided, EVEN_WITH_ODD);
        }
    }

    @Test
    void theBestTimesOfTreesAndLaddersAreThoseOfTheRows() {
        Random random = new Random(1);
        EdgeList tree = new EdgeList();
        EdgeList ladder = new EdgeList();
        for (int node = 1; node < 600; node++) {
            tree.add(node, random.nextInt(node), Math.pow(10, -6 * random.nextDouble()));
            ladder.add(node, node % 2 == 1 ? node - 1 : node).add(node, Math.max(0, node - 2));
        }
        for (Graph graph : List.of(tree.graph(false, false), tree.graph(false, true), ladder.graph(false, false))) {
            verify(new HittingTime(), graph);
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
    void theGreensFunctionIsBoundedCloselyBesideAWeaklyConnectedPart() {
        Graph graph =
                StiffGraphs.nineOrders(80, 30).add(0, 80, 1e-9).add(80, 81, 1).graph(false, true);
        try (Job job = Jobs.of(1)) {
            Laplacian laplacian = Laplacian.of(graph, false, "", job);
            LaplacianSolver solver = new LaplacianSolver(graph, laplacian, ArithmeticException::new, job);
            GreensFunction green = GreensFunction.of(graph, laplacian, _ -> solver, job);
            for (int node = 0; node < 80; node++) {
                int position = laplacian.position(node);
                double first = green.diagonalAtLeast(position);
                green.tighten(position, new DirichletBound(graph.out(), job));
                double tightened = green.diagonalAtLeast(position);
                green.solveDiagonal(position, solver, _ -> false);
                assertThat(tightened).isBetween(first, green.diagonalAtLeast(position));
                assertThat(first).isGreaterThan(0.99 * green.diagonalAtLeast(position));
            }
        }
    }
}
