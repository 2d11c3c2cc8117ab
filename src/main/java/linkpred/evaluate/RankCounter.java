package linkpred.evaluate;

import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import linkpred.graph.Adjacency;
import linkpred.run.Job;
import linkpred.run.Key;
import org.jspecify.annotations.Nullable;

/**
 * The metrics that rank each source's positives within its own row. A row is treated as the whole ranking is: its
 * positives give the {@link Thresholds}, and its negatives are counted between them. The {@link Curve} that results holds
 * the exact rank of every positive, however deep, and a metric is read from that. Sources beyond the budget are sampled.
 */
final class RankCounter {
    private static final int BYTES_PER_ROW = 48;

    private record RowMetrics(int positives, double recall, double ndcg, double reciprocalRanks) {}

    private final StratifiedSample sample;
    private final int topK;
    private final double[] discounts;
    private final double[] harmonic;

    /** Each source's position in the sample, plus 1. */
    private final int[] positions;

    private final @Nullable RowMetrics[] rows;
    private final Job job;

    RankCounter(Split split, IntToDoubleFunction rowCost, double budget, int topK, Job job) {
        this.topK = topK;
        this.job = job;
        sample = StratifiedSample.of(
                sourcesWithPositives(split), rowCost, split.graph()::degree, false, budget, Key.UNLIMITED, job);
        positions = job.ints(split.graph().nodeCount());
        rows = new RowMetrics[job.reserveArray(sample.size(), BYTES_PER_ROW)];
        for (int i = 0; i < sample.size(); i++) {
            positions[sample.items()[i]] = i + 1;
        }
        // A benchmark's list may hold a pair many times.
        long longestRow = split.negatives() == null ? positions.length : split.candidateCount();
        discounts = partialSums(Math.min(topK, longestRow), rank -> Math.log(2) / Math.log(rank + 1.0), job);
        harmonic = partialSums(longestRow, rank -> 1.0 / rank, job);
        Adjacency hidden = split.positivesBySource();
        long mostPositives = IntStream.of(sources()).map(hidden::degree).max().orElse(0);
        job.reserveArray(job.concurrency() * mostPositives, Thresholds.BYTES_EACH);
    }

    private static double[] partialSums(long count, IntToDoubleFunction term, Job job) {
        double[] sums = job.doubles(count + 1);
        for (int rank = 1; rank < sums.length; rank++) {
            sums[rank] = sums[rank - 1] + term.applyAsDouble(rank);
        }
        return sums;
    }

    /** For every source that has a positive. */
    static RankCounter exact(Split split, int topK, Job job) {
        return new RankCounter(split, _ -> 0, Double.POSITIVE_INFINITY, topK, job);
    }

    static int[] sourcesWithPositives(Split split) {
        Adjacency hidden = split.positivesBySource();
        return IntStream.range(0, hidden.nodeCount())
                .filter(node -> hidden.degree(node) > 0)
                .toArray();
    }

    /** Those that must be {@link #rank ranked}. */
    int[] sources() {
        return sample.items();
    }

    boolean includes(int source) {
        return positions[source] > 0;
    }

    /** Ranks a source's positives among its negatives, which the caller adds to their bins. Any thread may. */
    void rank(int source, Scores positives, BiConsumer<Thresholds, double[]> negatives) {
        if (includes(source)) {
            Thresholds thresholds = new Thresholds(positives, job);
            double[] bins = new double[thresholds.binCount()];
            negatives.accept(thresholds, bins);
            Curve curve = thresholds.curve(bins);
            int count = positives.size();
            rows[positions[source] - 1] = new RowMetrics(
                    count,
                    curve.positivesInBest(topK) / count,
                    curve.discountedGain(discounts) / discounts[Math.min(count, topK)],
                    curve.reciprocalRanks(harmonic));
        }
    }

    /** The mean, over the sources that have a positive, of the share of their positives that is among their best k. */
    double recallAtK() {
        return sum(RowMetrics::recall) / sum(_ -> 1);
    }

    /** The mean over those sources of the normalised discounted cumulative gain at k (Järvelin and Kekäläinen, 2002). */
    double ndcg() {
        return sum(RowMetrics::ndcg) / sum(_ -> 1);
    }

    /** The filtered mean reciprocal rank (Bordes et al., 2013). A positive that lies in two rows counts in both. */
    double mrr() {
        return sum(RowMetrics::reciprocalRanks) / sum(RowMetrics::positives);
    }

    private double sum(ToDoubleFunction<RowMetrics> value) {
        return IntStream.range(0, rows.length)
                .mapToDouble(i -> sample.weights()[i] * value.applyAsDouble(Objects.requireNonNull(rows[i])))
                .sum();
    }

    boolean isExact() {
        return sample.exact();
    }
}
