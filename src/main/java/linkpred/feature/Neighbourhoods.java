package linkpred.feature;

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
final class Neighbourhoods {
    /** Combines the weights of the two links at a common neighbour. */
    @FunctionalInterface
    interface Wedge {
        double of(double fromSource, double toTarget);
    }

    private Neighbourhoods() {}

    static boolean covers(Measure measure) {
        return measure instanceof TwoHopMeasure || measure instanceof PreferentialAttachment || measure instanceof L3;
    }

    /** For a measure that it {@link #covers}. */
    static Feature feature(Measure measure) {
        return new Feature(measure.name(), evidence -> {
            if (measure instanceof TwoHopMeasure) {
                return twoHops((TwoHopScorer) measure.on(evidence.graph, Config.EMPTY, evidence.job), evidence);
            }
            return measure instanceof L3 ? l3(evidence)::threeSteps : productOfStrengths(evidence);
        });
    }

    /** The sum, over the common neighbours z that both layers link, of the wedge's value times z's factor. */
    static Formula sum(double[] ofSource, double[] ofTarget, Wedge wedge, double[] factor) {
        return pair -> {
            double sum = 0;
            for (int i = 0; i < pair.commonCount; i++) {
                double one = ofSource[pair.fromSource[i]];
                double other = ofTarget[pair.fromTarget[i]];
                sum += one > 0 && other > 0 ? wedge.of(one, other) * factor[pair.common(i)] : 0;
            }
            return sum;
        };
    }

    private static Formula twoHops(TwoHopScorer scorer, FeatureArrays evidence) {
        Formula shared = shared(scorer, evidence);
        if (!(scorer instanceof SharedRatio ratio)) {
            return shared;
        }
        EdgeValues weights = evidence.weights();
        NodeFeature out = size(ratio, weights.along, evidence);
        NodeFeature in = evidence.graph.directed() ? size(ratio, weights.against, evidence) : out;
        return pair -> {
            double sum = shared.of(pair);
            return sum == 0 ? 0 : ratio.ratio(sum, out.of(pair.source), in.of(pair.target));
        };
    }

    private static Formula shared(TwoHopScorer scorer, FeatureArrays evidence) {
        if (isPlain(evidence.graph) && scorer instanceof SharedRatio) {
            return pair -> pair.commonCount;
        }
        return sum(
                evidence.weights().along,
                evidence.weights().against,
                scorer.blend::of,
                evidence.byNode(scorer::factor));
    }

    private static NodeFeature size(SharedRatio ratio, double[] weights, FeatureArrays evidence) {
        return new NodeFeature(
                evidence,
                isPlain(evidence.graph) ? End::degree : end -> end.sum(entry -> ratio.sizeOfLink(weights[entry])));
    }

    private static Formula productOfStrengths(FeatureArrays evidence) {
        NodeFeature out = NodeFeature.sumOf(evidence.weights().along, evidence);
        NodeFeature in = NodeFeature.sumOf(evidence.weights().against, evidence);
        return pair -> out.of(pair.source) * in.of(pair.target);
    }

    private static boolean isPlain(Graph graph) {
        return !graph.directed() && !graph.weighted();
    }

    private static Steps l3(FeatureArrays evidence) {
        return isPlain(evidence.graph)
                ? Steps.plain(-0.5, evidence)
                : Steps.along(evidence.weights(), rootsOfStrength(evidence), evidence);
    }

    static double[] rootsOfStrength(FeatureArrays evidence) {
        return evidence.once("roots", () -> evidence.byNode(node -> L3.outerLink(evidence.graph, node, 1)));
    }
}
