package linkpred.feature;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The features of links that differ in kind: by their weight, their direction or their type. */
final class TypedFeatures implements FeatureFamily {
    @Override
    public List<Feature> features(Shape shape) {
        List<Feature> features = new ArrayList<>();
        if (shape.weighted() || shape.directed()) {
            features.add(wedges("resourceAllocation.plain", FeatureContext::unweighted, FeatureContext::unweighted));
            features.add(new Feature("commonNeighbors.plain", _ -> pair -> pair.commonCount));
            features.add(new Feature("l3.plain", context -> Walks.normalised(context)::threeSteps));
            features.addAll(
                    Feature.ofEachEnd(shape.directed() ? "out" : "strength", shape, LocalMeasures::outStrength));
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
        Function<FeatureContext, EdgeValues> forward = FeatureContext::weights;
        Function<FeatureContext, EdgeValues> backward = forward.andThen(EdgeValues::reversed);
        List<Feature> features = new ArrayList<>(Feature.ofEachEnd("in", shape, LocalMeasures::inStrength));
        features.add(between("reverseLink", backward));
        features.add(wedges("sharedSuccessors", forward, forward));
        features.add(wedges("sharedPredecessors", backward, backward));
        features.add(wedges("wayBack", backward, forward));
        features.add(new Feature(
                "l3.alike",
                context -> Walks.zigzag(context.weights(), LocalMeasures.inverseRootOfStrength(context), context)
                        ::threeSteps));
        return features;
    }

    private static List<Feature> ofType(String type, Shape shape) {
        Function<FeatureContext, EdgeValues> forward = context -> counts(type, context);
        Function<FeatureContext, EdgeValues> backward = forward.andThen(EdgeValues::reversed);
        List<Feature> features = new ArrayList<>(sums((shape.directed() ? "out:" : "count:") + type, shape, forward));
        if (shape.directed()) {
            features.addAll(sums("in:" + type, shape, backward));
            features.add(between("reverseLink:" + type, backward));
        }
        Feature link = between("link:" + type, forward);
        features.add(new Feature(link.name(), context -> isPredicted(type, context) ? _ -> 0 : link.on(context)));
        features.add(new Feature("resourceAllocation:" + type, context -> {
            EdgeValues any = context.unweighted();
            Formula firstStep = LocalMeasures.sum(forward.apply(context), any, (_, _) -> 0.5, context.inverseDegree());
            Formula lastStep = LocalMeasures.sum(any, backward.apply(context), (_, _) -> 0.5, context.inverseDegree());
            return pair -> firstStep.of(pair) + lastStep.of(pair);
        }));
        features.add(new Feature(
                "l3:" + type,
                context -> Walks.zigzag(counts(type, context), context.inverseRootOfDegree(), context)::threeSteps));
        return features;
    }

    /** How many relationships of this type each link has. */
    private static EdgeValues counts(String type, FeatureContext context) {
        EdgeValues along = counts(type, true, context);
        return context.graph.directed() ? EdgeValues.directed(along, counts(type, false, context)) : along;
    }

    private static EdgeValues counts(String type, boolean outgoing, FeatureContext context) {
        return context.edgeValues(List.of("count", type, outgoing), node -> {
            IncidentRelationships all = context.relationshipsOf(node);
            return all.sums(
                    r -> all.role(r).type().equals(type) && (all.isOutgoing(r) == outgoing || !context.graph.directed())
                            ? 1
                            : 0);
        });
    }

    private static boolean isPredicted(String type, FeatureContext context) {
        return context.input.history().roles().stream()
                .anyMatch(role -> role.predicted() && role.type().equals(type));
    }

    private static Feature between(String name, Function<FeatureContext, EdgeValues> values) {
        return new Feature(name, values.andThen(bound -> pair -> pair.between(bound)));
    }

    private static List<Feature> sums(String name, Shape shape, Function<FeatureContext, EdgeValues> values) {
        return Feature.ofEachEnd(name, shape, context -> context.sumOf(name, values.apply(context)));
    }

    /** Resource allocation over the nodes that some links lead to from the source, and others from the target. */
    private static Feature wedges(
            String name, Function<FeatureContext, EdgeValues> ofSource, Function<FeatureContext, EdgeValues> ofTarget) {
        return new Feature(
                name,
                context -> LocalMeasures.sum(
                        ofSource.apply(context), ofTarget.apply(context), (_, _) -> 1, context.inverseDegree()));
    }
}
