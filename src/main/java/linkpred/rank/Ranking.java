package linkpred.rank;

import java.util.Iterator;
import java.util.List;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Scorer;

/** Answers a ranked question with any scorer. */
public final class Ranking {
    private static final String SMALLER_ANSWER = "Ask for fewer rows with `topN`, `topK` or a higher `threshold`";

    private Ranking() {}

    /** The answer in parts, each valid until the next is asked for. The job must stay open while they are read. */
    public static Iterator<Links> of(Scorer scorer, Candidates candidates, Limits limits, Job job) {
        if (limits.bySource()
                && limits.topN() == Key.UNLIMITED
                && ByTarget.of(scorer, candidates, limits, job) == null) {
            Job step = job.step("Ranking", SMALLER_ANSWER);
            job.onClose(step::close);
            return new TopK(scorer, candidates, limits, step);
        }
        return List.of(best(scorer, candidates, limits, job)).iterator();
    }

    /** The whole answer at once, best first unless `topK` is its only limit on rows. The job holds its memory. */
    public static Links best(Scorer scorer, Candidates candidates, Limits limits, Job job) {
        try (Job step = job.step("Ranking", SMALLER_ANSWER)) {
            ByTarget byTarget = ByTarget.of(scorer, candidates, limits, step);
            return byTarget != null ? byTarget.find(step, job) : new TopN(scorer, candidates, limits, step).find(job);
        }
    }
}
