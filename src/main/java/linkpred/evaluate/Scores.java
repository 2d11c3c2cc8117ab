package linkpred.evaluate;

import linkpred.graph.Pairs;
import linkpred.rank.Candidates;
import linkpred.run.Job;
import linkpred.score.Scorer;
import linkpred.score.TieOrder;

/** A growing list of scores, each with the tie-break that orders equal ones. The job holds its memory. */
final class Scores {
    private static final int PAIRS_PER_TASK = 4096;

    private final Job job;
    private double[] scores = {};
    private int[] ties = {};
    private int size;

    Scores(Job job) {
        this.job = job;
    }

    /** The scores of these pairs, each in the better of the orders that the candidates allow. */
    static Scores of(Pairs pairs, Scorer scorer, Candidates candidates, Job job) {
        Scores scored = inOrder(pairs, scorer, job);
        if (!scorer.symmetric() && !scorer.graph().directed()) {
            scored.raiseToSwapped(pairs, scorer, candidates);
        }
        return scored;
    }

    static Scores inOrder(Pairs pairs, Scorer scorer, Job job) {
        Scores scored = new Scores(job);
        scored.scores = scorer.scores(pairs, job);
        scored.ties = job.ints(pairs.size());
        scored.size = pairs.size();
        if (scorer.breaksTies()) {
            job.parallel(pairs.size(), PAIRS_PER_TASK, () -> (from, to) -> {
                for (int pair = from; pair < to; pair++) {
                    scored.ties[pair] = scorer.graph().commonNeighbours(pairs.source(pair), pairs.target(pair));
                }
            });
        }
        return scored;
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

    /** Above 0 if the score at this position is the better one. */
    int compare(int position, double otherScore, int otherTie) {
        return TieOrder.compare(scores[position], ties[position], otherScore, otherTie);
    }

    int countAt(double score, int tie) {
        int count = 0;
        for (int position = 0; position < size; position++) {
            count += compare(position, score, tie) == 0 ? 1 : 0;
        }
        return count;
    }

    void add(double score, int tie) {
        if (size == scores.length) {
            scores = job.grow(scores, size + 1L);
            ties = job.grow(ties, scores.length);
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
