package linkpred.measure.simrank;

import java.util.List;
import linkpred.graph.Graph;
import linkpred.measure.Grounds;
import linkpred.measure.Measure;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Scorer;

/**
 * Two nodes are as similar as their predecessors are on average, times a decay: Jeh and Widom, "SimRank: a measure of
 * structural-context similarity" (2002). It is also the mean of decay to the power of t, where t is the step at which two
 * random walks, one back from each node, first meet.
 */
public final class SimRank implements Measure {
    private static final int MOST_MATRIX_NODES = 2000;

    public static final Key<Double> DECAY = Key.fraction("decay", "The share of similarity that each step keeps.")
            .orElse(0.8);
    public static final Key<Double> TOLERANCE = Key.number(
                    "tolerance",
                    "a number from 1e-6 and below 1",
                    tolerance -> tolerance >= 1e-6 && tolerance < 1,
                    "The absolute error of a score on graphs of more than " + MOST_MATRIX_NODES + " nodes.")
            .orElse(0.001);
    public static final Key<Long> RANDOM_SEED = Key.seed(
                    "randomSeed", "Seeds the sampled walks on graphs of more than " + MOST_MATRIX_NODES + " nodes.")
            .orElse(42L);

    @Override
    public String name() {
        return "simRank";
    }

    @Override
    public List<Key<?>> keys() {
        return List.of(DECAY, TOLERANCE, RANDOM_SEED);
    }

    @Override
    public boolean crossesSides() {
        return false;
    }

    @Override
    public Grounds grounds(Graph graph, Config config) {
        return Grounds.of(Grounds.Kind.MEETING_WALKS);
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        return graph.nodeCount() <= MOST_MATRIX_NODES
                ? new MatrixScorer(graph, config.get(DECAY))
                : new SeriesScorer(graph, config.get(DECAY), config.get(TOLERANCE), config.get(RANDOM_SEED));
    }
}
