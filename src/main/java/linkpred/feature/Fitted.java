package linkpred.feature;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import linkpred.run.Job;

/**
 * What features have computed from a whole graph, such as the confidences of rules, by name. Training fits it on the
 * visible links of each fold, so that it cannot leak, and the model stores it. It may come from anywhere, so a feature must
 * bear with an array that is absent or has another length. Nothing in it may stand for a node, as ids are reused.
 */
public record Fitted(Map<String, float[]> arrays) {
    public static final Fitted NONE = new Fitted(Map.of());

    /** Computes some of the arrays. Features that share a fitter share them. */
    @FunctionalInterface
    interface Fitter {
        /** The job holds their memory. */
        Map<String, float[]> fit(FeatureInput input, Job job);
    }

    /** All that these features need, from the input's graph. The job holds its memory. */
    public static Fitted of(List<Feature> features, FeatureInput input, Job job) {
        Map<String, float[]> arrays = new HashMap<>();
        features.stream()
                .map(Feature::fitter)
                .filter(Objects::nonNull)
                .distinct()
                .forEach(fitter -> arrays.putAll(fitter.fit(input, job)));
        return new Fitted(Map.copyOf(arrays));
    }
}
