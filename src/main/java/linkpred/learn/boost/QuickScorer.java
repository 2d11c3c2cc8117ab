package linkpred.learn.boost;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.Arrays;
import linkpred.run.Job;

/**
 * A forest laid out for scoring, which gives the same sums several times faster. Each test that a row fails rules out the
 * leaves to its left, and the first leaf that remains is the row's (Lucchese et al., QuickScorer, 2015). What one feature's
 * value rules out in all the trees is one stored run of bit masks, four trees to a long, so a row costs a few ANDs for each feature.
 */
public final class QuickScorer {
    public static final int MOST_LEAVES = Short.SIZE;

    private static final int TREES_PER_WORD = Long.SIZE / MOST_LEAVES;
    /** So many words are sifted together, in registers. Trees that add 0 fill up the last of them. */
    private static final int WORDS_AT_ONCE = 4;

    /** The length of a run. */
    private final int words;
    /** For each feature, the rising thresholds that any tree has for it. */
    private final float[][] thresholds;
    /** Where each feature's runs begin. It has one for each number of its thresholds that a value can be above. */
    private final int[] firstRuns;
    /** The runs: a bit for each leaf that remains. */
    private final long[] remaining;

    private final double[] leafValues;

    /** For trees of at most {@link #MOST_LEAVES}. The job holds the memory. */
    public QuickScorer(Forest forest, int featureCount, Job job) {
        int treeCount = forest.trees().size();
        words = WORDS_AT_ONCE * (int) Math.ceil((double) treeCount / TREES_PER_WORD / WORDS_AT_ONCE);
        thresholds = thresholds(forest, featureCount);
        firstRuns = job.ints(featureCount + 1L);
        for (int feature = 0; feature < featureCount; feature++) {
            firstRuns[feature + 1] = firstRuns[feature] + (thresholds[feature].length + 1) * words;
        }
        remaining = job.longs(firstRuns[featureCount]);
        Arrays.fill(remaining, -1);
        leafValues = job.doubles((long) words * Long.SIZE);
        for (int tree = 0; tree < treeCount; tree++) {
            job.check();
            lay(forest.trees().get(tree), 0, tree * MOST_LEAVES);
        }
    }

    private static float[][] thresholds(Forest forest, int featureCount) {
        FloatArrayList[] tested = new FloatArrayList[featureCount];
        Arrays.setAll(tested, feature -> new FloatArrayList());
        for (Tree tree : forest.trees()) {
            for (int node = 0; node < tree.child.length; node++) {
                if (tree.child[node] != Tree.LEAF && !tested[tree.feature[node]].contains(tree.limit[node])) {
                    tested[tree.feature[node]].add(tree.limit[node]);
                }
            }
        }
        float[][] thresholds =
                Arrays.stream(tested).map(FloatArrayList::toFloatArray).toArray(float[][]::new);
        Arrays.stream(thresholds).forEach(Arrays::sort);
        return thresholds;
    }

    /** Gives the leaves below a node their bits in a run, from left to right, and returns the next bit. */
    private int lay(Tree tree, int node, int firstLeaf) {
        if (tree.child[node] == Tree.LEAF) {
            leafValues[firstLeaf] = tree.value[node];
            return firstLeaf + 1;
        }
        int firstOnRight = lay(tree, tree.child[node], firstLeaf);
        long onLeft = ((1L << (firstOnRight - firstLeaf)) - 1) << (firstLeaf % Long.SIZE);
        int feature = tree.feature[node];
        int passed = Arrays.binarySearch(thresholds[feature], tree.limit[node]);
        for (int run = firstRuns[feature] + (passed + 1) * words; run < firstRuns[feature + 1]; run += words) {
            remaining[run + firstLeaf / Long.SIZE] &= ~onLeft;
        }
        return lay(tree, tree.child[node] + 1, firstOnRight);
    }

    /** As {@link Forest#addTo}, for a block of rows. */
    public void addTo(double[] logOdds, float[][] columns, int from, int to) {
        int width = thresholds.length;
        int[] runs = new int[(to - from) * width];
        int[] above = new int[to - from];
        for (int feature = 0; feature < width; feature++) {
            countBelow(thresholds[feature], columns[feature], from, to, above);
            for (int i = 0; i < above.length; i++) {
                runs[i * width + feature] = firstRuns[feature] + above[i] * words;
            }
        }
        for (int row = from; row < to; row++) {
            logOdds[row] = withTrees(logOdds[row], runs, (row - from) * width, (row - from + 1) * width);
        }
    }

    private double withTrees(double sum, int[] runs, int from, int to) {
        for (int word = 0; word < words; word += WORDS_AT_ONCE) {
            long first = -1;
            long second = -1;
            long third = -1;
            long fourth = -1;
            for (int i = from; i < to; i++) {
                int at = runs[i] + word;
                first &= remaining[at];
                second &= remaining[at + 1];
                third &= remaining[at + 2];
                fourth &= remaining[at + 3];
            }
            sum = withLeaves(sum, word, first);
            sum = withLeaves(sum, word + 1, second);
            sum = withLeaves(sum, word + 2, third);
            sum = withLeaves(sum, word + 3, fourth);
        }
        return sum;
    }

    private double withLeaves(double sum, int word, long leaves) {
        for (int bit = 0; bit < Long.SIZE; bit += MOST_LEAVES) {
            sum += leafValues[word * Long.SIZE + bit + Long.numberOfTrailingZeros(leaves >>> bit)];
        }
        return sum;
    }

    /** How many of the rising numbers are below each of some values. The binary searches go in step, and with no branch. */
    static void countBelow(float[] rising, float[] values, int from, int to, int[] counts) {
        Arrays.fill(counts, 0);
        for (int length = rising.length; length > 0; length >>= 1) {
            int middle = (length - 1) / 2;
            for (int i = 0; i < to - from; i++) {
                int isBelow = Float.floatToRawIntBits(rising[counts[i] + middle] - values[from + i]) >> 31;
                counts[i] += (middle + 1) & isBelow;
            }
        }
    }
}
