package linkpred.measure.twohop;

import linkpred.measure.Measure;
import linkpred.measure.Reach;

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
    public final boolean crossesSides() {
        return false;
    }
}
