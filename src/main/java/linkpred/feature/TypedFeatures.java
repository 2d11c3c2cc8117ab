package linkpred.feature;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The features of links that differ in kind: by their weight, their direction or their type. */
final class TypedFeatures {
    private TypedFeatures() {}

    static List<Feature> features(Shape shape) {
        List<Feature> features = new ArrayList<>();
        if (shape.weighted() || shape.directed()) {
            features.add(wedges("resourceAllocation.plain", FeatureArrays::plain, FeatureArrays::plain));
            features.add(new Feature("commonNeighbors.plain", evidence -> pair -> pair.commonCount));
            features.add(new Feature("l3.plain", evidence -> Steps.plain(-0.5, evidence)::threeSteps));
            features.addAll(strengths(shape.directed() ? "out" : "strength", shape, FeatureArrays::weights));
        }
        if (shape.directed()) {
            features.addAll(ofArrows(shape));
        }
        for (String type : shape.types()) {
            features.addAll(ofType(type, shape));
        }
        return features;
    }

    private static List<Feature> ofArrows(Shape shape) {
        Function<FeatureArrays, EdgeValues> forward = FeatureArrays::weights;
        Function<FeatureArrays, EdgeValues> backward = forward.andThen(EdgeValues::reversed);
        List<Feature> features = new ArrayList<>(strengths("in", shape, backward));
        features.add(new Feature("reverseLink", evidence -> direct(evidence.weights().against)));
        features.add(wedges("sharedSuccessors", forward, forward));
        features.add(wedges("sharedPredecessors", backward, backward));
        features.add(wedges("wayBack", backward, forward));
        // Those who point where the source does also point to the target.
        features.add(new Feature("l3.alike", evidence -> {
            EdgeValues arrows = evidence.weights();
            double[] passing = Neighbourhoods.rootsOfStrength(evidence);
            return new Steps(evidence.links, arrows.along, arrows.against, arrows.against, passing)::threeSteps;
        }));
        return features;
    }

    private static List<Feature> ofType(String type, Shape shape) {
        Function<FeatureArrays, EdgeValues> layer = evidence -> evidence.ofType(type);
        List<Feature> features =
                new ArrayList<>(strengths((shape.directed() ? "out:" : "count:") + type, shape, layer));
        if (shape.directed()) {
            features.addAll(strengths("in:" + type, shape, layer.andThen(EdgeValues::reversed)));
            features.add(new Feature("reverseLink:" + type, evidence -> direct(evidence.ofType(type).against)));
        }
        features.add(new Feature(
                "link:" + type,
                evidence -> evidence.isPredicted(type) ? pair -> 0 : direct(evidence.ofType(type).along)));
        features.add(new Feature("resourceAllocation:" + type, evidence -> {
            EdgeValues ofType = evidence.ofType(type);
            double[] ones = evidence.plain().along;
            double[] shares = evidence.degreesTo(-1);
            Formula firstStep = Neighbourhoods.sum(ofType.along, ones, (one, other) -> 0.5, shares);
            Formula lastStep = Neighbourhoods.sum(ones, ofType.against, (one, other) -> 0.5, shares);
            return pair -> firstStep.of(pair) + lastStep.of(pair);
        }));
        features.add(new Feature("l3:" + type, evidence -> {
            EdgeValues ofType = evidence.ofType(type);
            double[] passing = evidence.degreesTo(-0.5);
            return new Steps(evidence.links, ofType.along, ofType.against, ofType.against, passing)::threeSteps;
        }));
        return features;
    }

    /** What joins the pair itself. */
    static Formula direct(double[] ofEntry) {
        return pair -> pair.source.link == End.UNLINKED ? 0 : ofEntry[pair.source.link];
    }

    private static List<Feature> strengths(String name, Shape shape, Function<FeatureArrays, EdgeValues> layer) {
        return Feature.ofEachEnd(name, shape, evidence -> NodeFeature.sumOf(layer.apply(evidence).along, evidence));
    }

    /** Resource allocation over the nodes that one layer leads to from the source, and another from the target. */
    private static Feature wedges(
            String name, Function<FeatureArrays, EdgeValues> ofSource, Function<FeatureArrays, EdgeValues> ofTarget) {
        return new Feature(
                name,
                evidence -> Neighbourhoods.sum(
                        ofSource.apply(evidence).along,
                        ofTarget.apply(evidence).along,
                        (one, other) -> 1,
                        evidence.degreesTo(-1)));
    }
}
