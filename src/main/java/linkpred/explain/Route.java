package linkpred.explain;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Comparator;

/** A path that visits no node twice, with both its ends. The lower its cost, the stronger it is. */
public record Route(IntList nodes, double cost) implements Comparable<Route> {
    private static final Comparator<Route> STRONGEST_FIRST = Comparator.comparingDouble(Route::cost)
            .thenComparingInt(Route::steps)
            .thenComparing(Route::nodes);

    public int steps() {
        return nodes.size() - 1;
    }

    /** The nodes between the ends. */
    public IntList via() {
        return nodes.subList(1, steps());
    }

    @Override
    public int compareTo(Route other) {
        return STRONGEST_FIRST.compare(this, other);
    }
}
