package linkpred.measure.path;

import java.util.List;
import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.linalg.Ball;
import linkpred.measure.Grounds;
import linkpred.measure.Measure;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Kernel;
import linkpred.score.PairsBySource;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;

/**
 * The flow that a target receives when one unit spreads from the source, level by level, from Lichtenwalter, Lussier and
 * Chawla, "New perspectives and methods in link prediction" (2010). Each node passes on only what it got from the level
 * before, so the score does not depend on the order in which a level is read.
 */
public final class PropFlow implements Measure {
    public static final Key<Integer> MAX_LENGTH =
            Key.limit("maxLength", "How many hops the flow spreads.").orElse(5);

    private static final int STEPS_PER_LINK = 2;

    @Override
    public String name() {
        return "propFlow";
    }

    @Override
    public List<Key<?>> keys() {
        return List.of(MAX_LENGTH);
    }

    @Override
    public Grounds grounds(Graph graph, Config config) {
        return new Grounds(Grounds.Kind.RANDOM_WALKS, config.get(MAX_LENGTH));
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        return new Flows(graph, config.get(MAX_LENGTH));
    }

    private record Flows(Graph graph, int maxLength) implements Scorer {
        @Override
        public boolean symmetric() {
            return false;
        }

        @Override
        public Kernel kernel(Job job) {
            return new FlowKernel(graph, maxLength, null, job);
        }

        @Override
        public ScoreBounds search(boolean once, Job job) {
            return new FlowBounds(graph, maxLength, job);
        }

        @Override
        public double rowCost(int source) {
            return STEPS_PER_LINK * Ball.sweepCost(graph.out(), source, maxLength - 1);
        }

        @Override
        public String advice() {
            return "Ask for fewer `sources`, or lower `maxLength`";
        }

        @Override
        public double[] scores(Pairs pairs, Job job) {
            return PairsBySource.scores(this, pairs, job);
        }
    }
}
