package linkpred.procedure;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import linkpred.learn.Trainer;
import linkpred.learn.TrainingConfig;
import linkpred.measure.Measure;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Key;
import linkpred.run.Spelling;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code predictors}, checked.
 *
 * @param settings the values of the keys that it takes, as the entry gave them
 */
record PredictorSpec(Kind kind, String name, Config settings) {
    enum Kind {
        MEASURE,
        SUPERVISED,
        STORED
    }

    static PredictorSpec of(Map<String, @Nullable Object> given) {
        String model = Config.peek(given, ByModel.MODEL);
        String name = Config.peek(given, Request.MEASURE);
        if (model != null) {
            return new PredictorSpec(Kind.STORED, model, settings(given, ByModel.MODEL, List.of()));
        } else if (name == null) {
            throw new BadInput(
                    "A map in `predictors` needs `measure` or `model`, but one is " + Spelling.show(given) + ".");
        } else if (name.strip().equalsIgnoreCase(Trainer.SUPERVISED)) {
            return new PredictorSpec(
                    Kind.SUPERVISED, Trainer.SUPERVISED, settings(given, Request.MEASURE, TrainingConfig.KEYS));
        }
        Measure measure = measureNamed(name);
        return new PredictorSpec(Kind.MEASURE, measure.name(), settings(given, Request.MEASURE, measure.keys()));
    }

    private static Measure measureNamed(String name) {
        try {
            return MeasureCalls.CATALOG.named(name);
        } catch (BadInput unknown) {
            throw new BadInput(unknown.getMessage()
                    + " `predictors` also takes 'supervised', and a stored model as {model: 'name'}.");
        }
    }

    private static Config settings(Map<String, @Nullable Object> given, Key<String> naming, List<Key<?>> keys) {
        return Config.parse(given, Request.keys(List.of(naming), keys)).only(keys);
    }

    /** For the kind {@code MEASURE}. */
    Measure measure() {
        return MeasureCalls.CATALOG.named(name);
    }

    /** Its name, with as much more as tells it from the others. */
    String nameAmong(List<PredictorSpec> all) {
        if (all.stream().filter(other -> other.name.equals(name)).count() == 1) {
            return name;
        } else if (kind == Kind.STORED) {
            return "{model: " + Spelling.show(name) + "}";
        }
        Map<String, Object> given =
                settings.given(kind == Kind.MEASURE ? measure().keys() : TrainingConfig.KEYS);
        return given.isEmpty()
                ? name
                : given.entrySet().stream()
                        .map(key -> key.getKey() + ": "
                                + (Objects.equals(key.getValue(), Key.UNLIMITED)
                                        ? "Infinity"
                                        : Spelling.show(key.getValue())))
                        .collect(Collectors.joining(", ", name + " {", "}"));
    }
}
