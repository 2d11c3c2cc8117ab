package linkpred.rank;

import linkpred.run.Job;
import linkpred.score.ScoredPairs;

/** The rows of an answer, or a part of them. */
public final class Links {
    private final ScoredPairs pairs;

    /** An empty list, whose memory the job holds. */
    public Links(Job job) {
        this(new ScoredPairs(job));
    }

    Links(ScoredPairs pairs) {
        this.pairs = pairs;
    }

    public void add(int source, int target, double score, int tie) {
        pairs.add(source, target, score, tie);
    }

    public int size() {
        return pairs.size();
    }

    public int source(int link) {
        return pairs.source(link);
    }

    public int target(int link) {
        return pairs.target(link);
    }

    public double score(int link) {
        return pairs.score(link);
    }

    /** The common neighbours if the scorer breaks ties by them, and otherwise 0. */
    public int tie(int link) {
        return pairs.tie(link);
    }
}
