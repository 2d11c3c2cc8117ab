package linkpred.procedure;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import linkpred.graph.GraphSpec;
import linkpred.measure.Measure;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Key;
import linkpred.store.Store;
import org.jspecify.annotations.Nullable;

/** A call's checked config, with the graph and the scoring that it names. */
record Request(Config config, GraphSpec spec, Scoring scoring) {
    static final Key<String> MEASURE =
            Key.text("measure", "The measure to score with.").byDefault("adamicAdar, or rp3beta across two sides");
    /** The keys that say what to score with. */
    static final List<Key<?>> SCORING_KEYS = List.of(MEASURE, ByModel.MODEL);

    /** @param callKeys the keys that the call takes beside those of the graph and the measure */
    static Request byMeasure(Measure measure, Map<String, @Nullable Object> given, List<Key<?>> callKeys) {
        return byMeasure(measure, /* named= */ true, given, callKeys);
    }

    private static Request byMeasure(
            Measure measure, boolean named, Map<String, @Nullable Object> given, List<Key<?>> callKeys) {
        Config config = Config.parse(given, keys(callKeys, GraphSpec.KEYS, measure.keys()));
        return new Request(config, GraphSpec.of(config), new Scoring.ByMeasure(measure, config, named));
    }

    /** For the calls whose config says what to score with, and holds a {@link Question}. */
    static Request byConfig(Map<String, @Nullable Object> given, List<Key<?>> callKeys, Store store) {
        return byConfig(given, callKeys, store, spec -> Question.crossesSides(given, spec, store));
    }

    /** @param crossesSides whether the call's question does on a graph, which decides the default measure */
    static Request byConfig(
            Map<String, @Nullable Object> given,
            List<Key<?>> callKeys,
            Store store,
            Predicate<GraphSpec> crossesSides) {
        String model = Config.peek(given, ByModel.MODEL);
        if (model != null) {
            return byModel(model, Config.parse(given, keys(SCORING_KEYS, callKeys, GraphSpec.KEYS)), store);
        }
        String named = Config.peek(given, MEASURE);
        String name = named != null
                ? named
                : crossesSides.test(GraphSpec.of(Config.peek(given, GraphSpec.KEYS))) ? "rp3beta" : "adamicAdar";
        return byMeasure(MeasureCalls.CATALOG.named(name), named != null, given, keys(SCORING_KEYS, callKeys));
    }

    private static Request byModel(String name, Config call, Store store) {
        if (call.has(MEASURE)) {
            throw new BadInput("`measure` and `model` both say what to score with. Leave one of them out.");
        }
        ByModel scoring = new ByModel(name, call, store);
        return new Request(scoring.config, scoring.spec, scoring);
    }

    @SafeVarargs
    static List<Key<?>> keys(List<? extends Key<?>>... groups) {
        List<Key<?>> keys = new ArrayList<>();
        for (List<? extends Key<?>> group : groups) {
            keys.addAll(group);
        }
        return keys;
    }
}
