package linkpred.rank;

import java.util.List;
import linkpred.run.Config;
import linkpred.run.Key;

/** How much of the ranking is asked for. A limit that is not set is {@link Key#UNLIMITED} or −Infinity. */
public record Limits(int topK, int topN, double threshold) {
    private static final int DEFAULT_TOP_K = 10;
    private static final int DEFAULT_TOP_N = 100;

    public static final Key<Integer> TOP_K = Key.count("topK", 1, "The best k rows for each source.")
            .byDefault(DEFAULT_TOP_K + " if sources is given and no limit is");
    public static final Key<Integer> TOP_N =
            Key.count("topN", 1, "The best n rows in all.").byDefault(DEFAULT_TOP_N + " if there is no other limit");
    public static final Key<Double> THRESHOLD =
            Key.number("threshold", "a number", _ -> true, "Only scores at or above this.");
    public static final List<Key<?>> KEYS = List.of(TOP_K, TOP_N, THRESHOLD);

    public static Limits of(Config config, boolean hasSources) {
        if (!config.has(TOP_K) && !config.has(TOP_N) && !config.has(THRESHOLD)) {
            return hasSources ? ofTopK(DEFAULT_TOP_K) : ofTopN(DEFAULT_TOP_N);
        }
        return new Limits(
                // A huge topK still asks for rows by source.
                config.has(TOP_K) ? Math.min(config.get(TOP_K), Key.UNLIMITED - 1) : Key.UNLIMITED,
                config.getOr(TOP_N, Key.UNLIMITED),
                config.getOr(THRESHOLD, Double.NEGATIVE_INFINITY));
    }

    public static Limits ofTopK(int k) {
        return new Limits(k, Key.UNLIMITED, Double.NEGATIVE_INFINITY);
    }

    public static Limits ofTopN(int n) {
        return new Limits(Key.UNLIMITED, n, Double.NEGATIVE_INFINITY);
    }

    public boolean bySource() {
        return topK != Key.UNLIMITED;
    }
}
