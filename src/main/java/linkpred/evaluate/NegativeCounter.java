package linkpred.evaluate;

import linkpred.rank.Links;
import linkpred.run.Job;

/** Counts a split's negatives by where they rank among its positives, without keeping them. */
sealed interface NegativeCounter permits RowScanCounter, MonotoneCounter {
    /**
     * What the rows of the positives tell.
     *
     * @param scores of all the positives, or of a uniform sample of them
     */
    record Positives(Scores scores, RankCounter ranks) {}

    /** The thresholds of all the positives, with the negatives in each of their bins. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Counts(Thresholds thresholds, double[] negatives, RankCounter ranks) {}

    /** The candidates that have one score. Without a positive the negatives change nothing, and may be left at 0. */
    record Tie(double positives, double negatives) {}

    /** The sources whose rows {@link #negatives} can afford. */
    StratifiedSample rows(Job job);

    Positives positives(int topK, Job job);

    /** The negatives in each bin. Those with no evidence may be left out. */
    double[] negatives(StratifiedSample rows, Thresholds thresholds, Job job);

    /** Both, where the rows are all there are. */
    default Counts counts(StratifiedSample rows, int topK, Job job) {
        Positives positives = positives(topK, job);
        Thresholds thresholds =
                Thresholds.reserved(positives.scores(), positives.scores().size(), job);
        return new Counts(thresholds, negatives(rows, thresholds, job), positives.ranks());
    }

    /** Exactly the candidates that tie with the last link of a list. */
    Tie tiedWithLast(Links best, Job job);
}
