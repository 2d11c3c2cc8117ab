package linkpred.measure.simrank;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;
import java.util.SplittableRandom;
import linkpred.run.Job;

/**
 * The diagonal correction matrix D of the {@link LinearizedSeries}: for each node, the chance that two decaying walks
 * from it never meet again. It is sampled on demand at one of a few grades of variance. A value depends on the node,
 * the grade and the seed alone, so keeping it with the graph changes no score.
 */
final class DiagonalCorrection {
    private static final double LOG_GRADE_RATIO = Math.log(3);
    private static final int GRADES = 64;

    private final SeriesScorer scorer;
    private final ReverseTransitions transitions;
    private final Job job;
    /** By grade and node, or 0 if not yet sampled. Threads that race write the same value, and a float is written whole. */
    private final float[][] values = new float[GRADES][0];

    DiagonalCorrection(SeriesScorer scorer, ReverseTransitions transitions, Job job) {
        this.scorer = scorer;
        this.transitions = transitions;
        this.job = job;
    }

    /** As if walks that part never met again. */
    double upperBound(int node) {
        return 1 - scorer.decay() * transitions.collision(node);
    }

    /** How far below the {@link #upperBound} the value can be. */
    double gap(int node) {
        return scorer.graph().in().degree(node) < 2
                ? 0
                : scorer.decay() * scorer.decay() * (1 - transitions.collision(node));
    }

    /** Replaces each variance by its node's value, sampled with at most that variance. */
    void sample(NodeValues variances) {
        try (Job scratch = job.step()) {
            int[] grades = scratch.ints(variances.size());
            int[] unknown = scratch.ints(variances.size());
            int count = 0;
            for (int i = 0; i < grades.length; i++) {
                double grade = Math.ceil(-Math.log(variances.value(i)) / LOG_GRADE_RATIO);
                grades[i] = (int) Math.clamp(grade, 0, GRADES - 1);
                if (values(grades[i])[variances.node(i)] == 0) {
                    unknown[count++] = i;
                }
            }
            scratch.parallel(count, 1, () -> {
                MeetingProbability meetings = new MeetingProbability(scorer, transitions, scratch);
                return (from, _) -> sample(variances.node(unknown[from]), grades[unknown[from]], meetings);
            });
            for (int i = 0; i < grades.length; i++) {
                variances.set(i, values[grades[i]][variances.node(i)]);
            }
        }
    }

    private void sample(int node, int grade, MeetingProbability meetings) {
        long stream = HashCommon.mix(scorer.graph().nodes().id(node) * GRADES + grade);
        var random = new SplittableRandom(HashCommon.murmurHash3(scorer.seed()) ^ stream);
        double value = upperBound(node) - meetings.estimate(node, Math.exp(-grade * LOG_GRADE_RATIO), random);
        values[grade][node] = Math.max(Float.MIN_NORMAL, (float) value);
    }

    private float[] values(int grade) {
        if (values[grade].length == 0) {
            values[grade] = scorer.graph()
                    .derived()
                    .get(
                            List.of(DiagonalCorrection.class, scorer.decay(), scorer.seed(), grade),
                            job,
                            step -> new float[step.reserveArray(scorer.graph().nodeCount(), Float.BYTES)]);
        }
        return values[grade];
    }
}
