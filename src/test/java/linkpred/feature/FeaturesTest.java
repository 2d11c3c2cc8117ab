package linkpred.feature;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.History;
import linkpred.graph.Nodes;
import linkpred.graph.Pairs;
import linkpred.graph.Relationships;
import linkpred.graph.Role;
import linkpred.learn.Worlds;
import linkpred.measure.Measure;
import linkpred.oracle.Multigraph;
import linkpred.oracle.Multigraph.Edge;
import linkpred.oracle.RandomGraphs;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.testing.Jobs;
import linkpred.testing.Notation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FeaturesTest {
    private static final int SIZE = 36;

    private final Job job = Jobs.of(2);

    /** How to read a multigraph. With evidence, VIEWED links are not of the kind to predict. */
    private record Reading(boolean directed, boolean weighted, boolean timed, boolean evidence) {
        List<Role> roles() {
            return List.of(new Role("KNOWS", true, true, false), new Role("VIEWED", true, !evidence, false));
        }

        int type(Edge edge) {
            return edge.type().equals("VIEWED") ? 1 : 0;
        }

        /** Two more nodes than the graph has, which no edge reaches. */
        History of(List<Edge> edges, int size, Job job) {
            var all = new Relationships(roles(), weighted, timed);
            for (Edge edge : edges) {
                if (edge.from() != edge.to()) {
                    double weight = edge.properties().getOrDefault("weight", 1).doubleValue();
                    double time = edge.properties()
                            .getOrDefault("time", Relationships.UNDATED)
                            .doubleValue();
                    all.add(edge.from(), edge.to(), type(edge), weight, time, job);
                }
            }
            Nodes nodes = new Nodes(LongStream.range(0, size + 2L).toArray());
            return new History(Graph.of(nodes, all, directed, job), all, false);
        }
    }

    private FeatureExtractor describer(History history, List<String> names, NodeProperty... properties) {
        return FeatureExtractor.chosen(
                names, new FeatureInput(history, List.of(properties), null, null), Worlds.MEASURES, job);
    }

    private Map<String, Double> features(FeatureExtractor describer, int source, int target) {
        Pairs pair = new Pairs(1);
        pair.add(source, target);
        double[] values = describer.table(pair, job);
        Map<String, Double> named = new HashMap<>();
        IntStream.range(0, values.length)
                .forEach(i -> named.put(describer.names().get(i), values[i]));
        return named;
    }

    private static Pairs allPairs() {
        Pairs pairs = new Pairs(SIZE * SIZE);
        for (int pair = 0; pair < SIZE * SIZE; pair++) {
            if (pair / SIZE != pair % SIZE) {
                pairs.add(pair / SIZE, pair % SIZE);
            }
        }
        return pairs;
    }

    private static void assertClose(Map<String, Double> actual, Map<String, Double> expected) {
        expected.forEach((name, value) -> {
            if (!value.equals(actual.get(name))) {
                assertThat(actual.get(name)).as(name).isCloseTo(value, within(1e-9 * (1e-3 + Math.abs(value))));
            }
        });
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void theQuickMeasuresEqualTheirOwnKernels(boolean directed, boolean weighted) {
        History history = new Reading(directed, weighted, false, false)
                .of(RandomGraphs.of(3, SIZE).relationships(), SIZE, job);
        Pairs pairs = allPairs();

        List<Measure> quick = Features.quickMeasures(Worlds.MEASURES);
        assertThat(quick).extracting(Measure::name).contains("cosine", "preferentialAttachment", "l3");
        for (Measure measure : quick) {
            String name = measure.name();
            double[] features = describer(history, List.of(name)).table(pairs, job);
            double[] scores = measure.on(history.graph(), Config.EMPTY, job).scores(pairs, job);
            for (int pair = 0; pair < pairs.size(); pair++) {
                if (!history.graph().out().contains(pairs.source(pair), pairs.target(pair))) {
                    assertClose(Map.of(name, features[pair]), Map.of(name, scores[pair]));
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "false, false, false, false, ''",
        "false, true, true, false, ''",
        "true, true, false, true, ''",
        "false, false, false, true, ''",
        "false, true, false, true, katz"
    })
    void aKnownPairLooksAsIfItsLinkWereAbsent(
            boolean directed, boolean weighted, boolean timed, boolean evidence, String name) {
        Reading reading = new Reading(directed, weighted, timed, evidence);
        List<String> names = name.isEmpty() ? List.of() : List.of(name);
        List<Edge> edges = RandomGraphs.of(5, SIZE).relationships();
        FeatureExtractor whole = describer(reading.of(edges, SIZE, job), names);

        for (Edge known :
                edges.stream().filter(edge -> edge.from() != edge.to()).toList()) {
            Predicate<Edge> isPart =
                    edge -> reading.roles().get(reading.type(edge)).predicted()
                            && ((edge.from() == known.from() && edge.to() == known.to())
                                    || (!directed && edge.from() == known.to() && edge.to() == known.from()));
            // The link moves to the two spare nodes, so that the clock has as many links to count.
            List<Edge> moved = edges.stream()
                    .map(edge -> isPart.test(edge) ? new Edge(SIZE, SIZE + 1, edge.type(), edge.properties()) : edge)
                    .toList();

            assertClose(
                    features(whole, known.from(), known.to()),
                    features(describer(reading.of(moved, SIZE, job), names), known.from(), known.to()));
        }
    }

    @Test
    void withoutDirectionTheOrderOfAPairDoesNotMatter() {
        FeatureExtractor describer = describer(
                new Reading(false, true, true, true).of(RandomGraphs.of(7, SIZE).relationships(), SIZE, job),
                List.of());

        for (int one = 0; one < SIZE; one++) {
            for (int other = 0; other < one; other++) {
                assertClose(features(describer, one, other), features(describer, other, one));
            }
        }
    }

    @Test
    void theOrderOfTheRelationshipsChangesNoBit() {
        Reading reading = new Reading(true, true, true, true);
        List<Edge> edges = new ArrayList<>(RandomGraphs.of(9, SIZE).relationships());
        double[] before = describer(reading.of(edges, SIZE, job), List.of()).table(allPairs(), job);

        Collections.shuffle(edges, new Random(1));

        assertThat(describer(reading.of(edges, SIZE, job), List.of()).table(allPairs(), job))
                .containsExactly(before);
    }

    @Test
    void hopsAreTheShortestPathsOfUnlinkedPairs() {
        History history = new Reading(false, false, false, false)
                .of(Worlds.structureless(SIZE, SIZE, 2).relationships(), SIZE, job);
        Pairs pairs = allPairs();

        double[] hops = describer(history, List.of("hops")).table(pairs, job);

        double[] scores = Worlds.MEASURES
                .named("shortestPath")
                .on(history.graph(), Config.EMPTY, job)
                .scores(pairs, job);
        assertThat(hops).contains(2, 3, 6, Double.POSITIVE_INFINITY);
        for (int pair = 0; pair < hops.length; pair++) {
            assertThat(scores[pair]).isIn(-1.0, -hops[pair]);
        }
    }

    /** The first power of the walk's matrix that reaches the target has only shortest paths. */
    @Test
    void pathFlowIsTheChanceThatAWalkTakesAShortestPath() {
        History history = new Reading(false, false, false, false)
                .of(Worlds.structureless(SIZE, SIZE + 8, 2).relationships(), SIZE, job);
        Adjacency links = history.graph().out();
        FeatureExtractor describer = describer(history, List.of("pathFlow"));

        for (int source = 0; source < SIZE; source++) {
            int from = source;
            double[] flow = IntStream.range(0, SIZE)
                    .mapToDouble(node -> links.weightBetween(from, node))
                    .toArray();
            double[] first = flow.clone();
            for (int hops = 2; hops < SIZE; hops++) {
                double[] before = flow.clone();
                Arrays.setAll(
                        flow,
                        node -> IntStream.range(links.begin(node), links.end(node))
                                .map(links::target)
                                .mapToDouble(last -> before[last] / links.degree(last))
                                .sum());
                Arrays.setAll(first, node -> first[node] > 0 ? first[node] : flow[node]);
            }
            for (int target = 0; target < source; target++) {
                if (!links.contains(source, target)) {
                    assertClose(features(describer, source, target), Map.of("pathFlow", Math.log(first[target])));
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    a-x x-y y-z z-b a-p p-q q-z          | pathFlow               | -1.791759469228055
                    a-x x-y y-b a-b y-c                  | walk3                  | 0.16666666666666666
                    a-x a-y x-y a-z b-z                  | clustering.greater     | 0.3333333333333333
                    a-x a-b b-y y-z                      | component.greater      | 3
                    a-x a-y x-b b-p x-p y-p              | density3               | 0.5
                    a-b/VIEWED a-b/VIEWED a-x            | link:VIEWED            | 2
                    a-x/VIEWED x-b x-y                   | resourceAllocation:VIEWED | 0.16666666666666666
                    b>a a>x                              | reverseLink            | 1
                    a>x b>x y>x                          | sharedSuccessors       | 0.3333333333333333
                    a>x y>x y>b                          | l3.alike               | 0.5
                    a-x@1 a-y@2 x-y@3 b-y@4              | age.least              | 0.125
                    """)
    void smallCasesComeOutAsByHand(String graph, String name, double expected) {
        Multigraph parsed = Notation.parse(graph);
        History history = new Reading(graph.contains(">"), false, graph.contains("@"), true)
                .of(parsed.relationships(), parsed.size(), job);

        assertClose(
                features(describer(history, List.of(name)), parsed.indexOf("a"), parsed.indexOf("b")),
                Map.of(name, expected));
    }

    @Test
    void aPropertyIsComparedInEachWayThatFitsItsValues() {
        History history = new Reading(false, false, false, false).of(List.of(), 1, job);
        FeatureExtractor describer = describer(
                history,
                List.of(),
                property("age", 30L, "42.5", null),
                property("tags", List.of("x", "y"), List.of("y", "z"), "y"),
                property("place", List.of(3.0, 0.5), List.of(0.0, 4.5), List.of(1.5)));

        assertClose(
                features(describer, 0, 1),
                Map.of(
                        "difference(age)",
                        12.5,
                        "same(tags)",
                        1 / 3.0,
                        "rarity(tags)",
                        1 / 3.0,
                        "distance(place)",
                        5.0,
                        "cosine(place)",
                        0.5 / Math.hypot(3, 0.5)));
        assertThat(features(describer, 0, 2))
                .containsEntry("difference(age)", Double.NaN)
                .containsEntry("cosine(place)", Double.NaN)
                .containsEntry("same(tags)", 0.5)
                .doesNotContainKeys("same(place)", "cosine(tags)");
    }

    private NodeProperty property(String name, Object... values) {
        return new NodeProperty(name, values.length, Arrays.asList(values)::get, job);
    }

    @Test
    void aShortlistReachesPastTwoHopsAndToNodesOfTheSameCategory() {
        int size = 5000;
        List<Edge> path = IntStream.range(1, size)
                .mapToObj(node -> new Edge(node - 1, node, "KNOWS", Map.of()))
                .toList();
        History history = new Reading(false, false, false, false).of(path, size, job);
        var team = new NodeProperty("team", size + 2, node -> "t" + node % 2000, job);

        var listed = describer(history, List.of(), team).reader(job).pick(1000, 30, node -> Math.abs(node - 1000) > 1);

        assertThat(listed.toIntArray())
                .contains(1002, 997, 1004, 1006, 3000)
                .doesNotContain(1000, 1001)
                .doesNotHaveDuplicates();
    }
}
