package linkpred.learn;

import java.util.List;
import linkpred.run.Config;
import linkpred.run.Key;
import org.jspecify.annotations.Nullable;

/** How to train: the values of the training keys. No names of features stand for the default ones. */
public record TrainingConfig(
        List<String> features,
        List<String> nodeProperties,
        double maxCorrelation,
        @Nullable Double negativeRatio,
        long seed) {

    public static final Key<List<String>> FEATURES =
            Key.names("features", "The features to use. Every measure is one.").byDefault("all that are quick");
    public static final Key<List<String>> NODE_PROPERTIES =
            Key.names("nodeProperties", "Node properties to compare too: numbers, categories, lists or embeddings.");
    public static final Key<Double> MAX_CORRELATION = Key.number(
                    "maxCorrelation",
                    "a number above 0 and at most 1",
                    value -> value > 0 && value <= 1,
                    "Of two features whose rank correlation is above this, the weaker is dropped.")
            .orElse(0.95);
    public static final Key<Double> NEGATIVE_RATIO = Key.number(
                    "negativeSamplingRatio",
                    "a number above 0",
                    value -> value > 0 && Double.isFinite(value),
                    "How many non-links to draw for each link.")
            .byDefault("chosen from the data");
    public static final Key<Long> SEED = Key.seed("randomSeed", "The same seed and graph give the same model.")
            .orElse(42L);

    public static final List<Key<?>> KEYS = List.of(FEATURES, NODE_PROPERTIES, MAX_CORRELATION, NEGATIVE_RATIO, SEED);

    public static TrainingConfig of(Config config) {
        return new TrainingConfig(
                config.getOr(FEATURES, List.of()),
                config.getOr(NODE_PROPERTIES, List.of()),
                config.get(MAX_CORRELATION),
                config.find(NEGATIVE_RATIO),
                config.get(SEED));
    }
}
