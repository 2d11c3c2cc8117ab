package linkpred.contract;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkpred.oracle.DenseGraph;
import linkpred.oracle.Multigraph;

/** Answers ranked questions by sorting the scores of all pairs. */
final class BruteForce {
    private final Multigraph source;
    /** Null where labels are not read. */
    private final FitOracle fit;

    private final boolean directed;
    private final int[] degrees;
    private final List<Prediction> bestFirst = new ArrayList<>();

    BruteForce(
            boolean breaksTies,
            Multigraph source,
            DenseGraph graph,
            long[] ids,
            double[][] scores,
            double lowest,
            FitOracle fit) {
        this.fit = fit;
        this.source = source;
        directed = graph.directed();
        degrees = IntStream.range(0, graph.size()).map(graph::degree).toArray();
        long[][] common = new long[graph.size()][graph.size()];
        for (int u = 0; u < graph.size(); u++) {
            for (int v = 0; v < graph.size(); v++) {
                if (graph.isNew(u, v) && scores[u][v] > lowest) {
                    bestFirst.add(new Prediction(u, v, scores[u][v]));
                    common[u][v] = breaksTies ? graph.between(u, v).count() : 0;
                }
            }
        }
        bestFirst.sort(Comparator.<Prediction>comparingDouble(row -> -row.score())
                .thenComparingLong(row -> -common[row.node1()][row.node2()])
                .thenComparingLong(row -> Math.max(ids[row.node1()], ids[row.node2()]))
                .thenComparingLong(row -> Math.min(ids[row.node1()], ids[row.node2()]))
                .thenComparingLong(row -> ids[row.node1()]));
    }

    /** Whether the answer comes source by source, and not best first. */
    static boolean isBySource(Map<String, Object> question) {
        return !question.containsKey("topN") && topK(question) != null;
    }

    private static boolean hasLimit(Map<String, Object> question) {
        return Stream.of("topK", "topN", "threshold").anyMatch(question::containsKey);
    }

    private static Integer topK(Map<String, Object> question) {
        return hasLimit(question) || !question.containsKey("sources") ? (Integer) question.get("topK") : (Integer) 10;
    }

    /** Best first. */
    List<Prediction> answer(Map<String, Object> question) {
        Integer topK = topK(question);
        int topN =
                (Integer) question.getOrDefault("topN", hasLimit(question) || topK != null ? Integer.MAX_VALUE : 100);
        double threshold = (Double) question.getOrDefault("threshold", Double.NEGATIVE_INFINITY);
        boolean[] sources = allowed(question, "sources");
        boolean[] targets = allowed(question, "targets");
        source.select(question.getOrDefault("exclude", List.of())).forEach(node -> targets[node] = false);
        int[] taken = new int[degrees.length];
        Set<Set<Integer>> seen = new HashSet<>();
        List<Prediction> answer = new ArrayList<>();
        for (Prediction row : bestFirst) {
            if (answer.size() == topN || row.score() < threshold) {
                break;
            }
            if (sources[row.node1()]
                    && targets[row.node2()]
                    && (fit == null || fit.allows(row.node1(), row.node2(), question))
                    && (topK != null
                            ? taken[row.node1()]++ < topK
                            : directed || seen.add(Set.of(row.node1(), row.node2())))) {
                answer.add(row);
            }
        }
        return answer;
    }

    private boolean[] allowed(Map<String, Object> question, String key) {
        boolean[] allowed = new boolean[degrees.length];
        for (int node = 0; node < allowed.length; node++) {
            allowed[node] = degrees[node] >= (Integer) question.getOrDefault("minDegree", 1);
        }
        if (question.containsKey(key)) {
            List<Integer> named = source.select(question.get(key));
            IntStream.range(0, allowed.length).forEach(node -> allowed[node] &= named.contains(node));
        }
        return allowed;
    }
}
