package linkpred.measure.path;

import linkpred.graph.Graph;
import linkpred.measure.Grounds;
import linkpred.measure.Measure;
import linkpred.measure.Reach;
import linkpred.measure.Reach.Ring;
import linkpred.measure.Structure;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Scorer;

/**
 * The walks of three steps u–a–b–v, each counted as 1 / √(d(a) d(b)), from Kovács et al., "Network-based prediction of
 * protein interactions" (2019). It finds links between nodes that complement each other, as on a two-sided graph.
 */
public final class L3 implements Measure {
    @Override
    public String name() {
        return "l3";
    }

    @Override
    public Reach reach() {
        return new Reach(Ring.TWO_HOPS, Ring.NEIGHBOURS);
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        return new ThreeHopScorer(graph, 0.5, 0);
    }

    @Override
    public Structure structure() {
        return Structure.LOCAL;
    }

    @Override
    public Grounds grounds(Graph graph, Config config) {
        return Grounds.of(Grounds.Kind.THREE_STEPS);
    }

    /** The factor of a walk's first or last link, which joins an end to this node in the middle. */
    public static double outerLink(Graph graph, int middle, double weight) {
        return weight / Math.sqrt(graph.strength(middle));
    }
}
