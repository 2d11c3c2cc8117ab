package linkpred.contract;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import linkpred.oracle.DenseGraph;
import linkpred.oracle.Multigraph;
import linkpred.oracle.Oracle;

/**
 * What every measure promises. The scores of all pairs equal the oracle's, within the measure's accuracy. From those very
 * numbers, brute force then gives the answer to every other shape of question, which must match to the last digit and tie.
 */
public final class Contract {
    private static final int FUNCTION_CALLS = 16;
    private static final int[] CONCURRENCIES = {1, 2, 64};

    private final Oracle oracle;
    private final Multigraph source;
    private final Map<String, Object> keys;
    private final DenseGraph graph;
    private final long seed;
    private final Random random;
    private final double[][] scores;
    private final List<List<Integer>> allPairs = new ArrayList<>();

    /** @param keys those of the graph, and the measure's own */
    public Contract(Oracle oracle, Multigraph source, Map<String, Object> keys, long seed) {
        this.oracle = oracle;
        this.source = source;
        this.keys = keys;
        graph = DenseGraph.read(source, keys);
        this.seed = seed;
        random = new Random(seed);
        scores = new double[graph.size()][graph.size()];
        for (int u = 0; u < graph.size(); u++) {
            for (int v = 0; v < graph.size(); v++) {
                allPairs.add(List.of(u, v));
            }
        }
        Collections.shuffle(allPairs, random);
    }

    public void verify(Subject subject) {
        try {
            verifyAllShapes(subject);
        } catch (AssertionError e) {
            throw new AssertionError(oracle.name() + " with " + keys + ", seed " + seed + ": " + e.getMessage(), e);
        }
    }

    private void verifyAllShapes(Subject subject) {
        // Asked before anything is cached, these read only their surroundings, where the measure allows it.
        List<List<Integer>> sample = allPairs.subList(0, FUNCTION_CALLS);
        List<Double> coldScores = subject.function(sample);
        Map<String, Object> fewSources = Map.of("sources", nodes(3), "topK", 4, "minDegree", 1 + random.nextInt(2));
        List<Prediction> coldRows = subject.ranked(fewSources);

        List<Double> all = subject.pairs(allPairs);
        verifyAgainstOracle(all);
        assertThat(coldScores).as("cold function on %s", sample).isEqualTo(all.subList(0, FUNCTION_CALLS));

        var bruteForce = new BruteForce(
                oracle.breaksTies(),
                source,
                graph,
                subject.ids(),
                scores,
                oracle.lowest().applyAsDouble(graph, keys),
                subject.readsLabels() ? new FitOracle(source, keys, oracle.name()) : null);
        verifyAnswer(fewSources, coldRows, bruteForce);
        for (Map<String, Object> question : questions(bruteForce)) {
            Map<String, Object> threaded = new HashMap<>(question);
            threaded.put("concurrency", CONCURRENCIES[random.nextInt(CONCURRENCIES.length)]);
            verifyAnswer(threaded, subject.ranked(threaded), bruteForce);
        }
        assertThat(subject.ranked(fewSources)).as("warm %s", fewSources).isEqualTo(coldRows);
        assertThat(subject.function(sample)).as("warm function on %s", sample).isEqualTo(coldScores);
    }

    private void verifyAgainstOracle(List<Double> found) {
        assertThat(found).hasSameSizeAs(allPairs);
        double[][] truth = oracle.scores(graph, keys);
        double lowest = oracle.lowest().applyAsDouble(graph, keys);
        for (int i = 0; i < found.size(); i++) {
            int u = allPairs.get(i).get(0);
            int v = allPairs.get(i).get(1);
            Double score = found.get(i);
            boolean hasScore = u != v && graph.present()[u] && graph.present()[v];
            if (hasScore ? score == null || !isClose(score, truth[u][v], lowest) : score != null) {
                fail("The score of (%d, %d) is %s, and should be %s", u, v, score, hasScore ? truth[u][v] : null);
            }
            scores[u][v] = hasScore ? score : lowest;
        }
    }

    /** No accuracy excuses evidence where there is none. */
    private boolean isClose(double score, double truth, double lowest) {
        return score == truth
                || (truth != lowest
                        && Math.abs(score - truth) <= oracle.accuracy().slack(truth));
    }

    private List<Map<String, Object>> questions(BruteForce bruteForce) {
        List<Prediction> all = bruteForce.answer(Map.of("topN", Integer.MAX_VALUE));
        double high = all.isEmpty() ? 1 : all.get(all.size() / 30).score();
        double middling = all.isEmpty() ? 1 : all.get(all.size() / 3).score();
        int many = graph.size() * 2 / 3;
        return List.of(
                Map.of(),
                Map.of("topN", 1),
                Map.of("topN", 2 + random.nextInt(12)),
                Map.of("topN", graph.size() * graph.size(), "minDegree", 0),
                Map.of("topN", 6, "minDegree", 3),
                Map.of("topK", 1 + random.nextInt(3)),
                Map.of("topK", graph.size()),
                Map.of("topK", 2, "topN", 9),
                Map.of("threshold", high),
                Map.of("threshold", middling, "topK", 5),
                Map.of("sources", "Person"),
                Map.of("sources", "Person", "targets", "Shop", "topN", 8),
                Map.of("sources", "Person", "targets", "Person", "topN", 8),
                Map.of("sources", nodes(many), "targets", nodes(many), "threshold", middling),
                Map.of("sources", nodes(4), "topN", 5),
                Map.of("sources", nodes(1), "minDegree", 3),
                Map.of("sources", nodes(2), "targets", "Shop"),
                Map.of("targets", nodes(2), "topK", 1),
                Map.of("targets", nodes(2), "topN", 7),
                Map.of("exclude", nodes(many), "topN", 9),
                Map.of("sources", nodes(3), "exclude", nodes(many), "topK", 2));
    }

    private List<Integer> nodes(int count) {
        return random.ints(0, graph.size()).distinct().limit(count).boxed().toList();
    }

    private static void verifyAnswer(Map<String, Object> question, List<Prediction> rows, BruteForce bruteForce) {
        List<Prediction> expected = bruteForce.answer(question);
        if (BruteForce.isBySource(question)) {
            Map<Integer, List<Prediction>> bySource = expected.stream().collect(groupingBy(Prediction::node1));
            assertThat(rows).as("%s", question).hasSameSizeAs(expected);
            expected = rows.stream()
                    .map(Prediction::node1)
                    .distinct()
                    .flatMap(node -> bySource.getOrDefault(node, List.of()).stream())
                    .toList();
        }
        int same = sharedPrefix(rows, expected);
        assertThat(rows.stream().skip(same).limit(3))
                .as("%s, from row %d on", question, same)
                .containsExactlyElementsOf(expected.stream().skip(same).limit(3).toList());
    }

    private static int sharedPrefix(List<Prediction> some, List<Prediction> others) {
        return (int) IntStream.range(0, Math.min(some.size(), others.size()))
                .takeWhile(i -> some.get(i).equals(others.get(i)))
                .count();
    }
}
