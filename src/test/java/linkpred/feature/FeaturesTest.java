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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import linkpred.evaluate.Mirrors;
import linkpred.feature.cache.LiveIndex;
import linkpred.graph.Adjacency;
import linkpred.graph.History;
import linkpred.graph.Pairs;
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

    private FeatureExtractor extractor(History history, List<String> names, NodeProperty... properties) {
        return FeatureExtractor.chosen(
                names, new FeatureInput(history, List.of(properties), null, null), Worlds.MEASURES, job);
    }

    private Map<String, Double> features(FeatureExtractor extractor, int source, int target) {
        Pairs pair = new Pairs(1);
        pair.add(source, target);
        double[] values = extractor.table(pair, job);
        Map<String, Double> named = new HashMap<>();
        IntStream.range(0, values.length)
                .forEach(i -> named.put(extractor.names().get(i), values[i]));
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
            double[] features = extractor(history, List.of(name)).table(pairs, job);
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
        FeatureExtractor whole = extractor(reading.of(edges, SIZE, job), names);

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
                    features(extractor(reading.of(moved, SIZE, job), names), known.from(), known.to()));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "false, false, false, false, 40",
        "false, true, true, true, 90",
        "true, false, true, false, 50",
        "true, true, true, true, 90"
    })
    void everyFeatureEqualsItsOracle(boolean directed, boolean weighted, boolean timed, boolean evidence, int links) {
        Reading reading = new Reading(directed, weighted, timed, evidence);
        Random random = new Random(links);
        List<Edge> edges = new ArrayList<>();
        while (edges.size() < links) {
            Edge edge = random.nextInt(4) == 0 && !edges.isEmpty() ? edges.get(random.nextInt(edges.size())) : null;
            edges.add(new Edge(
                    edge == null ? random.nextInt(SIZE) : edge.to(),
                    edge == null ? random.nextInt(SIZE) : edge.from(),
                    random.nextInt(3) == 0 ? "VIEWED" : "KNOWS",
                    random.nextInt(9) == 0
                            ? Map.of()
                            : Map.of("weight", random.nextInt(5) / 2.0, "time", random.nextInt(60))));
        }
        FeatureExtractor extractor = extractor(reading.of(edges, SIZE, job), List.of());
        for (int pair = 0; pair < 150; pair++) {
            int source = pair < 40 ? edges.get(pair).from() : random.nextInt(SIZE);
            int target = pair < 40 ? edges.get(pair).to() : random.nextInt(SIZE);
            if (source != target) {
                FeatureOracle oracle = new FeatureOracle(reading, edges, source, target);
                Map<String, Double> actual = features(extractor, source, target);
                actual.keySet().removeAll(Worlds.MEASURES.names());
                assertClose(actual, actual.keySet().stream().collect(Collectors.toMap(name -> name, oracle::of)));
            }
        }
    }

    /**
     * Five links, so the ages of their times 1 to 5 are 0.9, 0.7, 0.5, 0.3 and 0.1. The second relationship of a–x, at 6,
     * has the age 0, and that of b–y, at 4, has 0.3. With c(age…) = ln(1 + Σ e^(−age / span)), the links' contacts are
     * c(0.9, 0), c(0.7, 0.3), c(0.5), c(0.3) and c(0.1) for a–x, b–y, x–y, b–x and a–z. The lesser end is b.
     */
    @Test
    void theTimeFeaturesComeOutAsByHand() {
        Multigraph graph = Notation.parse("a-x@1 b-y@2 x-y@3 b-x@4 a-z@5 a-x@6 b-y@4");
        History history = new Reading(false, false, true, false).of(graph.relationships(), graph.size(), job);
        double ax = Math.log(2 + Math.exp(-4.5));
        double by = Math.log(1 + Math.exp(-3.5) + Math.exp(-1.5));
        double xy = Math.log(1 + Math.exp(-2.5));
        double bx = Math.log(1 + Math.exp(-1.5));
        double az = Math.log(1 + Math.exp(-0.5));
        double axMedium = Math.log(2 + Math.exp(-18));
        double byMedium = Math.log(1 + Math.exp(-14) + Math.exp(-6));
        double bxMedium = Math.log(1 + Math.exp(-6));
        double azMedium = Math.log(1 + Math.exp(-2));
        double xMedium = axMedium + bxMedium + Math.log(1 + Math.exp(-10));
        double newMedium = Math.exp(-18) + Math.exp(-2);
        double newLong = Math.exp(-4.5) + Math.exp(-0.5);
        Map<String, Double> expected = new HashMap<>();
        expected.put("newLinks.greater", newMedium);
        expected.put("newLinks.lesser", Math.exp(-14) + Math.exp(-6));
        expected.put("pace.instant.greater", (Math.exp(-50) + 0.06) / (Math.exp(-10) + 0.3));
        expected.put("pace.short.greater", (Math.exp(-10) + 0.06) / (newMedium + 0.3));
        expected.put("pace.medium.greater", (newMedium + 0.075) / (newLong + 0.3));
        expected.put("pace.long.greater", (newLong + 0.06) / 2.3);
        expected.put("contactsPerLink.greater", (axMedium + azMedium + 0.3) / (newMedium + 0.3));
        expected.put("steadiness.long.greater", (Math.exp(-4.55) + Math.exp(-0.55) + 0.3) / (newLong + 0.3));
        expected.put("steadiness.medium.greater", (Math.exp(-18.02) + Math.exp(-2.02) + 0.3) / (newMedium + 0.3));
        expected.put("insiders.greater", 0.3 / (newLong + 0.6));
        expected.put("insiders.lesser", (Math.exp(-1.5) + 0.3) / (Math.exp(-3.5) + Math.exp(-1.5) + 0.6));
        expected.put("freshness.greater", 1001.0);
        expected.put("freshness.lesser", 1.001 / 0.301);
        expected.put("age.greater", 0.9);
        expected.put("age.least", 0.7);
        expected.put("repeats.greater", (Math.log(3) + Math.log(2)) / 2);
        expected.put("neighborActivity.greater", (xMedium + azMedium) / 2);
        expected.put("activity.least", byMedium + bxMedium);
        expected.put("resourceAllocation.medium", axMedium * bxMedium / (1 + xMedium));
        expected.put("resourceAllocation.long", ax * bx / (1 + ax + bx + xy));
        expected.put("resourceAllocation.repeats", Math.log(3) * Math.log(2) / (1 + Math.log(12)));
        expected.put("cosine.long", ax * bx / Math.hypot(ax, az) / Math.hypot(bx, by));
        expected.put("l3.long", ax * xy * by / Math.sqrt((1 + ax + bx + xy) * (1 + xy + by)));
        expected.put("commonFreshness", 1.001 / 0.301);
        expected.put("commonNovelty", 0.05 / 0.35 / 3);
        expected.put("commonAge", 0.3);

        Map<String, Double> actual = features(extractor(history, List.of()), graph.indexOf("a"), graph.indexOf("b"));

        // Contacts are rounded to 2^−28.
        expected.forEach((name, value) -> assertThat(actual.get(name)).as(name).isCloseTo(value, within(2e-8)));
    }

    @Test
    void aComponentIsCountedOnlyWhileItIsSmall() {
        int most = SmallComponents.MOST_NODES;
        List<Edge> paths = IntStream.range(1, 3 * most + 2)
                .filter(node -> node != most)
                .mapToObj(node -> new Edge(node - 1, node, "KNOWS", Map.of()))
                .toList();
        FeatureExtractor extractor = extractor(
                new Reading(true, false, false, false).of(paths, 3 * most + 2, job), List.of("component", "hops"));
        double large = Double.POSITIVE_INFINITY;

        assertThat(features(extractor, 0, most))
                .isEqualTo(Map.of("component.source", (double) most, "component.target", large, "hops", large));
        assertThat(features(extractor, most, 3 * most))
                .isEqualTo(Map.of("component.source", large, "component.target", large, "hops", 2.0 * most));
        assertThat(features(extractor, most + 9, most + 10))
                .isEqualTo(Map.of("component.source", 10.0, "component.target", large, "hops", large));
    }

    @Test
    void aShortlistPassesOverPopularNodesThatAreNotWanted() {
        int cities = 1000;
        List<Edge> edges = new ArrayList<>();
        for (int person = cities; person < 4 * cities; person++) {
            edges.add(new Edge(person, person % cities, "VIEWED", Map.of()));
        }
        edges.add(new Edge(2000, 3500, "KNOWS", Map.of()));
        History history = new Reading(false, false, false, true).of(edges, 4 * cities, job);

        var listed = extractor(history, List.of()).reader(job).pick(4 * cities, 30, node -> node >= cities);

        assertThat(listed.toIntArray()).startsWith(2000, 3500).hasSize(8);
    }

    @Test
    void aFamilyFitsOnceForAllItsFeatures() {
        List<Integer> fits = new ArrayList<>();
        Fitted.Fitter links = (input, _) -> {
            fits.add(input.history().graph().linkCount());
            return Map.of("links", new float[] {fits.getLast()});
        };
        Feature feature = new Feature(
                "links", context -> _ -> context.input.fitted().arrays().get("links")[0]);
        List<Feature> family = List.of(feature.fittedBy(links), feature.fittedBy(links));
        Multigraph graph = Notation.parse("a-b b-c c-d");
        History history = new Reading(false, false, false, false).of(graph.relationships(), graph.size(), job);
        FeatureInput input = new FeatureInput(history, List.of(), null, null);

        FeatureExtractor extractor = new FeatureExtractor(family, input.with(Fitted.of(family, input, job)), job);

        assertThat(features(extractor, 0, 2)).containsEntry("links", 3.0);
        assertThat(fits).containsExactly(3);
    }

    @ParameterizedTest
    @CsvSource({"false, EITHER", "true, SAME", "true, REVERSED", "true, EITHER"})
    void mirrorsAreDatedNodeByNodeAsTheyAreForAWholeHistory(boolean directed, Mirrors.Orientation orientation) {
        Random random = new Random(4);
        List<Edge> edges = new ArrayList<>();
        for (int link = 0; link < 400; link++) {
            boolean mirror = random.nextBoolean();
            edges.add(new Edge(
                    random.nextInt(SIZE / 2),
                    random.nextInt(SIZE / 2),
                    mirror ? "VIEWED" : "KNOWS",
                    mirror == (random.nextInt(10) > 0) ? Map.of() : Map.of("time", link, "weight", link % 5)));
        }
        History history = new Reading(directed, true, true, true).of(edges, SIZE, job);
        Mirrors mirrors = new Mirrors(List.of(new Mirrors.Mirror("VIEWED", orientation)));
        FeatureInput input = new FeatureInput(history, List.of(), null, null).with(mirrors);

        assertThat(FeatureExtractor.chosen(List.of(), input, Worlds.MEASURES, job)
                        .table(allPairs(), job))
                .containsExactly(
                        extractor(mirrors.dated(history, job), List.of()).table(allPairs(), job))
                .isNotEqualTo(extractor(history, List.of()).table(allPairs(), job));
    }

    @Test
    void withoutDirectionTheOrderOfAPairDoesNotMatter() {
        FeatureExtractor extractor = extractor(
                new Reading(false, true, true, true).of(RandomGraphs.of(7, SIZE).relationships(), SIZE, job),
                List.of());

        for (int one = 0; one < SIZE; one++) {
            for (int other = 0; other < one; other++) {
                assertClose(features(extractor, one, other), features(extractor, other, one));
            }
        }
    }

    @Test
    void theOrderOfTheRelationshipsChangesNoBit() {
        Reading reading = new Reading(true, true, true, true);
        List<Edge> edges = new ArrayList<>(RandomGraphs.of(9, SIZE).relationships());
        double[] before = extractor(reading.of(edges, SIZE, job), List.of()).table(allPairs(), job);

        Collections.shuffle(edges, new Random(1));

        assertThat(extractor(reading.of(edges, SIZE, job), List.of()).table(allPairs(), job))
                .containsExactly(before);
    }

    @Test
    void hopsAreTheShortestPathsOfUnlinkedPairs() {
        History history = new Reading(false, false, false, false)
                .of(Worlds.structureless(SIZE, SIZE, 2).relationships(), SIZE, job);
        Pairs pairs = allPairs();

        double[] hops = extractor(history, List.of("hops")).table(pairs, job);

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
        FeatureExtractor extractor = extractor(history, List.of("pathFlow"));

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
                    assertClose(features(extractor, source, target), Map.of("pathFlow", Math.log(first[target])));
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
                    b>a@1 a-x@2 a-b@3 x-y@4 y-z@5        | linkFreshness          | 1.1426940639269407
            a-x@1 a-y@2 x-y@3 b-y@4              | age.least              | 0.125
                    """)
    void smallCasesComeOutAsByHand(String graph, String name, double expected) {
        Multigraph parsed = Notation.parse(graph);
        History history = new Reading(graph.contains(">"), false, graph.contains("@"), true)
                .of(parsed.relationships(), parsed.size(), job);

        assertClose(
                features(extractor(history, List.of(name)), parsed.indexOf("a"), parsed.indexOf("b")),
                Map.of(name, expected));
    }

    @Test
    void aPropertyIsComparedInEachWayThatFitsItsValues() {
        History history = new Reading(false, false, false, false).of(List.of(), 1, job);
        FeatureExtractor extractor = extractor(
                history,
                List.of(),
                property("age", 30L, "42.5", null),
                property("tags", List.of("x", "y"), List.of("y", "z"), "y"),
                property("place", List.of(3.0, 0.5), List.of(0.0, 4.5), List.of(1.5)));

        assertClose(
                features(extractor, 0, 1),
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
        assertThat(features(extractor, 0, 2))
                .containsEntry("difference(age)", Double.NaN)
                .containsEntry("cosine(place)", Double.NaN)
                .containsEntry("same(tags)", 0.5)
                .doesNotContainKeys("same(place)", "cosine(tags)");
    }

    @Test
    void aPairReadsThePropertiesOfItsOwnEndsOnly() {
        History history = new Reading(false, false, false, false).of(List.of(), 19_000, job);
        List<Integer> read = new ArrayList<>();
        var embedding =
                new NodeProperty("e", 19_002, node -> read.add(node) ? Collections.nCopies(64, node / 8.0) : null, job);

        assertThat(features(extractor(history, List.of("distance(e)"), embedding), 9, 12))
                .isEqualTo(Map.of("distance(e)", 3.0));
        assertThat(read).containsExactlyInAnyOrder(9, 12);
    }

    @Test
    void theDistanceOfOlderModelsStaysInDegrees() {
        History history = new Reading(false, false, false, false).of(List.of(), 0, job);
        var places = new NodeProperty(
                "at",
                2,
                node -> PropertyValue.ofPlace(new double[] {3.0 * node, 4.0 * node}),
                () -> new LiveIndex(2),
                job);

        assertThat(features(extractor(history, List.of("coordinateDistance(at)"), places), 0, 1))
                .containsValue(5.0);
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

        var listed = extractor(history, List.of(), team).reader(job).pick(1000, 30, node -> Math.abs(node - 1000) > 1);

        assertThat(listed.toIntArray())
                .contains(1002, 997, 1004, 1006, 3000)
                .doesNotContain(1000, 1001)
                .doesNotHaveDuplicates();
    }
}
