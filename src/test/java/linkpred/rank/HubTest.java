package linkpred.rank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import linkpred.graph.Graph;
import linkpred.procedure.MeasureCalls;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Settings;
import linkpred.score.Scorer;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;
import linkpred.testing.RankedLink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The best three for every neighbour of a large hub. To walk the hub's list for each of them would take hours. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HubTest {
    /** The limit on work grows with the processors. On two this is 600,000. */
    private static final int LEAVES = 2 * (int) (300_000 * Math.sqrt(Settings.THREADS / 2.0));

    private final Graph star = star(_ -> 1).graph(false, false);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "commonNeighbors",
                "jaccard",
                "adamicAdar",
                "resourceAllocation",
                "cosine",
                "overlap",
                "preferentialAttachment",
                "shortestPath"
            })
    void ranksTheLeavesOfAStar(String measure) {
        assertThat(lastTargets(measure, star)).containsExactly(2, 3, 4);
    }

    @Test
    void ranksLeavesThatAlsoHaveACountryAndAFriend() {
        EdgeList edges = star(_ -> 1);
        for (int leaf = 2; leaf < LEAVES + 2; leaf++) {
            edges.add(leaf, leaf % 2 == 0 ? 1 : leaf - 1);
        }
        // The last leaf shares only the hub with the other leaves, and the odd ones have the fewest links.
        assertThat(lastTargets("jaccard", edges.graph(false, false))).containsExactly(3, 5, 7);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"l3", "rp3beta", "katz", "rootedPageRank", "propFlow", "hittingTime", "commuteTime", "simRank"})
    void refusesTheOtherMeasuresBeforeAnyRow(String measure) {
        assertRefused(measure, star);
    }

    @Test
    void refusesLeavesThatAllDiffer() {
        assertRefused("jaccard", star(leaf -> leaf).graph(false, true));
    }

    private static EdgeList star(IntToDoubleFunction weight) {
        EdgeList star = new EdgeList();
        for (int leaf = 2; leaf < LEAVES + 2; leaf++) {
            star.add(0, leaf, weight.applyAsDouble(leaf));
        }
        return star;
    }

    private static List<Integer> lastTargets(String measure, Graph graph) {
        try (Job job = Jobs.of(2)) {
            List<RankedLink> links = new ArrayList<>();
            Ranking.of(scorer(measure, graph, job), Candidates.all(graph), Limits.ofTopK(3), job)
                    .forEachRemaining(part -> links.addAll(RankedLink.read(part)));
            assertThat(links.size()).isGreaterThanOrEqualTo(3 * LEAVES);
            return links.stream()
                    .filter(link -> link.source() == LEAVES + 1)
                    .map(RankedLink::target)
                    .toList();
        } finally {
            graph.derived().clear();
        }
    }

    private static void assertRefused(String measure, Graph graph) {
        try (Job job = Jobs.of(2)) {
            assertThatThrownBy(
                            () -> Ranking.of(scorer(measure, graph, job), Candidates.all(graph), Limits.ofTopK(3), job))
                    .isInstanceOf(BadInput.class)
                    .hasMessageContaining("`sources`");
        } finally {
            graph.derived().clear();
        }
    }

    private static Scorer scorer(String measure, Graph graph, Job job) {
        return MeasureCalls.CATALOG.named(measure).on(graph, Config.EMPTY, job);
    }
}
