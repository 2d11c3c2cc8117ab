package linkpred.feature;

import java.util.function.ToDoubleFunction;

/** A number for one node. It is kept for all nodes, and worked out anew only for the ends of a linked pair. */
final class NodeFeature {
    private final ToDoubleFunction<End> formula;
    private final double[] ofNode;

    NodeFeature(FeatureArrays evidence, ToDoubleFunction<End> formula) {
        this.formula = formula;
        ofNode = evidence.byNode(node -> formula.applyAsDouble(new End(evidence.links, node)));
    }

    static NodeFeature sumOf(double[] ofEntry, FeatureArrays evidence) {
        return evidence.once(ofEntry, () -> new NodeFeature(evidence, end -> end.sum(entry -> ofEntry[entry])));
    }

    double of(End end) {
        return end.link == End.UNLINKED ? ofNode[end.node] : formula.applyAsDouble(end);
    }

    double of(int node) {
        return ofNode[node];
    }
}
