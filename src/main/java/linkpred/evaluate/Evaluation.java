package linkpred.evaluate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import linkpred.graph.Pairs;
import linkpred.measure.Reach;
import linkpred.measure.Reach.Ring;
import linkpred.run.Job;
import linkpred.score.Scorer;
import org.jspecify.annotations.Nullable;

/**
 * Measures one scorer on a split that has positives, over all candidates and with no list of them: the positives' scores
 * cut the ranking into buckets, and the negatives are counted into these a row at a time. Where that would take too long,
 * the head of the ranking still comes exactly from a top-n search, and only the rest from a sample of the rows.
 */
public final class Evaluation {
    public static final int DEFAULT_TOP_K = 10;

    /** What one pass over the rows may cost before they are sampled. A constant, so that results are the same anywhere. */
    static final double BUDGET = 2e9;

    private static final int HEAD_FACTOR = 8;
    private static final int LONGEST_HEAD = 400_000;

    private final Scorer scorer;
    private final Reach reach;
    private final Split split;
    private final double budget;

    /** For any scorer of the split's visible graph. What its rows do not offer ranks last. */
    public Evaluation(Scorer scorer, Split split) {
        this(scorer, Reach.WHOLE_GRAPH, split, BUDGET);
    }

    Evaluation(Scorer scorer, Reach reach, Split split, double budget) {
        this.scorer = scorer;
        this.reach = reach;
        this.split = split;
        this.budget = budget;
    }

    /** The exact precision at the number of positives, for the cost of one top-n search. */
    public double precision(Job job) {
        return precision(split.positives().size(), job);
    }

    public double precision(int topN, Job job) {
        try (Job step = job.step()) {
            Pairs negatives = split.negatives();
            double found = negatives == null
                    ? new TopList(scorer, split, topN, topN, step).positives(census(step), step)
                    : new ListedPairs(scorer, split, negatives, step).curve().positivesInBest(topN);
            return precisionOf(found, topN);
        }
    }

    /** With precision and recall read at the number of positives. */
    public Metrics metrics(Job job) {
        return metrics(split.positives().size(), DEFAULT_TOP_K, job);
    }

    public Metrics metrics(int topN, int topK, Job job) {
        try (Job step = job.step()) {
            Pairs negatives = split.negatives();
            if (negatives == null) {
                return amongAll(topN, topK, step);
            }
            ListedPairs listed = new ListedPairs(scorer, split, negatives, step);
            Curve curve = listed.curve();
            return metrics(
                    curve.positivesInBest(topN), topN, curve, listed.recallAtK(topK), listed.hits(topK), List.of());
        }
    }

    private NegativeCounter census(Job job) {
        Sweep sweep = new Sweep(scorer, split, job);
        return reach.pair() == Ring.ENDS && reach.row() == Ring.EVERYTHING
                ? new ProductCensus(sweep, budget, job)
                : new RowCensus(sweep, reach.pair() != Ring.EVERYTHING, budget);
    }

    private Metrics amongAll(int topN, int topK, Job job) {
        NegativeCounter census = census(job);
        Sample rows = census.rows(job);
        if (rows.exact()) {
            NegativeCounter.Whole whole = census.whole(rows, topK, job);
            Curve curve = withRest(new Curve(), whole.levels(), 1, whole.negatives());
            return metrics(
                    curve.positivesInBest(topN),
                    topN,
                    curve,
                    whole.recallAtK(),
                    null,
                    whole.everySource() ? List.of() : List.of("recallAtK"));
        }
        // The search comes first, as it is the part that may be refused.
        TopList top = new TopList(scorer, split, topN, headLength(topN), job);
        NegativeCounter.Positives positives = census.positives(topK, job);
        double found = top.positives(census, job);
        Curve curve = top.complete() ? top.head() : estimated(top, positives.places(), census, rows, job);
        List<String> sampled = new ArrayList<>();
        if (!top.complete()) {
            sampled.addAll(List.of("auroc", "averagePrecision"));
        }
        if (!positives.everySource()) {
            sampled.add("recallAtK");
        }
        return metrics(found, topN, curve, positives.recallAtK(), null, List.copyOf(sampled));
    }

    /** A sample sees few pairs in both their orders, too few for the sparse upper part of a ranking. */
    private int headLength(int topN) {
        return scorer.symmetric() || split.graph().directed()
                ? topN
                : (int) Math.max(topN, Math.min(LONGEST_HEAD, (long) HEAD_FACTOR * topN));
    }

    /** The exact head, and below it the positives that are left, spread as those of the sample are. */
    private Curve estimated(TopList top, Scores places, NegativeCounter census, Sample rows, Job job) {
        Scores below = new Scores(job);
        for (int i = 0; i < places.size(); i++) {
            if (places.compare(i, top.lastScore(), top.lastTie()) <= 0) {
                below.addFrom(places, i);
            }
        }
        if (below.size() == 0) {
            below.add(top.lastScore(), top.lastTie());
        }
        int count = below.size();
        below.add(top.lastScore(), top.lastTie());
        double each = (split.positives().size() - top.head().positives()) / count;
        Levels levels = new Levels(below, count, job);
        double[] negatives = census.negatives(rows, levels, job);
        // The first bucket is what the head already holds.
        negatives[0] = 0;
        return withRest(top.head(), levels, each, negatives);
    }

    private Curve withRest(Curve curve, Levels levels, double each, double[] negatives) {
        double unscored = split.negativeCount()
                - curve.negatives()
                - Arrays.stream(negatives).sum();
        negatives[levels.bucket(scorer.noEvidence(), 0)] += Math.max(0, unscored);
        return levels.extend(curve, each, bucket -> negatives[bucket]);
    }

    private double precisionOf(double found, int topN) {
        return found / Math.min(topN, split.candidateCount());
    }

    private Metrics metrics(
            double found, int topN, Curve curve, double recallAtK, @Nullable Double hits, List<String> sampled) {
        int positives = split.positives().size();
        double precision = precisionOf(found, topN);
        return new Metrics(
                precision,
                found / positives,
                precision * split.candidateCount() / positives,
                curve.auroc(),
                curve.averagePrecision(),
                recallAtK,
                hits,
                positives,
                split.candidateCount(),
                split.unpredictable(),
                sampled);
    }
}
