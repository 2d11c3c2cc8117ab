package linkpred.score;

/**
 * A row's targets with rough scores, all above 0. Where links are known, none is linked to the source. To round a
 * score and find its place costs ten times as much as to sum it, so a histogram of the rough scores first tells which
 * few are likely to count.
 */
public abstract class ScoreBuffer {
    protected int[] targets = {};
    protected double[] rough = {};
    protected int[] ties = {};
    protected int size;
    /** Whether equal rough scores are sure to be equal scores. They are in a row that has no floor and no limit. */
    protected boolean decisive;

    private final Histogram histogram = new Histogram();

    public final int size() {
        return size;
    }

    /** The array itself, for inner loops, as are the next two. Never write to them. */
    public final int[] targets() {
        return targets;
    }

    /** Each within {@link Rounding#SLACK} of the score. */
    public final double[] rough() {
        return rough;
    }

    public final int[] ties() {
        return ties;
    }

    /** As it is reported. */
    public abstract double score(int position);

    /** Offers the likely ones, and then others for as long as the floor shows that they can count. */
    final void offerTo(Collector row) {
        double offeredFrom = Double.POSITIVE_INFINITY;
        for (long count = row.limit(); offeredFrom > 0 && offeredFrom * Rounding.SLACK >= row.floor(); ) {
            double least = Math.min(offeredFrom, leastOfBest(rough, count));
            offerBetween(least, offeredFrom, row);
            offeredFrom = least;
            count *= Histogram.RETRY_FACTOR;
        }
    }

    private void offerBetween(double least, double below, Collector row) {
        double bar = Math.max(least, row.floor() / Rounding.SLACK);
        int refused = -1;
        double scored = Double.NaN;
        double score = 0;
        for (int i = next(0, bar); i < size; i = next(i + 1, bar)) {
            if (rough[i] >= below || (refused >= 0 && losesTieTo(i, refused))) {
                continue;
            }
            score = decisive && rough[i] == scored ? score : score(i);
            scored = rough[i];
            if (row.offer(targets[i], score, ties[i])) {
                bar = Math.max(least, row.floor() / Rounding.SLACK);
            } else {
                refused = i;
            }
        }
    }

    private boolean losesTieTo(int position, int other) {
        return decisive
                && rough[position] == rough[other]
                && targets[position] > targets[other]
                && ties[position] <= ties[other];
    }

    /** By itself, so that the loop over all scores holds no call. */
    private int next(int from, double bar) {
        double[] scores = rough;
        int position = from;
        while (position < size && scores[position] < bar) {
            position++;
        }
        return position;
    }

    /** A guess at a number that so many of the values reach, and few more. It is 0 if they are few in all. */
    protected final double leastOfBest(double[] values, long count) {
        return histogram.estimateKth(values, size, count);
    }
}
