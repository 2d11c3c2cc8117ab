package linkpred.feature.cache;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import linkpred.graph.Nodes;
import linkpred.graph.Order;
import linkpred.graph.PagedArray;
import linkpred.run.Job;

/**
 * An immutable order-statistic index of (key, node) entries, by falling key and then by rising node. A node has any number
 * of keys: the times of its links, its popularity, or its categories. It is a B-tree of two levels that is copied on
 * write, so giving one node other keys costs a leaf for each key that differs, and a word for each leaf.
 */
public final class SortedIndex {
    private static final int LEAF_SIZE = 512;
    private static final int NODES_PER_TASK = 2048;
    private static final int BYTES_PER_ENTRY = 2 * Double.BYTES + Integer.BYTES;
    private static final int BYTES_PER_NODE = 24;
    private static final double[] NO_KEYS = {};

    /** One thread's way to a node's keys, in any order and in an array of their own. None may be NaN. */
    @FunctionalInterface
    public interface Keys {
        double[] of(int node);
    }

    /** Never empty. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Leaf(double[] keys, int[] nodes) {
        int size() {
            return keys.length;
        }

        /** The place of the first entry that does not come before this one. */
        int find(double key, int node) {
            return Order.firstWhere(0, size(), at -> keys[at] < key || (keys[at] == key && nodes[at] >= node));
        }

        Leaf range(int from, int to) {
            return new Leaf(Arrays.copyOfRange(keys, from, to), Arrays.copyOfRange(nodes, from, to));
        }
    }

    private final Leaves leaves;
    /** The entries up to and including each leaf. */
    private final int[] ends;

    private final PagedArray<double[]> keysOfNode;
    private final int nodeCount;

    private SortedIndex(Leaves leaves, PagedArray<double[]> keysOfNode, int nodeCount) {
        this.leaves = leaves;
        this.keysOfNode = keysOfNode;
        this.nodeCount = nodeCount;
        ends = leaves.sizes.toIntArray();
        for (int leaf = 1; leaf < ends.length; leaf++) {
            ends[leaf] += ends[leaf - 1];
        }
    }

    /** Reads all nodes' keys, on the job's threads. The job holds the index. */
    public static SortedIndex of(int nodeCount, Function<Job, Keys> readers, Job job) {
        job.reserve((long) BYTES_PER_NODE * nodeCount);
        PagedArray<double[]> keysOfNode = new PagedArray<>(nodeCount);
        try (Job step = job.step()) {
            step.parallel(nodeCount, NODES_PER_TASK, () -> {
                Keys reader = readers.apply(step);
                return (from, to) -> {
                    long count = 0;
                    for (int node = from; node < to; node++) {
                        count += put(node, reader, keysOfNode).length;
                    }
                    job.reserve(BYTES_PER_ENTRY * count);
                };
            });
        }
        return new SortedIndex(sorted(keysOfNode, nodeCount, job), keysOfNode, nodeCount);
    }

    private static double[] put(int node, Keys reader, PagedArray<double[]> keysOfNode) {
        double[] keys = reader.of(node);
        // The radix sort would tell −0 from 0.
        Arrays.setAll(keys, i -> keys[i] + 0.0);
        Arrays.sort(keys);
        if (keys.length > 0) {
            keysOfNode.set(node, keys);
        }
        return keys;
    }

    private static Leaves sorted(PagedArray<double[]> keysOfNode, int nodeCount, Job job) {
        long count = 0;
        for (int node = 0; node < nodeCount; node++) {
            count += keysOf(node, keysOfNode).length;
        }
        try (Job scratch = job.step()) {
            double[] keys = scratch.doubles(count);
            int[] nodes = scratch.ints(count);
            for (int node = 0, at = 0; node < nodeCount; node++) {
                for (double key : keysOf(node, keysOfNode)) {
                    keys[at] = key;
                    nodes[at++] = node;
                }
            }
            int[] order = Order.falling(keys.length, entry -> keys[entry], scratch);
            Leaves leaves = new Leaves();
            for (int from = 0; from < order.length; from += LEAF_SIZE) {
                int size = Math.min(LEAF_SIZE, order.length - from);
                Leaf leaf = new Leaf(new double[size], new int[size]);
                for (int i = 0; i < size; i++) {
                    leaf.keys[i] = keys[order[from + i]];
                    leaf.nodes[i] = nodes[order[from + i]];
                }
                leaves.insert(leaves.count(), leaf);
            }
            return leaves;
        }
    }

    /** With these nodes' keys read again. They must include all that are new. */
    SortedIndex with(int[] changed, Keys reader, int newCount, Job job) {
        Leaves next = new Leaves(leaves);
        PagedArray<double[]> nextKeys = keysOfNode.without(changed, newCount);
        for (int node : changed) {
            job.check();
            double[] before = node < nodeCount ? keysOf(node) : NO_KEYS;
            double[] after = put(node, reader, nextKeys);
            for (int i = 0, j = 0; i < before.length || j < after.length; ) {
                if (j == after.length || (i < before.length && before[i] < after[j])) {
                    next.remove(before[i++], node);
                } else if (i == before.length || after[j] < before[i]) {
                    next.add(after[j++], node);
                } else {
                    i++;
                    j++;
                }
            }
        }
        return new SortedIndex(next, nextKeys, newCount);
    }

    /** Without the nodes that have gone. The others keep their order, and so the entries keep theirs. */
    SortedIndex renumbered(int[] newOfOld, int newCount) {
        Leaves next = new Leaves();
        for (Leaf leaf : leaves.leaves) {
            Leaf moved = new Leaf(new double[leaf.size()], new int[leaf.size()]);
            int size = 0;
            for (int i = 0; i < leaf.size(); i++) {
                moved.keys[size] = leaf.keys[i];
                moved.nodes[size] = newOfOld[leaf.nodes[i]];
                size += moved.nodes[size] == Nodes.ABSENT ? 0 : 1;
            }
            if (size > 0) {
                next.insert(next.count(), size == leaf.size() ? moved : moved.range(0, size));
            }
        }
        return new SortedIndex(next, keysOfNode.renumbered(newOfOld, newCount, UnaryOperator.identity()), newCount);
    }

    public int size() {
        return begin(ends.length);
    }

    private int begin(int leaf) {
        return leaf == 0 ? 0 : ends[leaf - 1];
    }

    /** Rising. Never write to them. */
    public double[] keysOf(int node) {
        return keysOf(node, keysOfNode);
    }

    private static double[] keysOf(int node, PagedArray<double[]> keysOfNode) {
        double[] keys = keysOfNode.get(node);
        return keys == null ? NO_KEYS : keys;
    }

    /** How many entries have a higher key: the rank of the first with this one. */
    public int countAbove(double key) {
        int leaf = countAbove(leaves.lastKeys.elements(), ends.length, key);
        if (leaf == ends.length) {
            return size();
        }
        double[] keys = leaves.leaves.get(leaf).keys;
        return begin(leaf) + countAbove(keys, keys.length, key);
    }

    /** How many entries have this key or a higher one. */
    public int countFrom(double key) {
        return key == Double.NEGATIVE_INFINITY ? size() : countAbove(Math.nextDown(key));
    }

    /** How many entries have a higher key, and half of those that have this one. */
    public double midRank(double key) {
        int leaf = countAbove(leaves.lastKeys.elements(), ends.length, key);
        if (leaf == ends.length) {
            return size();
        }
        double[] keys = leaves.leaves.get(leaf).keys;
        int place = countAbove(keys, keys.length, key);
        int above = begin(leaf) + place;
        if (keys[place] < key) {
            return above;
        }
        return place + 1 < keys.length && keys[place + 1] < key ? above + 0.5 : (above + (double) countFrom(key)) / 2;
    }

    /** How many of some falling numbers are above a key. The search has no branch that a processor could mispredict. */
    public static int countAbove(double[] falling, int length, double key) {
        int count = 0;
        for (int left = length; left > 0; left >>= 1) {
            int middle = (left - 1) >> 1;
            count += falling[count + middle] > key ? middle + 1 : 0;
        }
        return count;
    }

    /** The key of the entry that so many come before. */
    public double key(int rank) {
        int leaf = leafOf(rank);
        return leaves.leaves.get(leaf).keys[rank - begin(leaf)];
    }

    private int leafOf(int rank) {
        return Order.firstWhere(0, ends.length, leaf -> ends[leaf] > rank);
    }

    /** Gives the nodes of the entries in a range of ranks, for as long as the action returns true. */
    public void forEachWhile(int from, int to, IntPredicate action) {
        for (int leaf = leafOf(from), rank = from; rank < to; leaf++) {
            int[] nodes = leaves.leaves.get(leaf).nodes;
            for (; rank < Math.min(to, ends[leaf]); rank++) {
                if (!action.test(nodes[rank - begin(leaf)])) {
                    return;
                }
            }
        }
    }

    long bytes() {
        return (long) BYTES_PER_ENTRY * size() + (long) BYTES_PER_NODE * nodeCount;
    }

    /** The upper level. It holds each leaf's size and last key, so that neither a search nor a copy visits the leaves. */
    private static final class Leaves {
        final List<Leaf> leaves;
        final IntArrayList sizes;
        final DoubleArrayList lastKeys;

        Leaves() {
            leaves = new ArrayList<>();
            sizes = new IntArrayList();
            lastKeys = new DoubleArrayList();
        }

        Leaves(Leaves other) {
            leaves = new ArrayList<>(other.leaves);
            sizes = other.sizes.clone();
            lastKeys = other.lastKeys.clone();
        }

        int count() {
            return leaves.size();
        }

        void insert(int at, Leaf leaf) {
            leaves.add(at, leaf);
            sizes.add(at, leaf.size());
            lastKeys.add(at, leaf.keys[leaf.size() - 1]);
        }

        private Leaf take(int at) {
            sizes.removeInt(at);
            lastKeys.removeDouble(at);
            return leaves.remove(at);
        }

        /** The first leaf that does not end before this entry, or else the last. */
        private int find(double key, int node) {
            return Order.firstWhere(0, count() - 1, at -> {
                double last = lastKeys.getDouble(at);
                return last < key || (last == key && leaves.get(at).nodes[sizes.getInt(at) - 1] >= node);
            });
        }

        void add(double key, int node) {
            int at = find(key, node);
            Leaf old = leaves.isEmpty() ? new Leaf(NO_KEYS, new int[0]) : take(at);
            int place = old.find(key, node);
            Leaf leaf = old.range(0, old.size() + 1);
            System.arraycopy(old.keys, place, leaf.keys, place + 1, old.size() - place);
            System.arraycopy(old.nodes, place, leaf.nodes, place + 1, old.size() - place);
            leaf.keys[place] = key;
            leaf.nodes[place] = node;
            if (leaf.size() < 2 * LEAF_SIZE) {
                insert(at, leaf);
            } else {
                insert(at, leaf.range(0, LEAF_SIZE));
                insert(at + 1, leaf.range(LEAF_SIZE, leaf.size()));
            }
        }

        void remove(double key, int node) {
            int at = find(key, node);
            Leaf old = take(at);
            int place = old.find(key, node);
            Leaf leaf = old.range(0, old.size() - 1);
            System.arraycopy(old.keys, place + 1, leaf.keys, place, leaf.size() - place);
            System.arraycopy(old.nodes, place + 1, leaf.nodes, place, leaf.size() - place);
            if (leaf.size() > 0) {
                insert(at, leaf);
            }
        }
    }
}
