package linkpred.procedure;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import linkpred.evaluate.Predictor;
import linkpred.evaluate.QuickMeasures;
import linkpred.evaluate.Split;
import linkpred.graph.Sides;
import linkpred.measure.Measure;
import linkpred.rank.Candidates;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.run.Spelling;
import org.jspecify.annotations.Nullable;

/** The predictors that a call to {@code linkpred.evaluate} compares. */
final class Lineup {
    static final Key<List<Map<String, @Nullable Object>>> PREDICTORS = Key.of(
                    "predictors",
                    "a list, not empty, of measure names, 'supervised', or maps such as {measure: 'katz', beta: 0.01} or {model: 'friends'}",
                    "What to compare.",
                    Lineup::read)
            .byDefault("the measures that are quick on this graph");

    private record Entry(Measure measure, Config config) {}

    private final List<Entry> entries;

    Lineup(Config config) {
        entries = config.getOr(PREDICTORS, List.of()).stream()
                .map(Lineup::entry)
                .distinct()
                .toList();
    }

    private static @Nullable List<Map<String, @Nullable Object>> read(Object value) {
        List<?> items = value instanceof List<?> list ? list : List.of(value);
        return !items.isEmpty() && items.stream().allMatch(item -> item instanceof String || item instanceof Map)
                ? items.stream()
                        .map(item -> Calls.map(item instanceof String ? Map.of(Request.MEASURE.name(), item) : item))
                        .toList()
                : null;
    }

    private static Entry entry(Map<String, @Nullable Object> given) {
        String name = Config.peek(given, Request.MEASURE);
        if (name == null) {
            throw new BadInput(
                    "A map in `predictors` needs `measure` or `model`, but one is " + Spelling.show(given) + ".");
        }
        Measure measure = MeasureCalls.CATALOG.named(name);
        return new Entry(
                measure,
                Config.parse(given, Request.keys(List.of(Request.MEASURE), measure.keys()))
                        .only(measure.keys()));
    }

    List<Predictor> predictors(Split split, Who sources, Who targets, Job job) {
        Candidates candidates = split.candidates();
        if (entries.isEmpty()) {
            boolean twoSided = Sides.areOpposite(split.graph(), candidates.sources(), candidates.targets());
            List<Measure> able = MeasureCalls.CATALOG.measures().stream()
                    .filter(measure -> !twoSided || measure.crossesSides())
                    .toList();
            return QuickMeasures.among(able, split, job).stream()
                    .map(measure -> Predictor.of(measure, Config.EMPTY))
                    .toList();
        }
        for (Entry entry : entries) {
            if (sources.label != null && targets.label != null && !entry.measure.crossesSides()) {
                Question.requireNotTwoSided(candidates, entry.measure.name(), sources.label, targets.label);
            }
        }
        return entries.stream()
                .map(entry -> Predictor.of(entry.measure, entry.config).named(nameOf(entry)))
                .toList();
    }

    /** Its keys are added only where they tell it from another entry. */
    private String nameOf(Entry entry) {
        Map<String, Object> keys = entry.config.given(entry.measure.keys());
        boolean alone = entries.stream()
                        .filter(other -> other.measure.equals(entry.measure))
                        .count()
                == 1;
        return alone || keys.isEmpty()
                ? entry.measure.name()
                : keys.entrySet().stream()
                        .map(key -> key.getKey() + ": "
                                + (Objects.equals(key.getValue(), Key.UNLIMITED) ? "Infinity" : key.getValue()))
                        .collect(Collectors.joining(", ", entry.measure.name() + " {", "}"));
    }
}
