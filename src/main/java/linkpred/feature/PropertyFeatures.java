package linkpred.feature;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import linkpred.feature.cache.SortedIndex;
import linkpred.linalg.SparseVector;
import org.jspecify.annotations.Nullable;

/** The features that compare a property of the two ends. Where an end has no value of the right kind, they are missing. */
final class PropertyFeatures implements FeatureFamily {
    /** The radius of Cypher's {@code point.distance}. */
    private static final double EARTH_METRES = 6_378_140;

    @FunctionalInterface
    private interface Comparison {
        double of(PropertyValue first, PropertyValue second, NodeProperty property);
    }

    /** Every comparison of each of the shape's properties, whatever its values. */
    @Override
    public List<Feature> features(Shape shape) {
        List<Feature> features = new ArrayList<>();
        for (String name : shape.properties()) {
            features.addAll(ofNumbers(name, shape));
            features.addAll(ofCategories(name));
            features.addAll(ofVectors(name));
            // The distance of models in format 1, whose thresholds for geographic points are in degrees.
            features.add(feature("coordinateDistance", name, (one, other, _) -> euclidean(one, other)));
        }
        return features;
    }

    /** The comparisons that the property's values allow. */
    static List<Feature> fitting(NodeProperty property, Shape shape) {
        List<Feature> features = new ArrayList<>();
        features.addAll(property.hasNumbers() ? ofNumbers(property.name(), shape) : List.of());
        features.addAll(property.hasCategories() ? ofCategories(property.name()) : List.of());
        features.addAll(property.hasVectors() ? ofVectors(property.name()) : List.of());
        return features;
    }

    private static List<Feature> ofNumbers(String name, Shape shape) {
        List<String> ends = shape.namesByEnd("value");
        List<Feature> features = new ArrayList<>(List.of(
                feature(ends.getFirst(), name, (first, _, _) -> first.number()),
                feature(ends.getLast(), name, (_, second, _) -> second.number()),
                feature("difference", name, (first, second, _) -> Math.abs(second.number() - first.number()))));
        if (shape.directed() || shape.sided()) {
            features.add(feature("rise", name, (first, second, _) -> second.number() - first.number()));
        }
        return features;
    }

    private static List<Feature> ofCategories(String name) {
        return List.of(
                feature("same", name, (one, other, _) -> jaccard(one, other)),
                feature(
                        "rarity",
                        name,
                        (one, other, property) ->
                                sumOverShared(one, other, category -> 1.0 / Math.max(2, property.holders(category)))));
    }

    private static List<Feature> ofVectors(String name) {
        return List.of(
                feature("cosine", name, (one, other, _) -> cosine(one.vector(), other.vector())),
                feature("distance", name, (one, other, _) -> distance(one, other)));
    }

    private static Feature feature(String comparisonName, String name, Comparison comparison) {
        return new Feature(nameOf(comparisonName, name), context -> {
                    NodeProperty property = context.input.property(name);
                    return pair -> comparison.of(property.of(pair.first.node), property.of(pair.second.node), property);
                })
                .reading(name);
    }

    private static String nameOf(String comparison, String property) {
        return comparison + "(" + property + ")";
    }

    /** For each property whose categories the model compares, the nodes that share a small one with the source. */
    @Override
    public List<CandidateGenerator> generators(List<Feature> chosen, FeatureContext context) {
        List<CandidateGenerator> generators = new ArrayList<>();
        for (NodeProperty property : context.input.properties()) {
            Set<String> byCategory = Set.of(nameOf("same", property.name()), nameOf("rarity", property.name()));
            if (chosen.stream().map(Feature::name).anyMatch(byCategory::contains)) {
                generators.add(sameCategory(property, context));
            }
        }
        return generators;
    }

    private static CandidateGenerator sameCategory(NodeProperty property, FeatureContext context) {
        IntToDoubleFunction popularity = Popularity.of(context);
        return (source, proposals) -> {
            SparseVector alike = context.scratch(0);
            SortedIndex index = property.index();
            double[] categories = property.of(source).categories().clone();
            DoubleArrays.stableSort(categories, (one, other) -> property.holders(one) - property.holders(other));
            long budget = proposals.entryBudget();
            for (double category : categories) {
                int first = index.countAbove(category);
                int holders = index.countFrom(category) - first;
                budget -= holders;
                index.forEachWhile(first, budget < 0 ? first : first + holders, node -> {
                    alike.add(node, 1.0 / holders);
                    return true;
                });
            }
            BeamWalk.offer(alike, node -> Math.sqrt(1 + popularity.applyAsDouble(node)), proposals);
            proposals.submit();
        };
    }

    private static double jaccard(PropertyValue one, PropertyValue other) {
        double shared = sumOverShared(one, other, _ -> 1);
        int size = one.categories().length;
        int otherSize = other.categories().length;
        return size == 0 || otherSize == 0 ? Double.NaN : shared / (size + otherSize - shared);
    }

    private static double sumOverShared(PropertyValue one, PropertyValue other, DoubleUnaryOperator term) {
        double sum = 0;
        for (double category : one.categories()) {
            sum += Arrays.binarySearch(other.categories(), category) < 0 ? 0 : term.applyAsDouble(category);
        }
        return sum;
    }

    private static double cosine(float @Nullable [] one, float @Nullable [] other) {
        if (one == null || other == null || one.length != other.length) {
            return Double.NaN;
        }
        double product = 0;
        double oneSquared = 0;
        double otherSquared = 0;
        for (int i = 0; i < one.length; i++) {
            product += (double) one[i] * other[i];
            oneSquared += (double) one[i] * one[i];
            otherSquared += (double) other[i] * other[i];
        }
        return Formula.ratio(product, Math.sqrt(oneSquared * otherSquared));
    }

    /** As in Cypher, a geographic point has a distance only to another with as many coordinates. */
    private static double distance(PropertyValue one, PropertyValue other) {
        double[] from = one.place();
        double[] to = other.place();
        if (from == null && to == null) {
            return euclidean(one, other);
        }
        return from == null || to == null || from.length != to.length ? Double.NaN : geodesic(from, to);
    }

    private static double euclidean(PropertyValue first, PropertyValue second) {
        float[] one = first.vector();
        float[] other = second.vector();
        if (one == null || other == null || one.length != other.length) {
            return Double.NaN;
        }
        double sum = 0;
        for (int i = 0; i < one.length; i++) {
            double gap = (double) one[i] - other[i];
            sum += gap * gap;
        }
        return Math.sqrt(sum);
    }

    /** In metres, by the haversine formula, at the mean of the heights and with their difference. */
    private static double geodesic(double[] from, double[] to) {
        double haversine = haversine(to[1] - from[1])
                + Math.cos(Math.toRadians(from[1])) * Math.cos(Math.toRadians(to[1])) * haversine(to[0] - from[0]);
        double angle = 2 * Math.asin(Math.sqrt(Math.min(1, haversine)));
        return from.length == 2
                ? EARTH_METRES * angle
                : Math.hypot((EARTH_METRES + (from[2] + to[2]) / 2) * angle, to[2] - from[2]);
    }

    private static double haversine(double degrees) {
        double sine = Math.sin(Math.toRadians(degrees) / 2);
        return sine * sine;
    }
}
