package linkpred.evaluate;

import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/**
 * How well one predictor did on one split.
 *
 * @param auroc null if no candidate is a negative
 * @param hits null unless the split lists its negatives
 * @param sampled the names of the figures that are estimates
 */
public record Metrics(
        double precision,
        double recall,
        double lift,
        @Nullable Double auroc,
        double averagePrecision,
        double recallAtK,
        double ndcg,
        double mrr,
        @Nullable Double hits,
        long positives,
        long candidates,
        long unpredictable,
        List<String> sampled) {

    /** The columns of {@code linkpred.evaluate} by name, less the time, which would make two equal models differ. */
    public Map<String, @Nullable Object> columns(String predictor) {
        Map<String, @Nullable Object> columns = new LinkedHashMap<>();
        columns.put("predictor", predictor);
        for (RecordComponent column : Metrics.class.getRecordComponents()) {
            columns.put(
                    column.getName(), Failable.get(() -> column.getAccessor().invoke(this)));
        }
        return columns;
    }
}
