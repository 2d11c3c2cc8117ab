package linkpred.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import linkpred.explain.Network.Cost;
import linkpred.graph.Graph;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class YenShortestPathsTest {
    private static final int NODES = 9;
    private static final int WANTED = 6;

    @ParameterizedTest
    @EnumSource(Cost.class)
    void findsTheCheapestOfAllSimplePaths(Cost cost) {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            EdgeList edges = new EdgeList().add(NODES - 1, NODES - 1);
            for (int link = 6 + random.nextInt(20); link > 0; link--) {
                edges.add(random.nextInt(NODES), random.nextInt(NODES), 1 + random.nextInt(4));
            }
            Graph graph = edges.graph(seed % 2 == 0, seed % 3 > 0);
            boolean direct = seed % 5 > 0;
            List<Double> all = new ArrayList<>();
            extend(graph, cost, new ArrayList<>(List.of(0)), 0, direct, all);
            all.sort(null);

            List<Route> routes =
                    new YenShortestPaths(Network.along(graph, cost), 0, 1, direct, Jobs.of(1)).find(WANTED);

            assertThat(routes).hasSize(Math.min(WANTED, all.size())).doesNotHaveDuplicates();
            for (int i = 0; i < routes.size(); i++) {
                assertThat(routes.get(i).cost()).isCloseTo(all.get(i), within(1e-9));
                assertThat(routes.get(i).nodes().toIntArray())
                        .startsWith(0)
                        .endsWith(1)
                        .doesNotHaveDuplicates();
            }
        }
    }

    private static void extend(
            Graph graph, Cost cost, List<Integer> path, double sum, boolean direct, List<Double> all) {
        int last = path.get(path.size() - 1);
        if (last == 1) {
            if (direct || path.size() > 2) {
                all.add(sum);
            }
            return;
        }
        for (int next = 0; next < NODES; next++) {
            double weight = graph.out().weightBetween(last, next);
            if (weight > 0 && !path.contains(next)) {
                double surprise = -Math.log(weight / graph.out().strength(last));
                double step = cost == Cost.DISTANCE ? 1 / weight : cost == Cost.WALK ? surprise : 1000 + surprise;
                path.add(next);
                extend(graph, cost, path, sum + step, direct, all);
                path.removeLast();
            }
        }
    }

    @Test
    void goesBothWaysRoundALongRing() {
        int size = 50_000;
        EdgeList ring = new EdgeList();
        IntStream.range(0, size).forEach(node -> ring.add(node, (node + 1) % size));
        var search =
                new YenShortestPaths(Network.along(ring.graph(false, false), Cost.WALK), 0, 20_000, true, Jobs.of(1));
        assertThat(search.find(WANTED)).extracting(Route::steps).containsExactly(20_000, 30_000);
    }
}
