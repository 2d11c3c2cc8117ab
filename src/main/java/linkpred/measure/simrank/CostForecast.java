package linkpred.measure.simrank;

import java.util.Arrays;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.graph.Order;
import linkpred.linalg.Scatter;
import linkpred.linalg.SparseVector;
import linkpred.linalg.Walks;
import linkpred.run.Job;
import linkpred.score.ScoreBounds;
import linkpred.score.TopKSelector;

/**
 * Foretells what a top-n by {@link LinearizedSeries} will cost, so that one out of reach is refused before its first
 * row. The series' first term, c P Pᵀ, takes only two steps and gives a guess at each score. The sources with the
 * highest bounds give a guess at the floor. Then a source needs a full row if its best guess is near that floor, as all
 * do on a path, and a rough one if its bound is above it, as all are on a skewed graph with no leaves.
 */
final class CostForecast {
    /**
     * A score is seldom more than this many times its first term. A guess that is too high only foretells less work.
     */
    private static final double SCORE_PER_FIRST_TERM = 2;

    private static final double NEAR_FLOOR = 0.9;
    private static final double MOST_STEPS = 1e7;
    private static final int MOST_PAIRS = 10_000;
    private static final int SAMPLES = 64;

    private final SeriesScorer scorer;
    private final ScoreBounds bounds;
    private final Graph graph;
    private final Job job;
    private final Walks walks;
    private final TopKSelector best;

    CostForecast(SeriesScorer scorer, ScoreBounds bounds, Job job) {
        this.scorer = scorer;
        this.bounds = bounds;
        this.job = job;
        graph = scorer.graph();
        walks = new Walks(graph.nodeCount(), job);
        best = new TopKSelector(job);
    }

    /** As {@link ScoreBounds#expectedCost}. */
    double steps(int count, double threshold, NodeSet sources) {
        int[] order = Arrays.stream(sources.toArray())
                .filter(node -> bounds.bound(node) > Math.max(0, threshold))
                .toArray();
        Order.sortFalling(order, bounds::bound, job);
        best.start(Math.min(count, MOST_PAIRS));
        double spent = 0;
        for (int i = 0;
                i < order.length
                        && spent < MOST_STEPS
                        && bounds.bound(order[i]) > best.floor().score();
                i++) {
            guessRow(order[i]);
            spent += Scatter.twoStepCost(graph.in(), order[i]) + walks.ends().size();
        }
        double floor = Math.max(threshold, best.exactFloor().score());
        int rows = Order.firstWhere(0, order.length, i -> bounds.bound(order[i]) <= floor);
        int samples = Math.min(rows, SAMPLES);
        double steps = 0;
        for (int i = 0; i < samples; i++) {
            int source = order[(int) ((i + 0.5) * rows / samples)];
            steps += guessRow(source) >= NEAR_FLOOR * floor
                    ? scorer.rowCost(source)
                    : bounds.rowCost(scorer, source, floor);
        }
        return steps * rows / Math.max(1, samples);
    }

    /** Offers a source's guesses to the selector, and returns the highest. */
    private double guessRow(int source) {
        walks.start(source);
        walks.stepAtRandom(graph.in());
        walks.step(graph.out(), walks.ends()::get);
        SparseVector sums = walks.ends();
        double highest = 0;
        for (int i = 0; i < sums.size(); i++) {
            int target = sums.node(i);
            if (target != source) {
                double guess = SCORE_PER_FIRST_TERM
                        * scorer.decay()
                        * sums.get(target)
                        / graph.in().strength(target);
                best.offer(source, target, guess, 0);
                highest = Math.max(highest, guess);
            }
        }
        return highest;
    }
}
