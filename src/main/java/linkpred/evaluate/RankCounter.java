package linkpred.evaluate;

import java.util.function.BiConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import linkpred.graph.Adjacency;
import linkpred.run.Job;
import linkpred.run.Key;

/**
 * The metrics that rank each source's positives within its own row. A row is treated as the whole ranking is: its
 * positives give the {@link Thresholds}, and its negatives are counted between them. The {@link Curve} that results holds
 * the exact rank of every positive, however deep, and a metric is read from that. Sources beyond the budget are sampled.
 */
final class RankCounter {
    private final StratifiedSample sample;
    private final int topK;
    private final int[] weights;
    private final double[] recalls;
    private final Job job;

    RankCounter(Split split, IntToDoubleFunction rowCost, double budget, int topK, Job job) {
        this.topK = topK;
        this.job = job;
        sample = StratifiedSample.of(
                sourcesWithPositives(split), rowCost, split.graph()::degree, false, budget, Key.UNLIMITED, job);
        weights = job.ints(split.graph().nodeCount());
        recalls = job.doubles(weights.length);
        for (int i = 0; i < sample.size(); i++) {
            weights[sample.items()[i]] = sample.weights()[i];
        }
        Adjacency hidden = split.positivesBySource();
        long mostPositives = IntStream.of(sources()).map(hidden::degree).max().orElse(0);
        job.reserveArray(job.concurrency() * mostPositives, Thresholds.BYTES_EACH);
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
        return weights[source] > 0;
    }

    /** Ranks a source's positives among its negatives, which the caller adds to their bins. Any thread may. */
    void rank(int source, Scores positives, BiConsumer<Thresholds, double[]> negatives) {
        if (includes(source)) {
            Thresholds thresholds = new Thresholds(positives, job);
            double[] bins = new double[thresholds.binCount()];
            negatives.accept(thresholds, bins);
            recalls[source] = thresholds.curve(bins).positivesInBest(topK) / positives.size();
        }
    }

    /** The mean, over the sources that have a positive, of the share of their positives that is among their best k. */
    double recallAtK() {
        double sum = IntStream.of(sources())
                .mapToDouble(source -> weights[source] * recalls[source])
                .sum();
        return sum / IntStream.of(sample.weights()).sum();
    }

    boolean isExact() {
        return sample.exact();
    }
}
