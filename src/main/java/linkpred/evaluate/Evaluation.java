package linkpred.evaluate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import linkpred.graph.Pairs;
import linkpred.measure.Structure;
import linkpred.run.Job;
import linkpred.score.Scorer;
import org.jspecify.annotations.Nullable;

/**
 * Measures one scorer on a split that has positives, over all candidates and with no list of them: the positives' scores
 * cut the ranking into bins, and the negatives are counted into these a row at a time. Where that would take too long,
 * the head of the ranking still comes exactly from a top-n search, and only its tail from a sample of the rows. It takes
 * no shortcut that the measure has not declared in its {@link Structure}.
 */
public final class Evaluation {
    public static final int DEFAULT_TOP_K = 10;

    /** What one pass over the rows may cost before they are sampled. A constant, so that results are the same anywhere. */
    static final double BUDGET = 2e9;

    private static final int HEAD_FACTOR = 8;
    private static final int LONGEST_HEAD = 400_000;

    private final Scorer scorer;
    private final Structure structure;
    private final Split split;
    private final double budget;

    /** For any scorer of the split's visible graph. What its rows do not offer ranks last. */
    public Evaluation(Scorer scorer, Split split) {
        this(scorer, Structure.GENERAL, split, BUDGET);
    }

    Evaluation(Scorer scorer, Structure structure, Split split, double budget) {
        this.scorer = scorer;
        this.structure = structure;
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
                    ? new TopList(scorer, split, topN, topN, step).positives(counter(step), step)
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
            return metrics(curve.positivesInBest(topN), topN, curve, true, listed.ranks(topK), listed.hits(topK));
        }
    }

    private NegativeCounter counter(Job job) {
        RowReader reader = new RowReader(scorer, split, job);
        return switch (structure) {
            case GENERAL -> new RowScanCounter(reader, false, budget);
            case LOCAL -> new RowScanCounter(reader, true, budget);
            case MONOTONE_IN_STRENGTHS -> new MonotoneCounter(reader, budget, job);
        };
    }

    private Metrics amongAll(int topN, int topK, Job job) {
        NegativeCounter counter = counter(job);
        StratifiedSample rows = counter.rows(job);
        if (rows.exact()) {
            NegativeCounter.Counts counts = counter.counts(rows, topK, job);
            Curve curve = withTail(new Curve(counts.negatives().length), counts.thresholds(), 1, counts.negatives());
            return metrics(curve.positivesInBest(topN), topN, curve, true, counts.ranks(), null);
        }
        // The search comes first, as it is the part that may be refused.
        TopList top = new TopList(scorer, split, topN, headLength(topN), job);
        NegativeCounter.Positives positives = counter.positives(topK, job);
        double found = top.positives(counter, job);
        Curve curve = top.complete() ? top.head() : estimated(top, positives.scores(), counter, rows, job);
        return metrics(found, topN, curve, top.complete(), positives.ranks(), null);
    }

    /** A sample sees few pairs in both their orders, too few for the sparse upper part of a ranking. */
    private int headLength(int topN) {
        return scorer.symmetric() || split.graph().directed()
                ? topN
                : (int) Math.max(topN, Math.min(LONGEST_HEAD, (long) HEAD_FACTOR * topN));
    }

    /** The exact head, and below it the positives that are left, spread as those of the sample are. */
    private Curve estimated(TopList top, Scores positives, NegativeCounter counter, StratifiedSample rows, Job job) {
        Scores below = new Scores(job);
        for (int i = 0; i < positives.size(); i++) {
            if (positives.compare(i, top.lastScore(), top.lastTie()) <= 0) {
                below.addFrom(positives, i);
            }
        }
        if (below.size() == 0) {
            below.add(top.lastScore(), top.lastTie());
        }
        int count = below.size();
        below.add(top.lastScore(), top.lastTie());
        double positiveWeight = (split.positives().size() - top.head().positives()) / count;
        Thresholds thresholds = Thresholds.reserved(below, count, job);
        double[] negatives = counter.negatives(rows, thresholds, job);
        // The first bin is what the head already holds.
        negatives[0] = 0;
        return withTail(top.head(), thresholds, positiveWeight, negatives);
    }

    /** The negatives that nobody counted have no evidence. */
    private Curve withTail(Curve head, Thresholds thresholds, double positiveWeight, double[] negatives) {
        double unscored = split.negativeCount()
                - head.negatives()
                - Arrays.stream(negatives).sum();
        negatives[thresholds.bin(scorer.noEvidence(), 0)] += Math.max(0, unscored);
        return thresholds.extend(head, positiveWeight, negatives);
    }

    private double precisionOf(double found, int topN) {
        return found / Math.min(topN, split.candidateCount());
    }

    private Metrics metrics(
            double found, int topN, Curve curve, boolean exactCurve, RankCounter ranks, @Nullable Double hits) {
        List<String> sampled = new ArrayList<>(exactCurve ? List.of() : List.of("auroc", "averagePrecision"));
        if (!ranks.isExact()) {
            sampled.addAll(List.of("recallAtK", "ndcg", "mrr"));
        }
        int positives = split.positives().size();
        double precision = precisionOf(found, topN);
        return new Metrics(
                precision,
                found / positives,
                precision * split.candidateCount() / positives,
                split.negativeCount() == 0 ? null : curve.auroc(),
                curve.averagePrecision(),
                ranks.recallAtK(),
                ranks.ndcg(),
                ranks.mrr(),
                hits,
                positives,
                split.candidateCount(),
                split.unpredictable(),
                List.copyOf(sampled));
    }
}
