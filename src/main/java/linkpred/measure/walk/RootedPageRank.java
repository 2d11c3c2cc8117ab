package linkpred.measure.walk;

import java.util.List;
import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.linalg.Ball;
import linkpred.linalg.DiffusionSolver;
import linkpred.measure.Measure;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Kernel;
import linkpred.score.PairsBySource;
import linkpred.score.Rounding;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;

/**
 * The share of its time that a random walk spends at the target, if it returns to the source with a fixed chance at
 * each step, and from every dead end (Liben-Nowell and Kleinberg, "The link-prediction problem for social networks",
 * 2007); also called personalised PageRank. A row or a pair is solved by forward push from its source, and finished by
 * conjugate gradients, until the digits of the scores that count are certain, tiny ones too. That is about thirty
 * passes over the source's component, and up to four times as many with direction, as conjugate gradients need
 * symmetry. A top-n prunes by {@link ReversePushBounds}.
 */
public final class RootedPageRank implements Measure {
    public static final Key<Double> DAMPING_FACTOR = Key.fraction(
                    "dampingFactor", "The chance that the walk goes on at each step, and does not restart.")
            .orElse(0.85);

    @Override
    public String name() {
        return "rootedPageRank";
    }

    @Override
    public List<Key<?>> keys() {
        return List.of(DAMPING_FACTOR, Rounding.TOLERANCE);
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        RandomWalkWithRestart walk = new RandomWalkWithRestart(graph, config.get(DAMPING_FACTOR), job);
        return new Scores(graph, walk, Rounding.of(config));
    }

    private record Scores(Graph graph, RandomWalkWithRestart walk, Rounding rounding) implements Scorer {
        @Override
        public boolean symmetric() {
            return false;
        }

        @Override
        public Kernel kernel(Job job) {
            return new RefiningKernel(new DiffusionSolver(walk.forward(), job), rounding, graph.nodeCount(), job);
        }

        @Override
        public double[] scores(Pairs pairs, Job job) {
            return PairsBySource.scores(this, pairs, job);
        }

        @Override
        public double rowCost(int source) {
            double passes = walk.passes(RefiningKernel.USUAL_REDUCTION);
            return passes * Ball.sweepCost(graph.out(), source, passes);
        }

        @Override
        public double fullRowCost(int source) {
            return 2 * walk.passes(Math.ulp(1.0)) * Ball.sweepCost(graph.out(), source, walk.passes(Double.MIN_NORMAL));
        }

        @Override
        public String advice() {
            return "Ask for fewer `sources`, or raise `tolerance`";
        }

        @Override
        public boolean searchesByTarget() {
            return true;
        }

        @Override
        public ScoreBounds search(boolean once, Job job) {
            return new ReversePushBounds(this, walk, rounding, job);
        }
    }
}
