package linkpred.store.read;

/** Two nodes by their store ids, in either order. */
public record NodePair(long low, long high) {
    public static NodePair of(long one, long other) {
        return new NodePair(Math.min(one, other), Math.max(one, other));
    }
}
