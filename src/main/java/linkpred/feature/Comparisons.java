package linkpred.feature;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import linkpred.graph.Adjacency;
import linkpred.graph.Overlap;

/** The features that compare a property of the two ends. Where an end has no value of the right kind, they are missing. */
final class Comparisons {
    private Comparisons() {}

    /** Every comparison of a property of this name. */
    static List<Feature> features(String name, Shape shape) {
        return features(name, shape, any -> true);
    }

    /** The comparisons that the property's values allow. */
    static List<Feature> features(NodeProperty property, Shape shape) {
        return features(property.name(), shape, has -> has.test(property));
    }

    private static List<Feature> features(String name, Shape shape, Predicate<Predicate<NodeProperty>> offered) {
        List<Feature> features = new ArrayList<>();
        if (offered.test(NodeProperty::hasNumbers)) {
            List<String> ends = shape.namesByEnd("value");
            features.add(feature(ends.get(0), name, (property, pair) -> property.numbers[pair.first.node]));
            features.add(feature(ends.get(1), name, (property, pair) -> property.numbers[pair.second.node]));
            features.add(feature("difference", name, (property, pair) -> Math.abs(rise(property, pair))));
            if (shape.directed() || shape.sided()) {
                features.add(feature("rise", name, Comparisons::rise));
            }
        }
        if (offered.test(NodeProperty::hasCategories)) {
            features.add(feature("same", name, Comparisons::same));
            features.add(feature("rarity", name, Comparisons::rarity));
        }
        if (offered.test(NodeProperty::hasVectors)) {
            features.add(feature("cosine", name, (property, pair) -> ofVectors(property, pair, Comparisons::cosine)));
            features.add(
                    feature("distance", name, (property, pair) -> ofVectors(property, pair, Comparisons::distance)));
        }
        return features;
    }

    private static Feature feature(String comparison, String name, ToDoubleBiFunction<NodeProperty, Pair> value) {
        return new Feature(comparison + "(" + name + ")", evidence -> {
            NodeProperty property = evidence.facts.properties().stream()
                    .filter(read -> read.name().equals(name))
                    .findFirst()
                    .orElseThrow();
            return pair -> value.applyAsDouble(property, pair);
        });
    }

    private static double rise(NodeProperty property, Pair pair) {
        return property.numbers[pair.second.node] - property.numbers[pair.first.node];
    }

    private static double same(NodeProperty property, Pair pair) {
        Adjacency categories = property.categories;
        int one = categories.degree(pair.first.node);
        int other = categories.degree(pair.second.node);
        double shared = Overlap.size(categories, pair.first.node, categories, pair.second.node);
        return one == 0 || other == 0 ? Double.NaN : shared / (one + other - shared);
    }

    private static double rarity(NodeProperty property, Pair pair) {
        Adjacency categories = property.categories;
        double sum = 0;
        for (Overlap both = new Overlap(categories, pair.first.node, categories, pair.second.node); both.next(); ) {
            sum += 1.0 / property.members.degree(both.shared());
        }
        return sum;
    }

    private static double ofVectors(NodeProperty property, Pair pair, ToDoubleBiFunction<float[], float[]> comparison) {
        float[] one = property.vectors[pair.first.node];
        float[] other = property.vectors[pair.second.node];
        return one == null || other == null || one.length != other.length
                ? Double.NaN
                : comparison.applyAsDouble(one, other);
    }

    private static double cosine(float[] one, float[] other) {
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

    private static double distance(float[] one, float[] other) {
        double sum = 0;
        for (int i = 0; i < one.length; i++) {
            double gap = (double) one[i] - other[i];
            sum += gap * gap;
        }
        return Math.sqrt(sum);
    }
}
