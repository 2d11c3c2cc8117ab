package linkpred.learn.boost;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import linkpred.run.Job;

/**
 * Gives a forest's sums several times faster than a descent of each tree. Each test that a row fails rules out the
 * leaves to its left, and the first leaf that remains is the exit leaf (Lucchese et al., QuickScorer, 2015). Here the
 * AND of all the tests that one feature's value fails is stored as one bitvector over all trees, with up to four trees in
 * a long, so a row costs a few ANDs for each feature and no branch.
 */
public final class QuickScorer {
    public static final int MAX_LEAVES = Long.SIZE;

    /** So many words are ANDed together, in registers. Trees that add 0 fill up the last of them. */
    private static final int WORDS_AT_ONCE = 4;

    /** 16, 32 or 64: as many as the largest tree needs. */
    private final int bitsPerTree;
    /** The length of a bitvector. */
    private final int words;
    /** For each feature, the rising thresholds that any tree has for it. */
    private final float[][] thresholds;
    /** Where each feature's bitvectors begin. It has one for each number of its thresholds that a value can be above. */
    private final int[] starts;
    /** A bit for each leaf that remains. */
    private final long[] bitvectors;

    private final double[] leafValues;

    /** For trees of at most {@link #MAX_LEAVES}. The job holds the memory. */
    public QuickScorer(Forest forest, int featureCount, Job job) {
        int treeCount = forest.trees().size();
        int leaves = forest.trees().stream().mapToInt(Tree::leafCount).max().orElse(0);
        bitsPerTree = leaves <= Short.SIZE ? Short.SIZE : leaves <= Integer.SIZE ? Integer.SIZE : Long.SIZE;
        words = WORDS_AT_ONCE * Math.ceilDiv(treeCount * bitsPerTree, WORDS_AT_ONCE * Long.SIZE);
        thresholds = thresholds(forest, featureCount);
        bitvectors = job.longs(Arrays.stream(thresholds)
                        .mapToLong(ofFeature -> ofFeature.length + 1L)
                        .sum()
                * words);
        Arrays.fill(bitvectors, -1);
        starts = job.ints(featureCount + 1L);
        for (int feature = 0; feature < featureCount; feature++) {
            starts[feature + 1] = starts[feature] + (thresholds[feature].length + 1) * words;
        }
        leafValues = job.doubles((long) words * Long.SIZE);
        for (int tree = 0; tree < treeCount; tree++) {
            job.check();
            addSubtree(forest.trees().get(tree), 0, tree * bitsPerTree);
        }
        // A value that is above one threshold is above the lower ones too.
        for (int feature = 0; feature < featureCount; feature++) {
            for (int word = starts[feature] + words; word < starts[feature + 1]; word++) {
                bitvectors[word] &= bitvectors[word - words];
            }
        }
    }

    private static float[][] thresholds(Forest forest, int featureCount) {
        List<TreeSet<Float>> tested =
                Stream.generate(TreeSet<Float>::new).limit(featureCount).toList();
        for (Tree tree : forest.trees()) {
            for (int node = 0; node < tree.child.length; node++) {
                if (tree.child[node] != Tree.LEAF) {
                    tested.get(tree.feature[node]).add(tree.limit[node]);
                }
            }
        }
        return tested.stream()
                .map(rising -> new FloatArrayList(rising).toFloatArray())
                .toArray(float[][]::new);
    }

    /** Gives the leaves below a node their bits, from left to right, and returns the next bit. */
    private int addSubtree(Tree tree, int node, int firstLeaf) {
        if (tree.child[node] == Tree.LEAF) {
            leafValues[firstLeaf] = tree.value[node];
            return firstLeaf + 1;
        }
        int firstOnRight = addSubtree(tree, tree.child[node], firstLeaf);
        long onLeft = ((1L << (firstOnRight - firstLeaf)) - 1) << (firstLeaf % Long.SIZE);
        int feature = tree.feature[node];
        int above = Arrays.binarySearch(thresholds[feature], tree.limit[node]) + 1;
        bitvectors[starts[feature] + above * words + firstLeaf / Long.SIZE] &= ~onLeft;
        return addSubtree(tree, tree.child[node] + 1, firstOnRight);
    }

    /** As {@link Forest#addTo}, for a block of rows. */
    public void addTo(double[] logOdds, float[][] columns, int from, int to) {
        int width = thresholds.length;
        int[] chosen = new int[(to - from) * width];
        int[] above = new int[to - from];
        for (int feature = 0; feature < width; feature++) {
            Bins.countBelow(thresholds[feature], columns[feature], from, to, above);
            for (int i = 0; i < above.length; i++) {
                chosen[i * width + feature] = starts[feature] + above[i] * words;
            }
        }
        for (int row = from; row < to; row++) {
            logOdds[row] = plusTrees(logOdds[row], chosen, (row - from) * width, (row - from + 1) * width);
        }
    }

    private double plusTrees(double sum, int[] chosen, int from, int to) {
        for (int word = 0; word < words; word += WORDS_AT_ONCE) {
            long first = -1;
            long second = -1;
            long third = -1;
            long fourth = -1;
            for (int i = from; i < to; i++) {
                int at = chosen[i] + word;
                first &= bitvectors[at];
                second &= bitvectors[at + 1];
                third &= bitvectors[at + 2];
                fourth &= bitvectors[at + 3];
            }
            sum = plusExitLeaves(sum, word, first);
            sum = plusExitLeaves(sum, word + 1, second);
            sum = plusExitLeaves(sum, word + 2, third);
            sum = plusExitLeaves(sum, word + 3, fourth);
        }
        return sum;
    }

    /** Spelled out, as the compiler unrolls no loop whose stride it does not know. */
    private double plusExitLeaves(double sum, int word, long leaves) {
        return switch (bitsPerTree) {
            case Short.SIZE ->
                sum
                        + exitLeaf(word, leaves, 0)
                        + exitLeaf(word, leaves, Short.SIZE)
                        + exitLeaf(word, leaves, 2 * Short.SIZE)
                        + exitLeaf(word, leaves, 3 * Short.SIZE);
            case Integer.SIZE -> sum + exitLeaf(word, leaves, 0) + exitLeaf(word, leaves, Integer.SIZE);
            default -> sum + exitLeaf(word, leaves, 0);
        };
    }

    private double exitLeaf(int word, long leaves, int firstBit) {
        return leafValues[word * Long.SIZE + firstBit + Long.numberOfTrailingZeros(leaves >>> firstBit)];
    }
}
