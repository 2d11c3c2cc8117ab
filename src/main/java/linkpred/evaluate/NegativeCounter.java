package linkpred.evaluate;

import linkpred.rank.Links;
import linkpred.run.Job;

/** Counts a split's candidates by their place in one scorer's ranking, without keeping them. */
interface NegativeCounter {
    /**
     * What the rows of the positives tell.
     *
     * @param places of all the positives, or of a uniform sample of them
     * @param everySource whether {@code recallAtK} is exact
     */
    record Positives(Scores places, double recallAtK, boolean everySource) {}

    /** The candidates at one place. Without a positive the negatives change nothing, and need not have been counted. */
    record Tie(double positives, double negatives) {}

    /** The levels of all the positives, with the negatives in each of their buckets. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Whole(Levels levels, double[] negatives, double recallAtK, boolean everySource) {}

    /** From all the rows. */
    default Whole whole(Sample rows, int topK, Job job) {
        Positives positives = positives(topK, job);
        Levels levels = new Levels(positives.places(), job);
        return new Whole(levels, negatives(rows, levels, job), positives.recallAtK(), positives.everySource());
    }

    Positives positives(int topK, Job job);

    /** The sources whose rows {@link #negatives} can afford. */
    Sample rows(Job job);

    /** The negatives in each bucket. Those with no evidence may be left out. */
    double[] negatives(Sample rows, Levels levels, Job job);

    /** Exactly the candidates that tie with the last link of a list. */
    Tie tiedWithLast(Links best, Job job);
}
