package linkpred.measure.walk;

import java.util.function.IntToDoubleFunction;
import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.linalg.Approximation;
import linkpred.linalg.Ball;
import linkpred.linalg.DiffusionSolver;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Kernel;
import linkpred.score.PairsBySource;
import linkpred.score.Rounding;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;

/**
 * Katz's scores on one graph: from a {@link DiffusionSolver}, or with a limit from a {@link TruncatedSeries}.
 *
 * @param diagonal β for each node
 * @param lambda at least the largest eigenvalue without direction, and so at least the matrix's norm
 */
@SuppressWarnings("ArrayRecordComponent")
record KatzScorer(Graph graph, double beta, double[] diagonal, double lambda, int maxLength, Rounding rounding)
        implements Scorer {

    double rate() {
        return beta * lambda;
    }

    private boolean bounded() {
        return rate() < 1;
    }

    @Override
    public boolean symmetric() {
        return !graph.directed();
    }

    @Override
    public Kernel kernel(Job job) {
        return kernel(root -> lambda, job);
    }

    /** @param largestColumnNorm as for a {@link KatzOperator} */
    Kernel kernel(IntToDoubleFunction largestColumnNorm, Job job) {
        Approximation series = maxLength == Key.UNLIMITED
                ? new DiffusionSolver(new KatzOperator(graph, beta, diagonal, lambda, largestColumnNorm), job)
                : new TruncatedSeries(graph.out(), beta, rate(), maxLength, job);
        return new RefiningKernel(series, rounding, graph.nodeCount(), job);
    }

    @Override
    public double[] scores(Pairs pairs, Job job) {
        return PairsBySource.scores(this, pairs, job);
    }

    @Override
    public double rowCost(int source) {
        double terms = terms(RefiningKernel.USUAL_REDUCTION);
        double passes = maxLength == Key.UNLIMITED ? terms / 3 : terms;
        return passes * Ball.sweepCost(graph.out(), source, terms - 1);
    }

    @Override
    public double fullRowCost(int source) {
        return terms(Math.ulp(1.0)) * Ball.sweepCost(graph.out(), source, terms(Double.MIN_NORMAL) - 1);
    }

    /** After how many terms the series ends, or has shrunk by this factor. */
    private double terms(double reduction) {
        if (!bounded() && maxLength != Key.UNLIMITED) {
            return maxLength;
        }
        return Math.min(maxLength, 2 + Math.log(reduction) / Math.log(bounded() ? rate() : Katz.DEFAULT_RATE));
    }

    @Override
    public String advice() {
        return "Ask for fewer `sources`, or set a small `maxLength`";
    }

    @Override
    public ScoreBounds search(boolean once, Job job) {
        return new KatzBounds(this, once, job);
    }
}
