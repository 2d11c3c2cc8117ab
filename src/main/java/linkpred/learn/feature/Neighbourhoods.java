package linkpred.learn.feature;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import linkpred.graph.Graph;

/**
 * The eight measures that look no further than three steps. A pair's common neighbours are found once for all of them,
 * where each measure's own kernel would search both rows again.
 */
final class Neighbourhoods {
    /** Combines the weights of the two links at a common neighbour. */
    @FunctionalInterface
    interface Wedge {
        double of(double fromSource, double toTarget);
    }

    private Neighbourhoods() {}

    static List<Feature> measures() {
        return List.of(
                new Feature("commonNeighbors", evidence -> shared(evidence, node -> 1)),
                new Feature("jaccard", Neighbourhoods::jaccard),
                new Feature(
                        "adamicAdar", evidence -> shared(evidence, node -> 1 / Math.log(evidence.graph.degree(node)))),
                new Feature(
                        "resourceAllocation", evidence -> shared(evidence, node -> 1 / evidence.graph.strength(node))),
                new Feature("cosine", Neighbourhoods::cosine),
                new Feature("overlap", Neighbourhoods::overlap),
                new Feature("preferentialAttachment", evidence -> strengths(evidence, (out, in) -> out * in)),
                new Feature("l3", evidence -> l3(evidence)::threeSteps));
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

    private static Formula sum(Evidence evidence, Wedge wedge, double[] factor) {
        return sum(evidence.weights().along, evidence.weights().against, wedge, factor);
    }

    private static Formula shared(Evidence evidence, IntToDoubleFunction factor) {
        return sum(evidence, (one, other) -> (one + other) / 2, evidence.byNode(factor));
    }

    private static Formula strengths(Evidence evidence, Wedge combine) {
        Trait out = Trait.sumOf(evidence.weights().along, evidence);
        Trait in = Trait.sumOf(evidence.weights().against, evidence);
        return pair -> combine.of(out.of(pair.source), in.of(pair.target));
    }

    private static Formula jaccard(Evidence evidence) {
        Formula least = sum(evidence, Math::min, evidence.degreesTo(0));
        Formula both = strengths(evidence, Double::sum);
        return pair -> {
            double shared = least.of(pair);
            return Formula.ratio(shared, both.of(pair) - shared);
        };
    }

    private static Formula overlap(Evidence evidence) {
        Formula least = sum(evidence, Math::min, evidence.degreesTo(0));
        Formula weaker = strengths(evidence, Math::min);
        return pair -> Formula.ratio(least.of(pair), weaker.of(pair));
    }

    private static Formula cosine(Evidence evidence) {
        Formula product = sum(evidence, (one, other) -> one * other, evidence.degreesTo(0));
        Function<double[], Trait> length =
                weights -> new Trait(evidence, end -> Math.sqrt(end.sum(entry -> weights[entry] * weights[entry])));
        Trait out = length.apply(evidence.weights().along);
        Trait in = evidence.graph.directed() ? length.apply(evidence.weights().against) : out;
        return pair -> Formula.ratio(product.of(pair), out.of(pair.source) * in.of(pair.target));
    }

    static Steps l3(Evidence evidence) {
        Graph graph = evidence.graph;
        return graph.directed() || graph.weighted()
                ? Steps.along(evidence.weights(), rootsOfStrength(evidence), evidence)
                : Steps.plain(-0.5, evidence);
    }

    static double[] rootsOfStrength(Evidence evidence) {
        return evidence.once("roots", () -> evidence.byNode(node -> 1 / Math.sqrt(evidence.graph.strength(node))));
    }
}
