package linkpred.store;

/** Two nodes by their store ids, in either order. */
record Ends(long low, long high) {
    static Ends of(long one, long other) {
        return new Ends(Math.min(one, other), Math.max(one, other));
    }
}
