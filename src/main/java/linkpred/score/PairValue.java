package linkpred.score;

/** One thread's way to a pair's value. */
@FunctionalInterface
public interface PairValue {
    double of(int source, int target);
}
