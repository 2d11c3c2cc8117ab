package linkpred.feature;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import linkpred.measure.Catalog;
import linkpred.measure.Measure;
import linkpred.run.BadInput;
import linkpred.run.Spelling;

/** The features that a graph of some shape has, by name. */
public final class Features {
    /** Those whose features a model gets unless it names others. */
    private static final List<FeatureFamily> OF_LINKS =
            List.of(new StructuralFeatures(), new TypedFeatures(), new TemporalFeatures());

    private static final FeatureFamily OF_PROPERTIES = new PropertyFeatures();

    private final Shape shape;
    private final List<Feature> defaults = new ArrayList<>();
    private final Map<String, Feature> byName = new LinkedHashMap<>();

    public Features(Shape shape, Catalog measures) {
        this.shape = shape;
        quickMeasures(measures).forEach(measure -> defaults.add(LocalMeasures.feature(measure)));
        OF_LINKS.forEach(family -> defaults.addAll(family.features(shape)));
        Stream.of(
                        defaults.stream(),
                        OF_PROPERTIES.features(shape).stream(),
                        measures.measures().stream().map(Feature::ofWholeGraph))
                .flatMap(Function.identity())
                .forEach(feature -> byName.putIfAbsent(feature.name(), feature));
    }

    /** The measures that cost a feature's time and no more. */
    public static List<Measure> quickMeasures(Catalog measures) {
        return measures.measures().stream().filter(LocalMeasures::covers).toList();
    }

    /** The rankings that fill the shortlist of a model with these features, in their turns. */
    static List<CandidateGenerator> generators(List<Feature> chosen, FeatureContext context) {
        List<CandidateGenerator> generators = new ArrayList<>();
        OF_LINKS.forEach(family -> generators.addAll(family.generators(chosen, context)));
        generators.addAll(OF_PROPERTIES.generators(chosen, context));
        generators.add(new Popularity(context));
        return generators;
    }

    /**
     * The features of these names, or with no names, all whose cost follows a pair's surroundings; and in both cases the
     * comparisons of each property that none of the names is about.
     */
    public List<Feature> chosen(List<String> names, List<NodeProperty> properties) {
        List<Feature> features = new ArrayList<>(names.isEmpty() ? defaults : List.of());
        names.stream().flatMap(name -> matching(name).stream()).distinct().forEach(features::add);
        for (NodeProperty property : properties) {
            if (features.stream().noneMatch(feature -> property.name().equals(feature.property()))) {
                features.addAll(PropertyFeatures.fitting(property, shape));
            }
        }
        return features;
    }

    /** The feature of exactly this name. */
    public Feature named(String name) {
        Feature feature = byName.get(name);
        if (feature == null) {
            throw new BadInput("Unknown feature " + Spelling.show(name) + "." + Spelling.suggest(name, byName.keySet())
                    + " The features of this graph are: " + String.join(", ", byName.keySet()) + ".");
        }
        return feature;
    }

    /** Names match in any letter case, and a node's feature without an end stands for both. */
    private List<Feature> matching(String name) {
        List<String> meant = new ArrayList<>(shape.namesByEnd(name.strip()));
        meant.add(name.strip());
        List<Feature> found = byName.values().stream()
                .filter(feature -> meant.stream().anyMatch(feature.name()::equalsIgnoreCase))
                .toList();
        return found.isEmpty() ? List.of(named(name)) : found;
    }
}
