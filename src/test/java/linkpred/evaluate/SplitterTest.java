package linkpred.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import linkpred.graph.Graph;
import linkpred.graph.History;
import linkpred.graph.NodeSet;
import linkpred.graph.Nodes;
import linkpred.graph.Relationships;
import linkpred.graph.Role;
import linkpred.graph.TypeConstraints;
import linkpred.oracle.Multigraph.Edge;
import linkpred.oracle.RandomGraphs;
import linkpred.rank.Candidates;
import linkpred.run.Job;
import linkpred.testing.Jobs;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitterTest {
    private static final int NODES = 24;
    private static final List<Role> ROLES = List.of(
            new Role("KNOWS", true, true, false),
            new Role("VIEWED", true, false, false),
            new Role("BLOCKED", false, false, true),
            new Role("PREDICTED", false, false, false));

    private final Job job = Jobs.of(2);

    private History history(List<Edge> edges, boolean directed) {
        Relationships all = new Relationships(ROLES, true, true);
        for (Edge edge : edges) {
            if (edge.from() != edge.to()) {
                double weight = edge.properties().get("weight").doubleValue();
                double time = edge.properties()
                        .getOrDefault("time", Relationships.UNDATED)
                        .doubleValue();
                all.add(edge.from(), edge.to(), RandomGraphs.TYPES.indexOf(edge.type()), weight, time, job);
            }
        }
        return new History(Graph.of(new Nodes(LongStream.range(0, NODES).toArray()), all, directed, job), all, false);
    }

    private Splitter everyPair(History history) {
        Graph graph = history.graph();
        return new Splitter(history, new Candidates(graph, NodeSet.all(graph), NodeSet.all(graph), 0), job);
    }

    private static List<List<Integer>> positives(Split split) {
        return IntStream.range(0, split.positives().size())
                .mapToObj(pair -> List.of(
                        split.positives().source(pair), split.positives().target(pair)))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theTenthsHideEachLinkOnceWithAllItsRelationshipsAndNoOthers(boolean directed) {
        for (int seed = 0; seed < 20; seed++) {
            List<Edge> edges = RandomGraphs.of(seed, NODES).relationships().stream()
                    .filter(edge -> edge.from() != edge.to() && !edge.type().equals("BLOCKED"))
                    .toList();
            Splitter splitter = everyPair(history(edges, directed));
            List<List<Integer>> hidden = new ArrayList<>();
            for (int tenth = 0; tenth < Splitter.TENTHS; tenth++) {
                Split split = splitter.tenth(tenth, seed, job);
                hidden.addAll(positives(split));
                assertThat(split.visible().relationships().size())
                        .isEqualTo(edges.stream()
                                .filter(edge ->
                                        !edge.type().equals("KNOWS") || !split.isPositive(edge.from(), edge.to()))
                                .count());
            }
            assertThat(hidden)
                    .containsExactlyInAnyOrderElementsOf(edges.stream()
                            .filter(edge -> edge.type().equals("KNOWS"))
                            .map(edge -> directed || edge.from() < edge.to()
                                    ? List.of(edge.from(), edge.to())
                                    : List.of(edge.to(), edge.from()))
                            .distinct()
                            .toList());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thePositivesAreTheHiddenLinksThatTheConstraintsAllow(boolean directed) {
        for (int seed = 0; seed < 40; seed++) {
            History history = history(RandomGraphs.of(seed, NODES).relationships(), directed);
            TypeConstraints constraints = RandomConstraints.of(NODES, seed % 2 == 0, new Random(seed));
            NodeSet all = NodeSet.all(history.graph());
            Split free = everyPair(history).holdout(0.5, seed, job);
            Split split = new Splitter(history, new Candidates(history.graph(), all, all, 0, constraints), job)
                    .holdout(0.5, seed, job);
            List<List<Integer>> expected = positives(free).stream()
                    .flatMap(pair -> (directed ? Stream.of(pair) : Stream.of(pair, pair.reversed()))
                            .filter(order -> constraints.allows(order.getFirst(), order.getLast()))
                            .limit(1))
                    .toList();
            assertThat(positives(split)).isEqualTo(expected);
            assertThat(split.unpredictable())
                    .isEqualTo(free.unpredictable() + free.positives().size() - expected.size());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHoldoutFollowsItsSeedAndNotTheOrderOfTheRelationships(boolean directed) {
        List<Edge> edges = new ArrayList<>(RandomGraphs.of(1, NODES).relationships());
        var first = positives(everyPair(history(edges, directed)).holdout(0.3, 7, job));
        Collections.shuffle(edges, new Random(1));
        Splitter shuffled = everyPair(history(edges, directed));
        assertThat(positives(shuffled.holdout(0.3, 7, job))).isNotEmpty().isEqualTo(first);
        assertThat(positives(shuffled.holdout(0.3, 8, job))).isNotEqualTo(first);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theDefaultCutoffIsTheLastOneThatLeavesAPositive(boolean directed) {
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            History history = history(RandomGraphs.of(seed, NODES).relationships(), directed);
            NodeSet sources = NodeSet.of(random.ints(1 + seed % 12, 0, NODES).toArray());
            TypeConstraints constraints =
                    seed % 2 == 0 ? TypeConstraints.NONE : RandomConstraints.of(NODES, seed % 4 == 1, random);
            var question =
                    new Candidates(history.graph(), sources, NodeSet.all(history.graph()), seed % 5, constraints);
            Splitter splitter = new Splitter(history, question, job);
            double until = 3 + random.nextInt(12);
            double[] times = splitter.linkTimes(job);
            double usual = DoubleStream.of(times)
                    .filter(time -> DoubleStream.of(times)
                                            .filter(other -> other <= time)
                                            .count()
                                    * 100
                            >= times.length * 85L)
                    .min()
                    .orElseThrow();

            OptionalDouble expected = DoubleStream.concat(
                            DoubleStream.of(times).distinct(), DoubleStream.of(Relationships.UNDATED))
                    .filter(cut -> cut <= usual
                            && splitter.byTime(cut, until, job).positives().size() > 0)
                    .max();

            assertThat(splitter.defaultCutoff(until, job)).isEqualTo(expected);
        }
    }
}
