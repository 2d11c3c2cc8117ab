package linkpred.score;

import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * A measure or a model on one graph: what ranking, writing, evaluation and features are written against. Calls and threads
 * share it, so scratch space belongs in its {@link Kernel}s. Building one must be cheap, as every commit brings a new
 * graph: what only some questions need is computed when they ask, through {@link Graph#derived}.
 *
 * <p>A score depends on the graph and the pair alone, never on the question, the floor or the threads.
 */
public interface Scorer {
    Graph graph();

    /** The lowest possible score, which no ranked answer holds. */
    default double noEvidence() {
        return 0;
    }

    /** Whether (u, v) always scores exactly as (v, u) does. */
    boolean symmetric();

    /** Whether equal scores rank by their number of common neighbours. */
    default boolean breaksTies() {
        return false;
    }

    /** Scratch space for one thread, until the job closes. */
    Kernel kernel(Job job);

    /** The same for the best of each of many rows, which together take so many steps that preparation may pay. */
    default Kernel kernelForMany(double steps, Job job) {
        return kernel(job);
    }

    /** A scorer that gives (v, u) exactly this one's score for (u, v), so that its rows are this one's columns; or null. */
    default @Nullable Scorer transposed() {
        return symmetric() ? this : null;
    }

    /** About how many steps, each a nanosecond, this source's row takes. It sizes tasks and decides refusals. */
    double rowCost(int source);

    /** The same for a row with no floor and no limit, as evaluation reads it. */
    default double fullRowCost(int source) {
        return rowCost(source);
    }

    /** What would bring a job within reach that is not. */
    default String advice() {
        return "Ask for fewer `sources`";
    }

    /**
     * Prepares to find the best pairs among many sources. The result is kept with the graph.
     *
     * @param once whether the scorer is symmetric and the sources are the targets, so that each pair is wanted only from
     *     the end that {@link ScoreBounds#owns} it
     */
    default ScoreBounds search(boolean once, Job job) {
        return _ -> Double.POSITIVE_INFINITY;
    }

    /**
     * Whether the {@link #search} goes by target. Its bounds and its kernel's rows are then those of targets, and what a row
     * is offered are sources. This suits a measure that is cheaper to compute backwards.
     */
    default boolean searchesByTarget() {
        return false;
    }

    /** The scores of pairs of different nodes, linked or not. A scorer that gains from grouping the pairs overrides this. */
    default double[] scores(Pairs pairs, Job job) {
        int pairsPerTask = 256;
        double[] scores = job.doubles(pairs.size());
        try (Job step = job.step("Scoring pairs")) {
            step.parallel(scores.length, pairsPerTask, () -> {
                Kernel kernel = kernel(step);
                return (from, to) -> {
                    step.progress(from, scores.length);
                    for (int pair = from; pair < to; pair++) {
                        scores[pair] = kernel.score(pairs.source(pair), pairs.target(pair));
                    }
                };
            });
        }
        return scores;
    }
}
