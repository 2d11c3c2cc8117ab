package linkpred.score;

/**
 * The order of every ranking: the higher score, then the higher tie-break, then the pair whose higher node is lower, then
 * whose lower node is. So among one source's equal targets the lower node wins, and every pair of a node comes after all
 * pairs among lower nodes, which lets a search stop within a run of ties. Metrics use only the first two rules, and count
 * what still ties by expected value.
 */
public final class TieOrder {
    private TieOrder() {}

    /** Above 0 if the first is better, and 0 if only their nodes tell them apart. */
    public static int compare(double score, int tie, double otherScore, int otherTie) {
        return score == otherScore ? Integer.compare(tie, otherTie) : score > otherScore ? 1 : -1;
    }

    /** A number that rises with the score, and is the same for 0 and −0. */
    public static long scoreKey(double score) {
        return flipNegative(Double.doubleToRawLongBits(score + 0.0));
    }

    static double scoreOf(long scoreKey) {
        return Double.longBitsToDouble(flipNegative(scoreKey));
    }

    private static long flipNegative(long bits) {
        return bits ^ (bits >> 63 >>> 1);
    }

    /** Of two pairs that {@link #compare} as equal, that with the lower key comes first. */
    public static long pairKey(int source, int target) {
        return source > target
                ? (long) source << 32 | (long) target << 1 | 1
                : (long) target << 32 | (long) source << 1;
    }

    static int sourceOf(long pairKey) {
        return (pairKey & 1) == 1 ? (int) (pairKey >>> 32) : (int) pairKey >>> 1;
    }

    static int targetOf(long pairKey) {
        return (pairKey & 1) == 1 ? (int) pairKey >>> 1 : (int) (pairKey >>> 32);
    }
}
