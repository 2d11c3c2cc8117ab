package linkpred.feature;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import linkpred.measure.Catalog;
import linkpred.measure.Measure;
import linkpred.run.BadInput;
import linkpred.run.Spelling;

/** The features that a graph of some shape has, by name. */
public final class Features {
    private final Shape shape;
    private final List<Measure> quickMeasures;
    private final Map<String, Feature> byName = new LinkedHashMap<>();

    public Features(Shape shape, Catalog measures) {
        this.shape = shape;
        this.quickMeasures = quickMeasures(measures);
        List<Feature> all = ofLinks();
        shape.properties().forEach(name -> all.addAll(Comparisons.features(name, shape)));
        for (Measure measure : measures.measures()) {
            all.add(new Feature(measure.name(), evidence -> new MeasureFormula(measure, evidence)));
        }
        all.forEach(feature -> byName.putIfAbsent(feature.name(), feature));
    }

    /** The measures that cost a feature's time and no more. */
    public static List<Measure> quickMeasures(Catalog measures) {
        return measures.measures().stream().filter(Neighbourhoods::covers).toList();
    }

    private List<Feature> ofLinks() {
        List<Feature> features = new ArrayList<>();
        quickMeasures.forEach(measure -> features.add(Neighbourhoods.feature(measure)));
        features.addAll(Structure.features(shape));
        features.addAll(TypedFeatures.features(shape));
        if (shape.timed()) {
            features.addAll(Recency.features(shape));
        }
        return features;
    }

    /**
     * The features of these names, or with no names, all whose cost follows a pair's surroundings; and in both cases the
     * comparisons of each property that none of the names is about.
     */
    public List<Feature> chosen(List<String> names, List<NodeProperty> properties) {
        List<Feature> features = names.isEmpty() ? ofLinks() : new ArrayList<>();
        names.stream().flatMap(name -> matching(name).stream()).distinct().forEach(features::add);
        for (NodeProperty property : properties) {
            if (features.stream().noneMatch(feature -> feature.name().endsWith("(" + property.name() + ")"))) {
                features.addAll(Comparisons.features(property, shape));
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
