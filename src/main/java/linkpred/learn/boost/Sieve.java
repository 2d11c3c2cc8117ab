package linkpred.learn.boost;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.Arrays;
import linkpred.run.Job;

/**
 * A forest laid out for scoring, which gives the same sums several times faster. Each test that a row fails rules out the
 * leaves to its left, and the first leaf that remains is the row's (Lucchese et al., QuickScorer, 2015). What one feature's
 * value rules out in all the trees is one stored row of bit masks, so a row costs a vectorised AND for each feature.
 */
public final class Sieve {
    public static final int MOST_LEAVES = Short.SIZE;

    private static final short ALL_LEAVES = -1;

    private final int treeCount;
    /** For each feature, the rising thresholds that any tree has for it. */
    private final float[][] thresholds;
    /** By feature, by how many of its thresholds a value is above, and by tree: the leaves that remain. */
    private final short[][][] remaining;

    private final double[] leafValues;

    /** For trees of at most {@link #MOST_LEAVES}. The job holds the memory. */
    public Sieve(Forest forest, int featureCount, Job job) {
        treeCount = forest.trees().size();
        thresholds = new float[featureCount][];
        remaining = new short[featureCount][][];
        leafValues = job.doubles((long) treeCount * MOST_LEAVES);
        FloatArrayList[] tested = new FloatArrayList[featureCount];
        Arrays.setAll(tested, feature -> new FloatArrayList());
        for (Tree tree : forest.trees()) {
            for (int node = 0; node < tree.child.length; node++) {
                if (tree.child[node] != Tree.LEAF && !tested[tree.feature[node]].contains(tree.limit[node])) {
                    tested[tree.feature[node]].add(tree.limit[node]);
                }
            }
        }
        for (int feature = 0; feature < featureCount; feature++) {
            thresholds[feature] = tested[feature].toFloatArray();
            Arrays.sort(thresholds[feature]);
            remaining[feature] =
                    new short[job.reserveArray(thresholds[feature].length + 1, Short.BYTES * treeCount)][treeCount];
            Arrays.stream(remaining[feature]).forEach(masks -> Arrays.fill(masks, ALL_LEAVES));
        }
        for (int tree = 0; tree < treeCount; tree++) {
            job.check();
            lay(forest.trees().get(tree), tree, 0, 0);
        }
    }

    /** Numbers the leaves below a node from left to right, and returns the next number. */
    private int lay(Tree tree, int place, int node, int firstLeaf) {
        if (tree.child[node] == Tree.LEAF) {
            leafValues[place * MOST_LEAVES + firstLeaf] = tree.value[node];
            return firstLeaf + 1;
        }
        int firstOnRight = lay(tree, place, tree.child[node], firstLeaf);
        short others = (short) ~((1 << firstOnRight) - (1 << firstLeaf));
        short[][] byValue = remaining[tree.feature[node]];
        int passed = Arrays.binarySearch(thresholds[tree.feature[node]], tree.limit[node]);
        for (int above = passed + 1; above < byValue.length; above++) {
            byValue[above][place] &= others;
        }
        return lay(tree, place, tree.child[node] + 1, firstOnRight);
    }

    /** As {@link Forest#addTo}. */
    public void addTo(double[] logOdds, float[][] columns, int from, int to) {
        short[] leaves = new short[treeCount];
        for (int row = from; row < to && treeCount > 0; row++) {
            Arrays.fill(leaves, ALL_LEAVES);
            for (int feature = 0; feature < thresholds.length; feature++) {
                int above = countBelow(thresholds[feature], columns[feature][row]);
                if (above > 0) {
                    keep(leaves, remaining[feature][above]);
                }
            }
            double sum = logOdds[row];
            for (int tree = 0; tree < leaves.length; tree++) {
                sum += leafValues[tree * MOST_LEAVES + Integer.numberOfTrailingZeros(leaves[tree])];
            }
            logOdds[row] = sum;
        }
    }

    private static void keep(short[] leaves, short[] masks) {
        for (int tree = 0; tree < leaves.length; tree++) {
            leaves[tree] &= masks[tree];
        }
    }

    /** A binary search with no branch, as none could be predicted. */
    static int countBelow(float[] rising, float value) {
        int count = 0;
        for (int length = rising.length; length > 0; length >>= 1) {
            int isBelow = Float.floatToRawIntBits(rising[count + (length - 1) / 2] - value) >> 31;
            count += (length + 1) / 2 & isBelow;
        }
        return count;
    }
}
