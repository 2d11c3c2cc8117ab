package linkpred.feature;

import java.util.List;
import java.util.function.Function;
import linkpred.graph.Nodes;
import linkpred.measure.Measure;
import org.jspecify.annotations.Nullable;

/** A named number that describes a pair of nodes. It holds nothing of any graph. */
public final class Feature {
    private final String name;
    private final Function<FeatureContext, Formula> binding;
    private final @Nullable String property;
    private final @Nullable Measure measure;
    private final Fitted.@Nullable Fitter fitter;

    /** @param binding runs for each thread of each call, so it only names what the formula will read */
    Feature(String name, Function<FeatureContext, Formula> binding) {
        this(name, binding, null, null, null);
    }

    private Feature(
            String name,
            Function<FeatureContext, Formula> binding,
            @Nullable String property,
            @Nullable Measure measure,
            Fitted.@Nullable Fitter fitter) {
        this.name = name;
        this.binding = binding;
        this.property = property;
        this.measure = measure;
        this.fitter = fitter;
    }

    /** One value for the first end, and the same for the second. */
    static List<Feature> ofEachEnd(String name, Shape shape, Function<FeatureContext, NodeFeature> binding) {
        List<String> names = shape.namesByEnd(name);
        return List.of(
                new Feature(names.getFirst(), binding.andThen(value -> new OfEnd(value, true))),
                new Feature(names.getLast(), binding.andThen(value -> new OfEnd(value, false))));
    }

    /** Half of all values are the source's, which is the same for each target that it is not linked with. */
    private static final class OfEnd implements Formula {
        private final NodeFeature value;
        private final boolean first;
        private int source = Nodes.ABSENT;
        private double ofSource;

        OfEnd(NodeFeature value, boolean first) {
            this.value = value;
            this.first = first;
        }

        @Override
        public double of(Pair pair) {
            Endpoint end = first ? pair.first : pair.second;
            if (end.node != pair.source.node || pair.isLinked()) {
                return value.of(end);
            }
            if (source != end.node) {
                ofSource = value.of(end);
                source = end.node;
            }
            return ofSource;
        }
    }

    /** A measure that reads the whole graph, and costs what it costs by itself. */
    static Feature ofWholeGraph(Measure measure) {
        return new Feature(measure.name(), context -> new MeasureFormula(measure, context), null, measure, null);
    }

    /** The same feature, which reads this property of the two ends. */
    Feature reading(String nodeProperty) {
        return new Feature(name, binding, nodeProperty, measure, fitter);
    }

    /** The same feature, which reads what this has fitted. */
    Feature fittedBy(Fitted.Fitter other) {
        return new Feature(name, binding, property, measure, other);
    }

    public String name() {
        return name;
    }

    /** The node property that it reads. */
    public @Nullable String property() {
        return property;
    }

    @Nullable
    Measure wholeGraphMeasure() {
        return measure;
    }

    Fitted.@Nullable Fitter fitter() {
        return fitter;
    }

    Formula on(FeatureContext context) {
        return binding.apply(context);
    }
}
