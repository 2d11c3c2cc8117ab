package linkpred.learn.boost;

import java.util.Arrays;

/**
 * A regression tree. A row goes from node 0 to {@code child[node]} if its feature is at most the threshold, and to the
 * node after that if not. Children follow their parent, and a leaf's child is {@link #LEAF}. Inner nodes have a value
 * too, the mean of their leaves, so that each step's change can be credited to the feature that decided it (Saabas).
 *
 * <p>Which way a row goes is unpredictable, so a block of rows descends together, level by level and with no branch.
 */
public final class Tree implements ModelPart {
    public static final int LEAF = 0;

    private static final int BLOCK = 256;

    final int[] feature;
    private final float[] threshold;
    final int[] child;
    final double[] value;
    /** As {@link #child} and {@link #threshold}, but a leaf leads to itself. */
    private final int[] next;

    final float[] limit;
    private final int depth;

    public Tree(int[] feature, float[] threshold, int[] child, double[] value) {
        this.feature = feature;
        this.threshold = threshold;
        this.child = child;
        this.value = value;
        next = child.clone();
        limit = threshold.clone();
        int[] depths = new int[child.length];
        for (int node = 0; node < child.length; node++) {
            if (child[node] == LEAF) {
                next[node] = node;
                limit[node] = Float.POSITIVE_INFINITY;
            } else {
                limit[node] += 0f;
                Arrays.fill(depths, child[node], child[node] + 2, depths[node] + 1);
            }
        }
        depth = Arrays.stream(depths).max().orElse(0);
    }

    @Override
    public void addTo(double[] logOdds, float[][] columns, int from, int to) {
        int[] nodes = new int[Math.min(BLOCK, to - from)];
        for (int first = from; first < to; first += BLOCK) {
            addTo(logOdds, columns, first, Math.min(to, first + BLOCK), nodes);
        }
    }

    private void addTo(double[] logOdds, float[][] columns, int from, int to, int[] nodes) {
        int count = to - from;
        Arrays.fill(nodes, 0, count, 0);
        for (int level = 0; level < depth; level++) {
            for (int i = 0; i < count; i++) {
                nodes[i] = step(nodes[i], columns, from + i);
            }
        }
        for (int i = 0; i < count; i++) {
            logOdds[from + i] += value[nodes[i]];
        }
    }

    private int step(int node, float[][] columns, int row) {
        return next[node] + (Float.floatToRawIntBits(limit[node] - columns[feature[node]][row]) >>> 31);
    }

    @Override
    public double explain(float[][] columns, int row, double[] contributions) {
        for (int node = 0; child[node] != LEAF; ) {
            int reached = step(node, columns, row);
            contributions[feature[node]] += value[reached] - value[node];
            node = reached;
        }
        return value[0];
    }

    int leafCount() {
        return (child.length + 1) / 2;
    }

    Tree times(double factor) {
        return new Tree(
                feature,
                threshold,
                child,
                Arrays.stream(value).map(each -> each * factor).toArray());
    }

    public int[] features() {
        return feature.clone();
    }

    public float[] thresholds() {
        return threshold.clone();
    }

    public int[] children() {
        return child.clone();
    }

    public double[] values() {
        return value.clone();
    }
}
