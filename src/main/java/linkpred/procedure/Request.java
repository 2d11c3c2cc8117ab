package linkpred.procedure;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
            Key.text("measure", "The measure to score with.").orElse("adamicAdar");
    /** The keys that say what to score with. */
    static final List<Key<?>> SCORING_KEYS = List.of(MEASURE, ByModel.MODEL);

    /** @param callKeys the keys that the call takes beside those of the graph and the measure */
    static Request byMeasure(Measure measure, Map<String, @Nullable Object> given, List<Key<?>> callKeys) {
        Config config = Config.parse(given, keys(callKeys, GraphSpec.KEYS, measure.keys()));
        return new Request(config, GraphSpec.of(config), new Scoring.ByMeasure(measure, config));
    }

    /** For the calls whose config says what to score with. */
    static Request byConfig(Map<String, @Nullable Object> given, List<Key<?>> callKeys, Store store) {
        String model = Config.peek(given, ByModel.MODEL);
        if (model != null) {
            return byModel(model, Config.parse(given, keys(SCORING_KEYS, callKeys, GraphSpec.KEYS)), store);
        }
        String name = Objects.requireNonNullElse(Config.peek(given, MEASURE), Config.EMPTY.get(MEASURE));
        return byMeasure(MeasureCalls.CATALOG.named(name), given, keys(SCORING_KEYS, callKeys));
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
