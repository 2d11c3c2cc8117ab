package linkpred.measure.twohop;

import linkpred.graph.Graph;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Scorer;

/** The common neighbours over the smaller neighbourhood (Simpson, 1943). With weights, Σ min over the smaller strength. */
public final class OverlapCoefficient extends TwoHopMeasure {
    public OverlapCoefficient() {
        super("overlap", SharedRatio.REACH);
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        return new SharedRatio(graph, SharedRatio.Blend.LEAST) {
            @Override
            public double ratio(double shared, double size, double otherSize) {
                return shared / Math.min(size, otherSize);
            }

            @Override
            protected double sharedFor(double ratio, double size, double otherSize) {
                return ratio * Math.min(size, otherSize);
            }

            @Override
            protected double leastSizeFraction(double ratio) {
                return 0;
            }
        };
    }
}
