package linkpred.evaluate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How well one predictor did on one split.
 *
 * @param hits null unless the split lists its negatives
 * @param sampled the names of the figures that are estimates
 */
public record Metrics(
        double precision,
        double recall,
        double lift,
        double auroc,
        double averagePrecision,
        double recallAtK,
        @Nullable Double hits,
        long positives,
        long candidates,
        long unpredictable,
        List<String> sampled) {

    /** The columns of {@code linkpred.evaluate}, by name. */
    public Map<String, @Nullable Object> columns(String predictor, long millis) {
        Map<String, @Nullable Object> columns = new LinkedHashMap<>();
        columns.put("predictor", predictor);
        columns.put("precision", precision);
        columns.put("recall", recall);
        columns.put("lift", lift);
        columns.put("auroc", auroc);
        columns.put("averagePrecision", averagePrecision);
        columns.put("recallAtK", recallAtK);
        columns.put("hits", hits);
        columns.put("positives", positives);
        columns.put("candidates", candidates);
        columns.put("unpredictable", unpredictable);
        columns.put("sampled", sampled);
        columns.put("millis", millis);
        return columns;
    }
}
