package linkpred.measure.path;

/** How long a link is. It is never negative, and infinite if a path may not take the link. */
@FunctionalInterface
public interface LinkLength {
    double of(int from, int to, double weight);
}
