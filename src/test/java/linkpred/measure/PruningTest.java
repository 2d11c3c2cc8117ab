package linkpred.measure;

import static linkpred.testing.RankedLink.BEST_FIRST;
import static linkpred.testing.RankedLink.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.graph.TypeConstraints;
import linkpred.measure.path.L3;
import linkpred.measure.path.RP3Beta;
import linkpred.measure.path.ShortestPath;
import linkpred.measure.twohop.AdamicAdar;
import linkpred.measure.twohop.CommonNeighbors;
import linkpred.measure.twohop.Cosine;
import linkpred.measure.twohop.Jaccard;
import linkpred.measure.twohop.OverlapCoefficient;
import linkpred.measure.twohop.PreferentialAttachment;
import linkpred.measure.twohop.ResourceAllocation;
import linkpred.measure.walk.Katz;
import linkpred.rank.Candidates;
import linkpred.rank.Limits;
import linkpred.rank.Ranking;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Kernel;
import linkpred.score.Scorer;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;
import linkpred.testing.RankedLink;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Where rows are long enough to be seeded and their hubs skipped, ranked answers equal, to the last bit, those from scoring
 * every pair by itself. The contract holds those scores to the dense oracles.
 */
class PruningTest {

    @TestFactory
    Stream<DynamicTest> ranksAsPairsDo() {
        return Stream.of(
                        new CommonNeighbors(),
                        new AdamicAdar(),
                        new ResourceAllocation(),
                        new Jaccard(),
                        new Cosine(),
                        new OverlapCoefficient(),
                        new ShortestPath())
                .flatMap(measure -> IntStream.range(0, Integer.getInteger("contract.seeds", 6))
                        .mapToObj(seed -> dynamicTest(measure.name() + " " + seed, () -> verify(measure, seed))));
    }

    /** Few labels fit, in both directions or in one, so that most targets of a row are not wanted. */
    @TestFactory
    Stream<DynamicTest> ranksAsPairsDoWhereFewNodesFit() {
        return Stream.of(
                        new AdamicAdar(),
                        new Jaccard(),
                        new ShortestPath(),
                        new PreferentialAttachment(),
                        new RP3Beta())
                .flatMap(measure -> IntStream.range(0, 2)
                        .mapToObj(seed -> dynamicTest(measure.name() + " " + seed, () -> {
                            Graph graph =
                                    EdgeList.withHubs(520, new Random(seed)).graph(seed == 1, seed == 1);
                            boolean[][] allowed = {{false, true, false}, {seed == 0, false, false}, {false, false, true}
                            };
                            var constraints =
                                    new TypeConstraints(node -> node % 40 == 7 ? 1 : node % 50 == 3 ? 2 : 0, allowed);
                            verify(
                                    measure,
                                    new Candidates(graph, NodeSet.all(graph), NodeSet.all(graph), 1, constraints));
                        })));
    }

    /** Rows are then those of the targets. */
    @TestFactory
    Stream<DynamicTest> ranksAsPairsDoForFewTargets() {
        return Stream.of(
                        new AdamicAdar(),
                        new Jaccard(),
                        new ShortestPath(),
                        new PreferentialAttachment(),
                        new L3(),
                        new RP3Beta(),
                        new Katz())
                .flatMap(measure -> IntStream.range(0, 3)
                        .mapToObj(seed -> dynamicTest(measure.name() + " " + seed, () -> {
                            Graph graph =
                                    EdgeList.withHubs(150, new Random(seed)).graph(false, seed == 1);
                            NodeSet targets = seed == 0 ? NodeSet.of(70) : NodeSet.of(90, 0, 33, 149);
                            verify(measure, new Candidates(graph, NodeSet.all(graph), targets, 1));
                        })));
    }

    /** Three hubs, whose neighbours have few other links, so that rows come from champion lists. */
    @TestFactory
    Stream<DynamicTest> ranksAsPairsDoBesideHubs() {
        return Stream.of(new AdamicAdar(), new Jaccard(), new Cosine(), new OverlapCoefficient(), new ShortestPath())
                .flatMap(measure -> IntStream.range(0, 3)
                        .mapToObj(seed -> dynamicTest(measure.name() + " " + seed, () -> {
                            Random random = new Random(seed);
                            EdgeList edges = new EdgeList();
                            for (int node = 3; node < 900; node++) {
                                for (int hub = 0; hub < 3; hub++) {
                                    if (random.nextInt(10) < 9 - hub) {
                                        edges.add(node, hub, 1 + random.nextInt(2))
                                                .add(hub, node, 1);
                                    }
                                }
                                edges.add(node, random.nextBoolean() ? node : 3 + random.nextInt(897));
                            }
                            Graph graph = edges.graph(seed == 1, seed == 2);
                            var constraints = seed == 1
                                    ? new TypeConstraints(
                                            node -> node % 5 == 0 ? 1 : 0,
                                            new boolean[][] {{false, true}, {true, true}})
                                    : TypeConstraints.NONE;
                            NodeSet sources = NodeSet.of(IntStream.range(0, 150).toArray());
                            verify(measure, new Candidates(graph, sources, NodeSet.all(graph), 1, constraints));
                        })));
    }

    @Test
    void aCallThatIsRefusedHalfwayLeavesNothingInTheSharedVectors() {
        Graph graph = EdgeList.withHubs(1100, new Random(1)).graph(false, false);
        Candidates one = new Candidates(graph, NodeSet.of(5), NodeSet.all(graph), 1);
        try (Job job = Jobs.of(1)) {
            Scorer scorer = new AdamicAdar().on(graph, Config.EMPTY, job);
            List<RankedLink> expected = row(5, scorer, one, job).subList(0, 10);
            int refusals = 0;
            for (long bytes = 1000; bytes < 100_000; bytes += 1000) {
                try (Job small = Jobs.of(1, bytes)) {
                    assertThat(ranked(scorer, one, Limits.ofTopK(10), small)).isEqualTo(expected);
                } catch (BadInput refused) {
                    refusals++;
                }
            }
            assertThat(refusals).isBetween(1, 90);
        }
    }

    private static void verify(Measure measure, int seed) {
        // From some 500 sources on, a sample of them foretells the floor.
        Graph graph =
                EdgeList.withHubs(seed % 3 == 0 ? 520 : 400, new Random(seed)).graph(seed % 2 == 1, seed / 2 % 2 == 1);
        NodeSet targets = seed / 4 % 2 == 0
                ? NodeSet.all(graph)
                : NodeSet.of(IntStream.range(0, graph.nodeCount())
                        .filter(node -> node % 3 == 0)
                        .toArray());
        verify(measure, new Candidates(graph, NodeSet.all(graph), targets, 1));
    }

    private static void verify(Measure measure, Candidates candidates) {
        Graph graph = candidates.graph();
        try (Job job = Jobs.of(2)) {
            Scorer scorer = measure.on(graph, Config.EMPTY, job);
            List<List<RankedLink>> rows = IntStream.range(
                            0, candidates.sources().size())
                    .mapToObj(source -> row(source, scorer, candidates, job))
                    .toList();
            for (int k : new int[] {1, 2, 40}) {
                assertThat(ranked(scorer, candidates, Limits.ofTopK(k), job))
                        .isEqualTo(rows.stream()
                                .flatMap(row -> row.stream().limit(k))
                                .toList());
            }
            Set<Integer> seen = new HashSet<>();
            List<RankedLink> all = rows.stream()
                    .flatMap(List::stream)
                    .sorted(BEST_FIRST)
                    .filter(link -> graph.directed()
                            || seen.add(Math.min(link.source(), link.target()) * graph.nodeCount()
                                    + Math.max(link.source(), link.target())))
                    .toList();
            for (int n : new int[] {1, 30, 10_000}) {
                assertThat(ranked(scorer, candidates, Limits.ofTopN(n), job))
                        .isEqualTo(all.stream().limit(n).toList());
            }
        }
    }

    private static List<RankedLink> row(int source, Scorer scorer, Candidates candidates, Job job) {
        Kernel kernel = scorer.kernel(job);
        return IntStream.range(0, scorer.graph().nodeCount())
                .filter(target -> candidates.allows(source, target))
                .mapToObj(target -> new RankedLink(
                        source,
                        target,
                        kernel.score(source, target),
                        scorer.breaksTies() ? scorer.graph().commonNeighbours(source, target) : 0))
                .filter(link -> link.score() > scorer.noEvidence())
                .sorted(BEST_FIRST)
                .toList();
    }

    private static List<RankedLink> ranked(Scorer scorer, Candidates candidates, Limits limits, Job job) {
        List<RankedLink> links = new ArrayList<>();
        Ranking.of(scorer, candidates, limits, job).forEachRemaining(part -> links.addAll(read(part)));
        return links;
    }
}
