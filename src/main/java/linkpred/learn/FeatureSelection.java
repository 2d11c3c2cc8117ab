package linkpred.learn;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import linkpred.learn.boost.Examples;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * A filter method of feature selection. It drops the features that do not tell positives from negatives, and of those that
 * are strongly correlated, all but the one that does it best. It works on ranks, so no feature's scale matters, and on a
 * sample of the examples, so its cost is bounded.
 *
 * @param kept the best first
 * @param aurocs of each feature alone, unless the examples lack a positive or a negative
 */
record FeatureSelection(List<String> kept, List<TrainingReport.Dropped> dropped, Map<String, Double> aurocs) {
    private static final int MAX_ROWS = 1 << 15;
    /** An AUROC within this many standard errors of 0.5 may well be chance. */
    private static final double MIN_Z_SCORE = 3;

    static FeatureSelection of(List<String> names, Examples examples, double maxCorrelation, Job job) {
        int size = Math.min(MAX_ROWS, examples.size());
        int[] rows = IntStream.range(0, size)
                .map(i -> (int) ((long) i * examples.size() / size))
                .toArray();
        long positives =
                IntStream.of(rows).filter(row -> examples.labels()[row]).count();
        FeatureRanks[] ranks = new FeatureRanks[names.size()];
        job.forEach(
                ranks.length,
                feature -> ranks[feature] = new FeatureRanks(names.get(feature), examples.select(feature), rows, job));
        List<FeatureRanks> bestFirst = new ArrayList<>(List.of(ranks));
        bestFirst.sort(Comparator.comparingDouble(feature -> -Math.abs(feature.auroc - 0.5)));

        List<FeatureRanks> kept = new ArrayList<>();
        List<TrainingReport.Dropped> dropped = new ArrayList<>();
        Map<String, Double> aurocs = new HashMap<>();
        for (FeatureRanks feature : bestFirst) {
            job.check();
            String reason = reasonToDrop(feature, kept, maxCorrelation);
            if (reason == null) {
                kept.add(feature);
            } else {
                dropped.add(new TrainingReport.Dropped(feature.name, reason));
            }
            if (positives > 0 && positives < size) {
                aurocs.put(feature.name, feature.auroc);
            }
        }
        return new FeatureSelection(kept.stream().map(feature -> feature.name).toList(), dropped, aurocs);
    }

    private static @Nullable String reasonToDrop(FeatureRanks feature, List<FeatureRanks> kept, double maxCorrelation) {
        if (feature.constant) {
            return "It is the same for all pairs.";
        }
        for (FeatureRanks better : kept) {
            double correlation = feature.spearman(better);
            if (Math.abs(correlation) > maxCorrelation) {
                return String.format(Locale.ROOT, "Its rank correlation with %s is %.3f.", better.name, correlation);
            }
        }
        return feature.zScore < MIN_Z_SCORE
                ? String.format(Locale.ROOT, "It does not tell links from non-links: its AUROC is %.3f.", feature.auroc)
                : null;
    }
}
