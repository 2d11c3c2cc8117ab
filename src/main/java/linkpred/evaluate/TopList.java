package linkpred.evaluate;

import linkpred.rank.Limits;
import linkpred.rank.Links;
import linkpred.rank.Ranking;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Scorer;
import linkpred.score.TieOrder;

/**
 * The exact head of a ranking, from the same search that answers {@code linkpred.predict}. It asks for somewhat more than
 * n, so that a run of ties at the n-th place mostly ends within the list and need not be counted.
 */
final class TopList {
    private static final int SPARE_DIVISOR = 4;

    private final int n;
    private final Links best;
    private final Curve head = new Curve(0);
    private final boolean complete;

    /** The list is at least {@code length} long, which is n or more. */
    TopList(Scorer scorer, Split split, int n, int length, Job job) {
        this.n = n;
        int asked = (int) Math.min(Key.UNLIMITED, length + 1L + length / SPARE_DIVISOR);
        best = Ranking.best(scorer, split.candidates(), Limits.ofTopN(asked), job);
        complete = best.size() < asked;
        job.reserveArray(best.size(), Curve.BYTES_PER_STEP);
        int positives = 0;
        for (int from = 0, link = 0; link < best.size(); link++) {
            positives += split.isPositive(best.source(link), best.target(link)) ? 1 : 0;
            if (link + 1 < best.size() ? !tie(link, link + 1) : complete) {
                head.add(positives, link + 1 - from - positives);
                from = link + 1;
                positives = 0;
            }
        }
        if (complete) {
            head.add(split.positives().size() - head.positives(), split.negativeCount() - head.negatives());
        }
    }

    private boolean tie(int link, int other) {
        return TieOrder.compare(best.score(link), best.tie(link), best.score(other), best.tie(other)) == 0;
    }

    /** Whether the list holds every pair with evidence, so that the {@link #head} is the whole ranking. */
    boolean complete() {
        return complete;
    }

    /** The steps above the place of the last link. */
    Curve head() {
        return head;
    }

    double lastScore() {
        return best.score(best.size() - 1);
    }

    int lastTie() {
        return best.tie(best.size() - 1);
    }

    /** How many positives the best n hold, on average over the orders of tied pairs. */
    double positives(NegativeCounter counter, Job job) {
        double room = n - head.positives() - head.negatives();
        if (complete || room <= 0) {
            return head.positivesInBest(n);
        }
        try (Job scratch = job.step()) {
            NegativeCounter.Tie tied = counter.tiedWithLast(best, scratch);
            return head.positives() + room * tied.positives() / Math.max(room, tied.positives() + tied.negatives());
        }
    }
}
