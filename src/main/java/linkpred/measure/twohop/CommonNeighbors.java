package linkpred.measure.twohop;

import linkpred.graph.Graph;
import linkpred.measure.Reach;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Scorer;

/** The number of common neighbours (Newman, 2001). With weights, each counts the mean weight of its two links. */
public final class CommonNeighbors extends TwoHopMeasure {
    public CommonNeighbors() {
        super("commonNeighbors", new Reach(Reach.Ring.NEIGHBOURS, Reach.Ring.ENDS));
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        return new SharedSum(graph);
    }
}
