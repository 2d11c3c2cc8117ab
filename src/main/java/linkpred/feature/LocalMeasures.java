package linkpred.feature;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import linkpred.feature.cache.Reads;
import linkpred.graph.Graph;
import linkpred.measure.Measure;
import linkpred.measure.path.L3;
import linkpred.measure.twohop.PreferentialAttachment;
import linkpred.measure.twohop.SharedRatio;
import linkpred.measure.twohop.TwoHopMeasure;
import linkpred.measure.twohop.TwoHopScorer;
import linkpred.run.Config;

/**
 * The measures that look no further than three steps, as features. Their terms and ratios are the measures' own. But a pair's
 * common neighbours are found once for all of them, where each kernel would search both rows again, and its own link is left out.
 */
final class LocalMeasures {
    /** Combines the weights of the two links at a common neighbour. */
    @FunctionalInterface
    interface Wedge {
        double of(double fromSource, double toTarget);
    }

    private LocalMeasures() {}

    static boolean covers(Measure measure) {
        return measure instanceof TwoHopMeasure || measure instanceof PreferentialAttachment || measure instanceof L3;
    }

    /** For a measure that it {@link #covers}. */
    static Feature feature(Measure measure) {
        return new Feature(measure.name(), context -> switch (measure) {
            case TwoHopMeasure _ -> twoHops(measure, context);
            case L3 _ -> l3(context)::threeSteps;
            default -> productOfStrengths(context);
        });
    }

    /** The sum, over the common neighbours z to which both ends have a value above 0, of the wedge's value times z's factor. */
    static Formula sum(EdgeValues ofSource, EdgeValues ofTarget, Wedge wedge, IntToDoubleFunction factor) {
        return pair -> {
            if (pair.commonCount == 0) {
                return 0;
            }
            double[] fromSource = ofSource.of(pair.source.node);
            double[] fromTarget = ofTarget.of(pair.target.node);
            double sum = 0;
            for (int i = 0; i < pair.commonCount; i++) {
                double one = fromSource[pair.sourceLinks[i]];
                double other = fromTarget[pair.targetLinks[i]];
                sum += one > 0 && other > 0 ? wedge.of(one, other) * factor.applyAsDouble(pair.common(i)) : 0;
            }
            return sum;
        };
    }

    private static Formula twoHops(Measure measure, FeatureContext context) {
        TwoHopScorer scorer = (TwoHopScorer) measure.scorer(context.graph, Config.EMPTY, context.job);
        EdgeValues weights = context.weights();
        Formula shared = sum(weights, weights.reversed(), scorer.blend::of, scorer::factor);
        if (!(scorer instanceof SharedRatio ratio)) {
            return shared;
        }
        if (isPlain(context.graph)) {
            return pair -> pair.commonCount == 0
                    ? 0
                    : ratio.ratio(pair.commonCount, pair.source.degree(), pair.target.degree());
        }
        NodeFeature out = context.cached(
                List.of("size out", measure.name()), Reads.OWN_LINKS, end -> end.sum(weights, ratio::sizeOfLink));
        NodeFeature in = !context.graph.directed()
                ? out
                : context.cached(
                        List.of("size in", measure.name()),
                        Reads.OWN_LINKS,
                        end -> end.sum(weights.reversed(), ratio::sizeOfLink));
        return pair -> {
            double sum = shared.of(pair);
            return sum == 0 ? 0 : ratio.ratio(sum, out.of(pair.source), in.of(pair.target));
        };
    }

    private static Formula productOfStrengths(FeatureContext context) {
        NodeFeature out = outStrength(context);
        NodeFeature in = inStrength(context);
        return pair -> out.of(pair.source) * in.of(pair.target);
    }

    static NodeFeature outStrength(FeatureContext context) {
        return isPlain(context.graph) ? Endpoint::degree : context.sumOf("strength out", context.weights());
    }

    static NodeFeature inStrength(FeatureContext context) {
        return context.graph.directed()
                ? context.sumOf("strength in", context.weights().reversed())
                : outStrength(context);
    }

    private static boolean isPlain(Graph graph) {
        return !graph.directed() && !graph.weighted();
    }

    private static Walks l3(FeatureContext context) {
        return isPlain(context.graph)
                ? Walks.normalised(context)
                : Walks.along(context.weights(), inverseRootOfStrength(context), context);
    }

    static IntToDoubleFunction inverseRootOfStrength(FeatureContext context) {
        return node -> L3.outerLink(context.graph, node, 1);
    }
}
