package linkpred.feature;

import java.util.function.IntToDoubleFunction;

/** A {@link NodeFeature} that is computed once for each node, and anew only for the ends of a linked pair. */
final class CachedFeature implements NodeFeature {
    private final NodeFeature formula;
    private final IntToDoubleFunction cached;

    CachedFeature(NodeFeature formula, IntToDoubleFunction cached) {
        this.formula = formula;
        this.cached = cached;
    }

    @Override
    public double of(Endpoint end) {
        return end.ownLink == Endpoint.UNLINKED ? cached.applyAsDouble(end.node) : formula.of(end);
    }

    /** For a node that is no end of the pair. */
    double of(int node) {
        return cached.applyAsDouble(node);
    }
}
