package linkpred.evaluate;

import java.util.Arrays;
import java.util.stream.IntStream;
import linkpred.graph.Order;
import linkpred.graph.Pairs;
import linkpred.run.Job;
import linkpred.score.Scorer;

/** A benchmark's positives and negatives, ranked among themselves. Each pair is scored, so every figure is exact. */
final class ListedPairs {
    private final Split split;
    private final Scorer scorer;
    private final Pairs negativePairs;
    private final Scores positives;
    private final Scores negatives;
    private final Job job;

    ListedPairs(Scorer scorer, Split split, Pairs negativePairs, Job job) {
        this.split = split;
        this.scorer = scorer;
        this.negativePairs = negativePairs;
        this.job = job;
        positives = Scores.of(split.positives(), scorer, split.candidates(), job);
        negatives = Scores.of(negativePairs, scorer, split.candidates(), job);
    }

    Curve curve() {
        Levels levels = new Levels(positives, job);
        long[] buckets = job.longs(levels.bucketCount());
        levels.count(negatives, 1, buckets);
        return levels.curve(buckets);
    }

    /** As the Open Graph Benchmark has it: a tie with the k-th negative is a miss, and with fewer than k all are hits. */
    double hits(int topK) {
        if (negatives.size() < topK) {
            return 1;
        }
        double bar = negatives.score(Order.falling(negatives.size(), negatives::score, job)[topK - 1]);
        return (double) IntStream.range(0, positives.size())
                        .filter(pair -> positives.score(pair) > bar)
                        .count()
                / positives.size();
    }

    double recallAtK(int topK) {
        RecallAtK recall = new RecallAtK(split, source -> 0, Double.POSITIVE_INFINITY, topK, job);
        BySource positiveRows = new BySource(split.positives(), positives);
        BySource negativeRows = new BySource(negativePairs, negatives);
        for (int source : recall.sources()) {
            job.check();
            Scores others = negativeRows.row(source);
            recall.rank(source, positiveRows.row(source), (levels, buckets) -> levels.count(others, 1, buckets), job);
        }
        return recall.mean();
    }

    /** The pairs of a list in every order that the candidates allow, each with its score in that order. */
    private final class BySource {
        private final long[] sorted;
        private final Scores places;
        private final Scores row = new Scores(job);

        BySource(Pairs pairs, Scores best) {
            Pairs orders = new Pairs(job.reserveArray(2L * pairs.size(), Pairs.BYTES_EACH));
            Scores repeated = new Scores(job);
            for (int pair = 0; pair < pairs.size(); pair++) {
                orders.add(pairs.source(pair), pairs.target(pair));
                repeated.addFrom(best, pair);
                if (split.candidates().allowsSwapped(pairs.source(pair), pairs.target(pair))) {
                    orders.add(pairs.target(pair), pairs.source(pair));
                    repeated.addFrom(best, pair);
                }
            }
            boolean sameBothWays = scorer.symmetric() || split.graph().directed();
            places = sameBothWays ? repeated : Scores.inOrder(orders, scorer, job);
            sorted = job.longs(orders.size());
            Arrays.setAll(sorted, order -> Pairs.pack(orders.source(order), order));
            Arrays.sort(sorted);
        }

        /** Valid until the next is asked for. */
        Scores row(int source) {
            row.clear();
            int found = Arrays.binarySearch(sorted, Pairs.pack(source, 0));
            for (int i = found < 0 ? ~found : found; i < sorted.length && Pairs.sourceOf(sorted[i]) == source; i++) {
                row.addFrom(places, Pairs.targetOf(sorted[i]));
            }
            return row;
        }
    }
}
