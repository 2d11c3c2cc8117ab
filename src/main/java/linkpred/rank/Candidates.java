package linkpred.rank;

import java.util.function.IntPredicate;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.graph.TypeConstraints;
import linkpred.run.Key;

/** The pairs that a ranked answer may hold: new links from a source to a target. */
public record Candidates(Graph graph, NodeSet sources, NodeSet targets, int minDegree, TypeConstraints constraints) {
    public static final Key<Integer> MIN_DEGREE = Key.count(
                    "minDegree", 0, "Both nodes have at least this many neighbours, in either direction.")
            .orElse(1);

    public Candidates(Graph graph, NodeSet sources, NodeSet targets, int minDegree) {
        this(graph, sources, targets, minDegree, TypeConstraints.NONE);
    }

    public static Candidates all(Graph graph) {
        return new Candidates(graph, NodeSet.all(graph), NodeSet.all(graph), 1);
    }

    /** The same question on another graph of the same nodes. */
    public Candidates on(Graph other) {
        return new Candidates(other, sources, targets, minDegree, constraints);
    }

    public Candidates withoutTargets(IntPredicate excluded) {
        return new Candidates(graph, sources, targets, minDegree, constraints.withoutTargets(excluded));
    }

    /** Only the targets still need {@link #minDegree} neighbours. */
    public Candidates withSourcesOfAnyDegree() {
        return new Candidates(graph, sources, targets, 0, constraints)
                .withoutTargets(node -> graph.degree(node) < minDegree);
    }

    public boolean isSource(int node) {
        return sources.contains(node) && graph.degree(node) >= minDegree;
    }

    public boolean isTarget(int node) {
        return targets.contains(node) && graph.degree(node) >= minDegree;
    }

    public boolean allows(int source, int target) {
        return source != target
                && isSource(source)
                && isTarget(target)
                && constraints.allows(source, target)
                && !graph.isExcluded(source, target);
    }

    /** For a pair that is allowed: whether the same link is also allowed with its ends swapped. */
    public boolean allowsSwapped(int source, int target) {
        return !graph.directed()
                && sources.contains(target)
                && targets.contains(source)
                && constraints.allows(/* source= */ target, /* target= */ source);
    }

    /** Whether {@link #allowsSwapped} holds for every pair. */
    public boolean isSymmetric() {
        return !graph.directed() && sources.sameAs(targets) && constraints.isSymmetric();
    }
}
