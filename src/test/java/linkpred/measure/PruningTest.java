package linkpred.measure;

import static linkpred.testing.RankedLink.BEST_FIRST;
import static linkpred.testing.RankedLink.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.measure.path.ShortestPath;
import linkpred.measure.twohop.AdamicAdar;
import linkpred.measure.twohop.CommonNeighbors;
import linkpred.measure.twohop.Cosine;
import linkpred.measure.twohop.Jaccard;
import linkpred.measure.twohop.OverlapCoefficient;
import linkpred.measure.twohop.ResourceAllocation;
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
        Candidates candidates = new Candidates(graph, NodeSet.all(graph), targets, 1);
        try (Job job = Jobs.of(2)) {
            Scorer scorer = measure.on(graph, Config.EMPTY, job);
            List<List<RankedLink>> rows = IntStream.range(0, graph.nodeCount())
                    .mapToObj(source -> row(source, scorer, candidates, job))
                    .toList();
            for (int k : new int[] {1, 2, 40}) {
                assertThat(ranked(scorer, candidates, Limits.ofTopK(k), job))
                        .isEqualTo(rows.stream()
                                .flatMap(row -> row.stream().limit(k))
                                .toList());
            }
            List<RankedLink> all = rows.stream()
                    .flatMap(List::stream)
                    .filter(link ->
                            link.source() < link.target() || !candidates.allowsSwapped(link.source(), link.target()))
                    .sorted(BEST_FIRST)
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
