package linkpred.feature;

import java.util.List;
import java.util.function.Function;

/** A named number that describes a pair of nodes. */
public final class Feature {
    private final String name;
    private final Function<FeatureArrays, Formula> preparation;

    Feature(String name, Function<FeatureArrays, Formula> preparation) {
        this.name = name;
        this.preparation = preparation;
    }

    /** A trait of the first end, and the same of the second. */
    static List<Feature> ofEachEnd(String name, Shape shape, Function<FeatureArrays, NodeFeature> preparation) {
        List<String> names = shape.namesByEnd(name);
        Function<FeatureArrays, NodeFeature> shared =
                evidence -> evidence.once(names, () -> preparation.apply(evidence));
        return List.of(
                new Feature(names.get(0), shared.andThen(trait -> pair -> trait.of(pair.first))),
                new Feature(names.get(1), shared.andThen(trait -> pair -> trait.of(pair.second))));
    }

    List<Fitted.Fitter> fitters() {
        return List.of();
    }

    public String name() {
        return name;
    }

    Formula on(FeatureArrays evidence) {
        return preparation.apply(evidence);
    }
}
