package linkpred.measure.twohop;

import linkpred.graph.Graph;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Scorer;

/** The common neighbours over all neighbours of either node (Jaccard, 1901). With weights, Σ min / Σ max. */
public final class Jaccard extends TwoHopMeasure {
    public Jaccard() {
        super("jaccard", SharedRatio.REACH);
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        return new SharedRatio(graph, SharedRatio.Blend.LEAST) {
            @Override
            public double ratio(double shared, double size, double otherSize) {
                return shared / (size + otherSize - shared);
            }

            @Override
            protected double sharedFor(double ratio, double size, double otherSize) {
                return ratio * (size + otherSize) / (1 + ratio);
            }

            @Override
            protected double leastSizeFraction(double ratio) {
                return ratio;
            }
        };
    }
}
