package linkpred.measure.twohop;

import linkpred.graph.Graph;
import linkpred.measure.Grounds;
import linkpred.measure.Measure;
import linkpred.measure.Reach;
import linkpred.measure.Structure;
import linkpred.run.Config;

/** A measure of common neighbours, which the two sides of a two-sided graph never have. */
public abstract class TwoHopMeasure implements Measure {
    private final String name;
    private final Reach reach;

    protected TwoHopMeasure(String name, Reach reach) {
        this.name = name;
        this.reach = reach;
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final Reach reach() {
        return reach;
    }

    @Override
    public final Structure structure() {
        return Structure.LOCAL;
    }

    @Override
    public final Grounds grounds(Graph graph, Config config) {
        return Grounds.of(Grounds.Kind.TWO_STEPS);
    }
}
