package linkpred.learn.feature;

import java.util.List;
import java.util.function.Function;

/** A named number that describes a pair of nodes. */
public final class Feature {
    private final String name;
    private final Function<Evidence, Formula> preparation;

    Feature(String name, Function<Evidence, Formula> preparation) {
        this.name = name;
        this.preparation = preparation;
    }

    /** A trait of the first end, and the same of the second. */
    static List<Feature> ofEachEnd(String name, Shape shape, Function<Evidence, Trait> preparation) {
        List<String> names = shape.namesByEnd(name);
        Function<Evidence, Trait> shared = evidence -> evidence.once(names, () -> preparation.apply(evidence));
        return List.of(
                new Feature(names.get(0), shared.andThen(trait -> pair -> trait.of(pair.first))),
                new Feature(names.get(1), shared.andThen(trait -> pair -> trait.of(pair.second))));
    }

    public String name() {
        return name;
    }

    Formula on(Evidence evidence) {
        return preparation.apply(evidence);
    }
}
