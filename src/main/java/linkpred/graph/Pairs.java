package linkpred.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** A growing list of ordered pairs of nodes. Whoever fills it reserves {@link #BYTES_EACH} for each. */
public final class Pairs {
    public static final int BYTES_EACH = 2 * Integer.BYTES;

    private final IntArrayList sources;
    private final IntArrayList targets;

    public Pairs(int expected) {
        sources = new IntArrayList(expected);
        targets = new IntArrayList(expected);
    }

    /** Two nodes as one number, which sorts by source and then by target. */
    public static long pack(int source, int target) {
        return (long) source << Integer.SIZE | target;
    }

    public static int sourceOf(long packed) {
        return (int) (packed >>> Integer.SIZE);
    }

    public static int targetOf(long packed) {
        return (int) packed;
    }

    public void add(int source, int target) {
        sources.add(source);
        targets.add(target);
    }

    public int size() {
        return sources.size();
    }

    public int source(int pair) {
        return sources.getInt(pair);
    }

    public int target(int pair) {
        return targets.getInt(pair);
    }
}
