package linkpred.learn;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What training found out. Nothing in it changes a score.
 *
 * @param metrics the columns of {@code linkpred.evaluate} for the model, and the shortlist's recall
 * @param baseline the same columns for the best single measure
 * @param features the most important first
 */
public record TrainingReport(
        Map<String, @Nullable Object> metrics,
        Map<String, @Nullable Object> baseline,
        List<Kept> features,
        List<Dropped> dropped) {

    /** The metrics of a model that has been given a name. */
    public Map<String, @Nullable Object> metricsOf(String name) {
        Map<String, @Nullable Object> named = new LinkedHashMap<>(metrics);
        named.put("predictor", name);
        return named;
    }

    /** Its importance is its share of how far all features move the log-odds. */
    public record Kept(
            String name, double importance, @Nullable Double auroc) {
        public Map<String, @Nullable Object> columns() {
            Map<String, @Nullable Object> columns = new TreeMap<>(Map.of("name", name, "importance", importance));
            columns.put("auroc", auroc);
            return columns;
        }
    }

    public record Dropped(String name, String reason) {
        public Map<String, Object> columns() {
            return new TreeMap<>(Map.of("name", name, "reason", reason));
        }
    }
}
