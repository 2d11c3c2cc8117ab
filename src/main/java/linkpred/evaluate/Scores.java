package linkpred.evaluate;

import java.util.Arrays;
import linkpred.graph.Pairs;
import linkpred.rank.Candidates;
import linkpred.run.Job;
import linkpred.score.Scorer;

/** A growing list of places in a ranking: each a score and, for equal scores, a tie-break. The job holds its memory. */
final class Scores {
    private static final int BYTES_EACH = Double.BYTES + Integer.BYTES;
    private static final int PAIRS_PER_TASK = 4096;

    private final Job job;
    private double[] scores = {};
    private int[] ties = {};
    private int size;

    Scores(Job job) {
        this.job = job;
    }

    /** The places of these pairs, each in the better of the orders that the candidates allow. */
    static Scores of(Pairs pairs, Scorer scorer, Candidates candidates, Job job) {
        Scores places = inOrder(pairs, scorer, job);
        if (!scorer.symmetric() && !scorer.graph().directed()) {
            places.raiseToSwapped(pairs, scorer, candidates);
        }
        return places;
    }

    static Scores inOrder(Pairs pairs, Scorer scorer, Job job) {
        Scores places = new Scores(job);
        places.scores = scorer.scores(pairs, job);
        places.ties = job.ints(pairs.size());
        places.size = pairs.size();
        if (scorer.breaksTies()) {
            job.parallel(pairs.size(), PAIRS_PER_TASK, () -> (from, to) -> {
                for (int pair = from; pair < to; pair++) {
                    places.ties[pair] = scorer.graph().commonNeighbours(pairs.source(pair), pairs.target(pair));
                }
            });
        }
        return places;
    }

    private void raiseToSwapped(Pairs pairs, Scorer scorer, Candidates candidates) {
        try (Job scratch = job.step()) {
            Pairs swapped = new Pairs(scratch.reserveArray(size, Pairs.BYTES_EACH));
            int[] origins = scratch.ints(size);
            for (int pair = 0; pair < size; pair++) {
                if (candidates.allowsSwapped(pairs.source(pair), pairs.target(pair))) {
                    origins[swapped.size()] = pair;
                    swapped.add(pairs.target(pair), pairs.source(pair));
                }
            }
            double[] others = scorer.scores(swapped, scratch);
            for (int i = 0; i < others.length; i++) {
                scores[origins[i]] = Math.max(scores[origins[i]], others[i]);
            }
        }
    }

    /** Above 0 if the first place is the better one. */
    static int compare(double score, int tie, double otherScore, int otherTie) {
        return score == otherScore ? Integer.compare(tie, otherTie) : score > otherScore ? 1 : -1;
    }

    /** Above 0 if the place at this position is the better one. */
    int compare(int position, double otherScore, int otherTie) {
        return compare(scores[position], ties[position], otherScore, otherTie);
    }

    int countAt(double score, int tie) {
        int count = 0;
        for (int position = 0; position < size; position++) {
            count += compare(position, score, tie) == 0 ? 1 : 0;
        }
        return count;
    }

    int countAbove(double score, int tie) {
        int count = 0;
        for (int position = 0; position < size; position++) {
            count += compare(position, score, tie) > 0 ? 1 : 0;
        }
        return count;
    }

    void add(double score, int tie) {
        if (size == scores.length) {
            grow();
        }
        set(size++, score, tie);
    }

    void addFrom(Scores other, int position) {
        add(other.score(position), other.tie(position));
    }

    void set(int position, double score, int tie) {
        scores[position] = score;
        ties[position] = tie;
    }

    private void grow() {
        int capacity = job.reserveArray(size + size / 2L + Long.BYTES, BYTES_EACH);
        scores = Arrays.copyOf(scores, capacity);
        ties = Arrays.copyOf(ties, capacity);
        job.release((long) size * BYTES_EACH);
    }

    void clear() {
        size = 0;
    }

    int size() {
        return size;
    }

    double score(int position) {
        return scores[position];
    }

    int tie(int position) {
        return ties[position];
    }
}
