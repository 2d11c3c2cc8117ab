package linkpred.explain;

import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import java.util.Comparator;
import java.util.List;

/** A neighbour of the source, and the share of the score that comes through it. */
public record Reason(int node, double share) {

    /** Each node's amount as a share of them all, largest first. */
    static List<Reason> of(Int2DoubleMap amounts) {
        double total = amounts.values().doubleStream().sum();
        return amounts.int2DoubleEntrySet().stream()
                .filter(entry -> entry.getDoubleValue() > 0)
                .map(entry -> new Reason(entry.getIntKey(), entry.getDoubleValue() / total))
                .sorted(Comparator.comparingDouble(Reason::share).reversed().thenComparingInt(Reason::node))
                .toList();
    }
}
