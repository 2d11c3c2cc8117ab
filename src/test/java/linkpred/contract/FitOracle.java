package linkpred.contract;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import linkpred.oracle.Multigraph;
import linkpred.oracle.Multigraph.Edge;

/** Which pairs could be a link, read from the relationships one by one as the reference words it. */
final class FitOracle {
    private static final List<String> BY_COMMON_NEIGHBOURS =
            List.of("commonNeighbors", "jaccard", "adamicAdar", "resourceAllocation", "cosine", "overlap", "simRank");

    private record Ends(Set<String> start, Set<String> end) {}

    private final Multigraph graph;
    private final boolean directed;
    private final List<Ends> predicted;
    private final boolean anyPairFits;

    FitOracle(Multigraph graph, Map<String, Object> keys, String measure) {
        this.graph = graph;
        directed = keys.containsKey("directed");
        predicted = graph.relationships().stream()
                .map(Edge::type)
                .distinct()
                .filter(type -> isPredicted(type, keys))
                .map(type -> new Ends(labelsAt(type, Edge::from), labelsAt(type, Edge::to)))
                .toList();
        anyPairFits = predicted.isEmpty()
                || (BY_COMMON_NEIGHBOURS.contains(measure)
                        && !keys.containsKey("predictTypes")
                        && predicted.stream().allMatch(type -> Collections.disjoint(type.start, type.end)));
    }

    private static boolean isPredicted(String type, Map<String, Object> keys) {
        Object named = keys.getOrDefault("predictTypes", keys.get("relationshipTypes"));
        return switch (named) {
            case null -> !type.equals("PREDICTED") && !type.equals(keys.get("blockedBy"));
            case List<?> types -> types.contains(type);
            default -> named.equals(type);
        };
    }

    private Set<String> labelsAt(String type, ToIntFunction<Edge> end) {
        Set<String> labels = new HashSet<>();
        graph.relationships().stream()
                .filter(edge -> edge.type().equals(type))
                .forEach(edge -> labels.addAll(labelsOf(end.applyAsInt(edge))));
        return labels;
    }

    private List<String> labelsOf(int node) {
        return graph.nodes().get(node).labels().stream()
                .filter(label -> graph.select(label).size() < graph.size())
                .toList();
    }

    private boolean fits(int node, Set<String> end) {
        return end.isEmpty()
                || labelsOf(node).isEmpty()
                || labelsOf(node).stream().anyMatch(end::contains);
    }

    boolean allows(int source, int target, Map<String, Object> question) {
        if (anyPairFits || question.containsKey("targets")) {
            return true;
        }
        boolean fitsEvery = question.get("sources") instanceof List
                && predicted.stream().noneMatch(type -> fits(source, type.start) || fits(source, type.end));
        return predicted.stream()
                .anyMatch(type -> ((fitsEvery || fits(source, type.start)) && fits(target, type.end))
                        || (!directed && (fitsEvery || fits(source, type.end)) && fits(target, type.start)));
    }
}
