package linkpred.graph;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The labels at the ends of a graph's relationship types: each type's domain and range. A label that every node has says
 * nothing, and appears nowhere here. Nor does a type without relationships.
 *
 * @param labels those that some nodes have and others lack
 * @param evidence the graph's other types, read when asked for, as most questions are settled without them
 */
public record Schema(Set<String> labels, List<Type> predicted, Supplier<List<Type>> evidence) {
    /** For a database in which labels tell no nodes apart. */
    public static final Schema UNLABELLED = new Schema(Set.of(), List.of(), List::of);

    public record Type(End start, End end) {
        public Type reversed() {
            return new Type(end, start);
        }
    }

    /**
     * The nodes at one end of a type's relationships.
     *
     * @param labels those that some of them have
     * @param required those that all of them have
     * @param anyUnlabelled whether some are known to have none
     */
    public record End(Set<String> labels, Set<String> required, boolean anyUnlabelled) {
        /** Whether a node with these {@link Schema#informative} labels could come to be at this end. */
        public boolean fits(Set<String> nodeLabels) {
            return labels.isEmpty() || nodeLabels.isEmpty() || !Collections.disjoint(labels, nodeLabels);
        }

        /** Whether one node may be at both ends now. */
        public boolean mayShareNodeWith(End other) {
            return labels.containsAll(other.required)
                    && other.labels.containsAll(required)
                    && ((anyUnlabelled && other.anyUnlabelled) || !Collections.disjoint(labels, other.labels));
        }
    }

    /** Those of a node's labels that tell it from other nodes. */
    public Set<String> informative(Set<String> nodeLabels) {
        return labels.containsAll(nodeLabels)
                ? nodeLabels
                : nodeLabels.stream().filter(labels::contains).collect(Collectors.toUnmodifiableSet());
    }

    /** Whether a node with these informative labels fits either end of some predicted type. */
    public boolean fitsAnyEnd(Set<String> nodeLabels) {
        return predicted.stream().anyMatch(type -> type.start.fits(nodeLabels) || type.end.fits(nodeLabels));
    }

    /** Whether any two nodes could be a link, if each has one of these labels or none. */
    public boolean joinsAll(Set<String> some) {
        return predicted.isEmpty()
                || predicted.stream().anyMatch(type -> takesAll(type.start, some) && takesAll(type.end, some));
    }

    private static boolean takesAll(End end, Set<String> some) {
        return end.labels.isEmpty() || end.labels.containsAll(some);
    }

    /** Without the types that cannot join two nodes of a graph with these `nodeLabels`. */
    public Schema within(List<String> nodeLabels) {
        if (nodeLabels.isEmpty() || !labels.containsAll(nodeLabels)) {
            return this;
        }
        Predicate<Type> inside = type -> !Collections.disjoint(type.start.labels, nodeLabels)
                && !Collections.disjoint(type.end.labels, nodeLabels);
        return new Schema(
                labels,
                predicted.stream().filter(inside).toList(),
                () -> evidence.get().stream().filter(inside).toList());
    }

    /** Whether no label is at both ends of any predicted type. */
    public boolean isMultipartite() {
        return predicted.stream().allMatch(type -> Collections.disjoint(type.start.labels, type.end.labels));
    }
}
