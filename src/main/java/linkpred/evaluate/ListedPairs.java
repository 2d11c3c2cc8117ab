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
        Thresholds thresholds = Thresholds.reserved(positives, positives.size(), job);
        double[] bins = job.doubles(thresholds.binCount());
        thresholds.count(negatives, 1, bins);
        return thresholds.curve(bins);
    }

    /** As the Open Graph Benchmark has it: a tie with the k-th negative is a miss, and with fewer than k all are hits. */
    double hits(int topK) {
        if (negatives.size() < topK) {
            return 1;
        }
        double kth = negatives.score(Order.falling(negatives.size(), negatives::score, job)[topK - 1]);
        return (double) IntStream.range(0, positives.size())
                        .filter(pair -> positives.score(pair) > kth)
                        .count()
                / positives.size();
    }

    RankCounter ranks(int topK) {
        RankCounter ranks = RankCounter.exact(split, topK, job);
        BySource positiveRows = new BySource(split.positives(), positives);
        BySource negativeRows = new BySource(negativePairs, negatives);
        for (int source : ranks.sources()) {
            job.check();
            Scores others = negativeRows.row(source);
            ranks.rank(source, positiveRows.row(source), (thresholds, bins) -> thresholds.count(others, 1, bins));
        }
        return ranks;
    }

    /** The pairs of a list in every order that the candidates allow, each with its score in that order. */
    private final class BySource {
        private final long[] sorted;
        private final Scores scores;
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
            scores = sameBothWays ? repeated : Scores.inOrder(orders, scorer, job);
            sorted = job.longs(orders.size());
            Arrays.setAll(sorted, order -> Pairs.pack(orders.source(order), order));
            Arrays.sort(sorted);
        }

        /** Valid until the next is asked for. */
        Scores row(int source) {
            row.clear();
            int found = Arrays.binarySearch(sorted, Pairs.pack(source, 0));
            for (int i = found < 0 ? ~found : found; i < sorted.length && Pairs.sourceOf(sorted[i]) == source; i++) {
                row.addFrom(scores, Pairs.targetOf(sorted[i]));
            }
            return row;
        }
    }
}
