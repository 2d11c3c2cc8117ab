package linkpred.measure.simrank;

import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.linalg.Ball;
import linkpred.run.Job;
import linkpred.score.Kernel;
import linkpred.score.PairsBySource;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;

/**
 * SimRank on a large graph, by a {@link LinearizedSeries} for each source. The source decides what is worth sampling how well, so
 * nothing is prepared for the whole graph; in return, (u, v) and (v, u) may differ within the tolerance.
 */
public record SeriesScorer(Graph graph, double decay, double tolerance, long seed) implements Scorer {
    /** The steps that sampling takes for a typical source, times the square of tolerance × (1 − decay). */
    private static final double SAMPLING_STEPS = 0.4;

    @Override
    public boolean symmetric() {
        return false;
    }

    @Override
    public Kernel kernel(Job job) {
        return new SeriesKernel(this, job);
    }

    @Override
    public ScoreBounds search(boolean once, Job job) {
        return new SeriesBounds(this, job);
    }

    @Override
    public double rowCost(int source) {
        return cost(Ball.sweepCost(graph.in(), source, LinearizedSeries.mostLevels(decay, tolerance)));
    }

    double largestRowCost() {
        return cost(Ball.sweepCost(graph.in()));
    }

    /** Refuses a source whose row alone is too much. */
    void requireWithinReach(int source, Job job) {
        if (!Job.withinReach(largestRowCost())) {
            job.requireWithinReach(rowCost(source), advice());
        }
    }

    private double cost(double sweep) {
        double levels = LinearizedSeries.mostLevels(decay, tolerance);
        double sampling = SAMPLING_STEPS / Math.pow(tolerance * (1 - decay), 2);
        // In a small component all pairs of nodes are followed, and nothing is left to sample.
        boolean isSmall = sweep * sweep <= MeetingProbability.MOST_FOLLOWED;
        return levels * sweep + (isSmall ? Math.min(sampling, levels * sweep * sweep) : sampling);
    }

    @Override
    public String advice() {
        return "Ask for fewer `sources`, raise `tolerance` or lower `decay`";
    }

    @Override
    public double[] scores(Pairs pairs, Job job) {
        return PairsBySource.scores(this, pairs, job);
    }
}
