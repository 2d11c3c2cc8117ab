package linkpred.feature;

import java.util.List;
import linkpred.evaluate.Mirrors;
import linkpred.graph.History;
import linkpred.graph.NodeSet;
import linkpred.rank.Candidates;
import org.jspecify.annotations.Nullable;

/**
 * All that features are computed from.
 *
 * @param properties at least those that the features read
 * @param sources with {@code targets}, the sides of a graph that has two; null stands for all nodes
 * @param mirrors the types whose undated relationships are read with the time of the link that they mirror
 */
public record FeatureInput(
        History history,
        List<NodeProperty> properties,
        @Nullable NodeSet sources,
        @Nullable NodeSet targets,
        Fitted fitted,
        Mirrors mirrors) {

    public FeatureInput(
            History history, List<NodeProperty> properties, @Nullable NodeSet sources, @Nullable NodeSet targets) {
        this(history, properties, sources, targets, Fitted.NONE, Mirrors.NONE);
    }

    public FeatureInput with(Fitted other) {
        return new FeatureInput(history, properties, sources, targets, other, mirrors);
    }

    public FeatureInput with(Mirrors other) {
        return new FeatureInput(history, properties, sources, targets, fitted, other);
    }

    /** The same nodes with other relationships. */
    public FeatureInput on(History other) {
        return new FeatureInput(other, properties, sources, targets, fitted, mirrors);
    }

    public Candidates candidates(int minDegree) {
        NodeSet all = NodeSet.all(history.graph());
        return new Candidates(
                history.graph(), sources == null ? all : sources, targets == null ? all : targets, minDegree);
    }

    NodeProperty property(String name) {
        return properties.stream()
                .filter(property -> property.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    boolean hasSides() {
        Candidates candidates = candidates(0);
        return !candidates.sources().sameAs(candidates.targets());
    }

    /** 1 for a node that is only a source, −1 for one that is only a target, and otherwise 0. */
    int side(int node) {
        return (sources == null || sources.contains(node) ? 1 : 0)
                - (targets == null || targets.contains(node) ? 1 : 0);
    }
}
