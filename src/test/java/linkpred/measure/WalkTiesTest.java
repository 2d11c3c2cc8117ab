package linkpred.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.graph.Pairs;
import linkpred.graph.TypeConstraints;
import linkpred.measure.Trial.Link;
import linkpred.measure.hitting.CommuteTime;
import linkpred.measure.hitting.HittingTime;
import linkpred.measure.walk.Katz;
import linkpred.measure.walk.RootedPageRank;
import linkpred.rank.Candidates;
import linkpred.rank.Limits;
import linkpred.run.Job;
import linkpred.score.Scorer;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;

/** Graphs on which a great many pairs tie for the best score. */
class WalkTiesTest {
    private static List<Trial> trials(Graph graph) {
        return List.of(
                new Trial(new Katz(), graph, Map.of()),
                new Trial(new Katz(), graph, Map.of("maxLength", 4)),
                new Trial(new RootedPageRank(), graph, Map.of()),
                new Trial(new HittingTime(), graph, Map.of()),
                new Trial(new HittingTime(), graph, Map.of("maxLength", 10)),
                new Trial(new CommuteTime(), graph, Map.of()),
                new Trial(new CommuteTime(), graph, Map.of("maxLength", 10)));
    }

    @Test
    void theLeavesOfAStarHaveExactBoundsWhichEndTheSearch() {
        for (Trial trial : trials(StiffGraphs.star(20_000).graph(false, false))) {
            double score = trial.score(7, 19_999);
            assertThat(trial.ranked(Limits.ofTopN(3)))
                    .containsExactly(new Link(1, 2, score), new Link(1, 3, score), new Link(2, 3, score));
            try (Job job = Jobs.of(1)) {
                Scorer scorer = trial.scorer(job);
                assertThat(scorer.search(scorer.symmetric(), job).bound(500)).isEqualTo(score);
            }
        }
    }

    /** A product that many users bought and nothing else, where only pairs of a user and a product are wanted. */
    @Test
    void underTypeConstraintsTheLeavesOfAHubKeepTheirPlace() {
        Random random = new Random(1);
        EdgeList shop = new EdgeList();
        for (int user = 0; user < 1200; user++) {
            shop.add(2 * user, 1);
            for (int bought = 0; user < 40 && bought < 3; bought++) {
                shop.add(2 * user, 3 + 2 * random.nextInt(20));
            }
        }
        Graph graph = shop.graph(false, false);
        var userWithProduct = new TypeConstraints(node -> node % 2, new boolean[][] {{false, true}, {true, false}});
        var candidates = new Candidates(graph, NodeSet.all(graph), NodeSet.all(graph), 1, userWithProduct);
        for (Trial trial : trials(graph)) {
            Set<Long> seen = new HashSet<>();
            List<Double> expected = trial.ranked(candidates, Limits.ofTopK(1200)).stream()
                    .sorted(Comparator.comparingDouble(Link::score).reversed())
                    .filter(link -> seen.add(
                            Pairs.pack(Math.min(link.source(), link.target()), Math.max(link.source(), link.target()))))
                    .map(Link::score)
                    .toList();
            for (int count : new int[] {100, 2000}) {
                assertThat(trial.ranked(candidates, Limits.ofTopN(count)))
                        .map(Link::score)
                        .isEqualTo(expected.subList(0, count));
            }
        }
    }

    @Test
    void manyEqualComponentsScoreAsOneDoes() {
        EdgeList paths = new EdgeList();
        Stream.iterate(0, first -> first + 3)
                .limit(5000)
                .forEach(first -> paths.add(first, first + 1).add(first + 1, first + 2));
        List<Trial> alone = trials(StiffGraphs.path(3).graph(false, false));
        List<Trial> together = trials(paths.graph(false, false));
        for (int i = 0; i < alone.size(); i++) {
            double score = alone.get(i).score(0, 2);
            assertThat(together.get(i).ranked(Limits.ofTopN(2)))
                    .containsExactly(new Link(0, 2, score), new Link(3, 5, score));
        }
    }
}
