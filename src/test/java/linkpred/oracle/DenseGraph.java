package linkpred.oracle;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import linkpred.oracle.Multigraph.Edge;

/**
 * A multigraph as the graph's keys say to read it, in n × n matrices. Nodes keep their places; those outside
 * {@code nodeLabels} stay as rows of zeros that are not {@code present}.
 *
 * @param weights the adjacency matrix, symmetric unless {@code directed}
 * @param excluded the pairs that are known or blocked
 */
@SuppressWarnings("ArrayRecordComponent")
public record DenseGraph(
        double[][] weights, boolean directed, boolean weighted, boolean[] present, boolean[][] excluded) {

    /** Reads with the keys of a call's config, and ignores those that are not about the graph. */
    public static DenseGraph read(Multigraph source, Map<String, Object> config) {
        int n = source.size();
        List<?> labels = list(config.get("nodeLabels"));
        boolean[] present = new boolean[n];
        for (int u = 0; u < n; u++) {
            present[u] = labels.isEmpty()
                    || !Collections.disjoint(labels, source.nodes().get(u).labels());
        }
        var graph = new DenseGraph(
                new double[n][n],
                Boolean.TRUE.equals(config.get("directed")),
                config.containsKey("relationshipWeightProperty"),
                present,
                new boolean[n][n]);
        for (Edge edge : source.relationships()) {
            if (edge.from() != edge.to() && present[edge.from()] && present[edge.to()] && hasAppeared(edge, config)) {
                graph.add(edge, config);
            }
        }
        return graph;
    }

    /** The graph with this adjacency matrix, whose links are the known pairs. */
    public static DenseGraph of(double[][] weights, boolean directed, boolean weighted) {
        int n = weights.length;
        boolean[] present = new boolean[n];
        boolean[][] excluded = new boolean[n][n];
        for (int u = 0; u < n; u++) {
            present[u] = true;
            for (int v = 0; v < n; v++) {
                excluded[u][v] = weights[u][v] > 0;
            }
        }
        return new DenseGraph(weights, directed, weighted, present, excluded);
    }

    private static boolean hasAppeared(Edge edge, Map<String, Object> config) {
        Number time = edge.properties().get((String) config.getOrDefault("timeProperty", ""));
        return time == null || !(config.get("asOf") instanceof Number asOf) || time.doubleValue() <= asOf.doubleValue();
    }

    private void add(Edge edge, Map<String, Object> config) {
        int u = edge.from();
        int v = edge.to();
        boolean blocks = list(config.get("blockedBy")).contains(edge.type());
        if (blocks) {
            excluded[u][v] = true;
            excluded[v][u] = true;
        }
        List<?> types = list(config.get("relationshipTypes"));
        if (types.isEmpty() ? blocks || edge.type().equals("PREDICTED") : !types.contains(edge.type())) {
            return;
        }
        List<?> predictTypes = list(config.get("predictTypes"));
        excluded[u][v] |= predictTypes.isEmpty() || predictTypes.contains(edge.type());
        if (weighted) {
            weights[u][v] += edge.properties()
                    .getOrDefault(
                            (String) config.get("relationshipWeightProperty"), (Number) config.get("defaultWeight"))
                    .doubleValue();
        } else {
            weights[u][v] = 1;
        }
        if (!directed) {
            excluded[v][u] = excluded[u][v];
            weights[v][u] = weights[u][v];
        }
    }

    private static List<?> list(Object oneOrMany) {
        if (oneOrMany == null) {
            return List.of();
        }
        return oneOrMany instanceof List<?> many ? many : List.of(oneOrMany);
    }

    public int size() {
        return weights.length;
    }

    public double weight(int from, int to) {
        return weights[from][to];
    }

    /** The weight between two nodes if the graph were read without direction. */
    public double weightEitherWay(int u, int v) {
        return directed && weighted ? weights[u][v] + weights[v][u] : Math.max(weights[u][v], weights[v][u]);
    }

    /** The number of neighbours, in either direction. */
    public int degree(int u) {
        return (int) IntStream.range(0, size())
                .filter(v -> weightEitherWay(u, v) > 0)
                .count();
    }

    /** The sum of weights in either direction; without weights, the degree. */
    public double strength(int u) {
        return IntStream.range(0, size())
                .mapToDouble(v -> weightEitherWay(u, v))
                .sum();
    }

    public double outStrength(int u) {
        return Arrays.stream(weights[u]).sum();
    }

    public double inStrength(int v) {
        return Arrays.stream(weights).mapToDouble(row -> row[v]).sum();
    }

    /** Every z with links u→z→v. */
    public IntStream between(int u, int v) {
        return IntStream.range(0, size()).filter(z -> weights[u][z] > 0 && weights[z][v] > 0);
    }

    /** Whether a ranked answer may hold the pair, evidence aside. */
    public boolean isNew(int u, int v) {
        return u != v && present[u] && present[v] && !excluded[u][v];
    }
}
