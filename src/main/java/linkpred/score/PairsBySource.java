package linkpred.score;

import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import linkpred.graph.Order;
import linkpred.graph.Pairs;
import linkpred.run.Job;

/** Scores pairs with a kernel that does its work once for a run of pairs with the same node at one end. */
public final class PairsBySource {
    private static final int COST_SAMPLES = 64;

    private PairsBySource() {}

    public static double[] scores(Scorer scorer, Pairs pairs, Job job) {
        return values(pairs, pairs::source, scorer::rowCost, step -> scorer.kernel(step)::score, job);
    }

    /** From the number of a pair, {@code sharedEnd} gives the node whose work it shares with others. */
    public static double[] values(
            Pairs pairs,
            IntUnaryOperator sharedEnd,
            IntToDoubleFunction runCost,
            Function<Job, PairValue> workers,
            Job job) {
        double[] scores = job.doubles(pairs.size());
        try (Job step = job.step("Scoring pairs")) {
            int[] order = Order.falling(pairs.size(), sharedEnd::applyAsInt, step);
            int[] begins = step.ints(order.length + 1L);
            int count = 0;
            for (int i = 0; i < order.length; i++) {
                if (i == 0 || sharedEnd.applyAsInt(order[i]) != sharedEnd.applyAsInt(order[i - 1])) {
                    begins[count++] = i;
                }
            }
            int runs = count;
            begins[runs] = order.length;
            int samples = Math.min(runs, COST_SAMPLES);
            double cost = 0;
            for (int i = 0; i < samples; i++) {
                cost += runCost.applyAsDouble(sharedEnd.applyAsInt(order[begins[i * (runs / samples)]]))
                        * runs
                        / samples;
            }
            step.requireWithinReach(cost, "Ask for fewer `pairs`");
            step.parallel(runs, 1, () -> {
                PairValue value = workers.apply(step);
                return (run, next) -> {
                    step.progress(run, runs);
                    for (int i = begins[run]; i < begins[next]; i++) {
                        scores[order[i]] = value.of(pairs.source(order[i]), pairs.target(order[i]));
                    }
                };
            });
        }
        return scores;
    }
}
