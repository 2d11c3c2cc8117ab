package linkpred.measure.simrank;

import java.util.List;
import java.util.stream.IntStream;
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
                    "The absolute error of a score on graphs of more than " + MOST_MATRIX_NODES + " linked nodes.")
            .orElse(0.001);
    public static final Key<Long> RANDOM_SEED = Key.seed(
                    "randomSeed",
                    "Seeds the sampled walks on graphs of more than " + MOST_MATRIX_NODES + " linked nodes.")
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
    public Grounds grounds(Graph graph, Config config) {
        return Grounds.of(Grounds.Kind.MEETING_WALKS);
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        return linkedNodeCount(graph, job) <= MOST_MATRIX_NODES
                ? new MatrixScorer(graph, config.get(DECAY), job)
                : new SeriesScorer(graph, config.get(DECAY), config.get(TOLERANCE), config.get(RANDOM_SEED));
    }

    /** Only these decide on a method, so that no score depends on how many isolated nodes a graph holds. */
    static int linkedNodeCount(Graph graph, Job job) {
        return graph.derived()
                .get(SimRank.class, job, _ -> (int) linkedNodes(graph).count());
    }

    static IntStream linkedNodes(Graph graph) {
        return IntStream.range(0, graph.nodeCount()).filter(node -> graph.degree(node) > 0);
    }
}
