package linkpred.measure.twohop;

import linkpred.graph.Graph;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Scorer;

/** The sum of 1 / s(z) over the common neighbours z (Zhou, Lü and Zhang, 2009). */
public final class ResourceAllocation extends TwoHopMeasure {
    public ResourceAllocation() {
        super("resourceAllocation", SharedSum.REACH);
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        return new SharedSum(graph, middle -> 1 / graph.strength(middle));
    }
}
