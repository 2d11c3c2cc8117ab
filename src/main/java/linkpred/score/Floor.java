package linkpred.score;

/** The worst place in the {@link TieOrder} that can still count: the threshold of a top-k search. */
public record Floor(double score, int tie, long pairKey) {
    public static final Floor NONE = at(Double.NEGATIVE_INFINITY);

    /** Admits every pair with at least this score. */
    public static Floor at(double score) {
        return new Floor(score, 0, Long.MAX_VALUE);
    }

    public boolean admits(int source, int target, double otherScore, int otherTie) {
        int order = TieOrder.compare(otherScore, otherTie, score, tie);
        return order != 0 ? order > 0 : TieOrder.pairKey(source, target) <= pairKey;
    }
}
