package linkpred.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.graph.Nodes;
import linkpred.graph.Pairs;
import linkpred.graph.Relationships;
import linkpred.graph.Role;
import linkpred.oracle.DenseGraph;
import linkpred.oracle.Oracle;
import linkpred.rank.Candidates;
import linkpred.rank.Limits;
import linkpred.rank.Links;
import linkpred.rank.Ranking;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Scorer;
import linkpred.testing.Jobs;

/** Holds a measure to its oracle on a plain graph, and every shape of question to the very same numbers. */
record Trial(Measure measure, Graph graph, Map<String, Object> keys) {
    record Link(int source, int target, double score) {
        Link swapped(double[][] scores) {
            return new Link(/* source= */ target, /* target= */ source, scores[target][source]);
        }
    }

    private static final Comparator<Link> BEST_FIRST = Comparator.comparingDouble((Link link) -> -link.score)
            .thenComparingInt(link -> Math.max(link.source, link.target))
            .thenComparingInt(link -> Math.min(link.source, link.target))
            .thenComparingInt(Link::source);

    /** Skewed, in several pieces, with leaves. Every third has links that are evidence only. */
    static Graph randomGraph(int seed, int size, boolean directed, boolean weighted) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        List<Role> roles = List.of(new Role("KNOWS", true, true, false), new Role("VIEWED", true, seed % 3 > 0, false));
        IntBinaryOperator skewed = (from, to) -> from + (int) ((to - from) * Math.pow(random.nextDouble(), 2));
        try (Job job = Jobs.of(1)) {
            var links = new Relationships(roles, weighted, false);
            int core = size * 3 / 4;
            for (int i = size * (1 + random.nextInt(3)); i > 0; i--) {
                boolean island = i % 8 == 0;
                int source = island ? skewed.applyAsInt(core, size) : random.nextInt(core);
                int target = island ? core + random.nextInt(size - core) : skewed.applyAsInt(0, core);
                double weight = seed % 2 == 0 ? 1 + random.nextInt(2) : Math.exp(random.nextGaussian());
                if (source != target) {
                    links.add(source, target, random.nextInt(2), weight, Relationships.UNDATED, job);
                }
            }
            return Graph.of(new Nodes(LongStream.range(0, size).toArray()), links, directed, job);
        }
    }

    Scorer scorer(Job job) {
        return measure.on(graph, Config.parse(keys, measure.keys()), job);
    }

    double score(int source, int target) {
        try (Job job = Jobs.of(1)) {
            return scorer(job).kernel(job).score(source, target);
        }
    }

    List<Link> ranked(Limits limits) {
        return ranked(Candidates.all(graph), limits);
    }

    List<Link> ranked(Candidates candidates, Limits limits) {
        try (Job job = Jobs.of(2)) {
            List<Link> rows = new ArrayList<>();
            for (var parts = Ranking.of(scorer(job), candidates, limits, job); parts.hasNext(); ) {
                Links part = parts.next();
                for (int i = 0; i < part.size(); i++) {
                    rows.add(new Link(part.source(i), part.target(i), part.score(i)));
                }
            }
            return rows;
        }
    }

    void verify() {
        int n = graph.nodeCount();
        double[][] weights = new double[n][n];
        Pairs pairs = new Pairs(n * n);
        for (int u = 0; u < n; u++) {
            for (int v = 0; v < n; v++) {
                weights[u][v] = graph.out().weightBetween(u, v);
                if (u != v) {
                    pairs.add(u, v);
                }
            }
        }
        double[][] truth =
                Oracle.of(measure.name()).scores(DenseGraph.of(weights, graph.directed(), graph.weighted()), keys);
        double tolerance = (Double) keys.getOrDefault("tolerance", 1e-6);
        double[][] scores = new double[n][n];
        try (Job job = Jobs.of(2)) {

            Scorer scorer = scorer(job);
            double[] found = scorer.scores(pairs, job);
            for (int i = 0; i < found.length; i++) {
                int u = pairs.source(i);
                int v = pairs.target(i);
                scores[u][v] = found[i];
                if (found[i] != truth[u][v] && Math.abs(truth[u][v]) > 1e-270) {
                    assertThat(found[i] / truth[u][v])
                            .as("%s (%d, %d) is %s, not %s", keys, u, v, found[i], truth[u][v])
                            .isBetween(1 - tolerance, 1 + tolerance);
                }
            }
            for (int u = 1; u < n; u++) {
                int v = partner(u);
                assertThat(score(u, v)).isEqualTo(scorer.symmetric() ? scores[v][u] : scores[u][v]);
            }
            verifyRankings(scores, scorer.noEvidence(), Candidates.all(graph));
            NodeSet even = NodeSet.of(IntStream.range(0, n / 2).map(i -> 2 * i).toArray());
            verifyRankings(scores, scorer.noEvidence(), new Candidates(graph, even, NodeSet.all(graph), 2));
            verifyRankings(scores, scorer.noEvidence(), new Candidates(graph, NodeSet.all(graph), NodeSet.of(1, 2), 1));
        }
    }

    private int partner(int node) {
        int other = node * 7919 % graph.nodeCount();
        return other == node ? 0 : other;
    }

    private void verifyRankings(double[][] scores, double noEvidence, Candidates candidates) {
        List<List<Link>> rows = IntStream.of(candidates.sources().toArray())
                .mapToObj(u -> IntStream.range(0, scores.length)
                        .filter(v -> candidates.allows(u, v) && scores[u][v] > noEvidence)
                        .mapToObj(v -> new Link(u, v, scores[u][v]))
                        .sorted(BEST_FIRST)
                        .toList())
                .toList();
        for (int k : new int[] {2, scores.length}) {
            List<Link> expected =
                    rows.stream().flatMap(row -> row.stream().limit(k)).toList();
            assertThat(ranked(candidates, Limits.ofTopK(k))).isEqualTo(expected);
            assertThat(ranked(candidates, new Limits(k, 7, Double.NEGATIVE_INFINITY)))
                    .isEqualTo(expected.stream().sorted(BEST_FIRST).limit(7).toList());
        }
        List<Link> all = rows.stream()
                .flatMap(List::stream)
                .filter(link -> !candidates.allowsSwapped(link.source, link.target)
                        || BEST_FIRST.compare(link, link.swapped(scores)) < 0)
                .sorted(BEST_FIRST)
                .toList();
        for (int n : new int[] {1, 5, 40}) {
            assertThat(ranked(candidates, Limits.ofTopN(n)))
                    .isEqualTo(all.stream().limit(n).toList());
        }
        if (!all.isEmpty()) {
            double threshold = all.get(all.size() / 10).score;
            assertThat(ranked(candidates, new Limits(Key.UNLIMITED, Key.UNLIMITED, threshold)))
                    .isEqualTo(
                            all.stream().filter(link -> link.score >= threshold).toList());
        }
    }
}
