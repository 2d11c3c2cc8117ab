package linkpred.learn.boost;

import java.util.ArrayList;
import java.util.List;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Returns one regression tree for given gradients and hessians. It grows leaf-wise, always splitting the leaf with the
 * highest gain. Splits are found in histograms of binned features, and only the smaller child's are built: the other's
 * are its parent's less those (Ke et al., LightGBM, 2017). Threads take whole features, so every sum has one order at any
 * concurrency.
 */
final class TreeGrower {
    private static final int STEPS_PER_TASK = 100_000;
    /** Newton's step overshoots where a few rows are confidently wrong. */
    private static final double MAX_DELTA_STEP = 4;

    private final Bins[] bins;
    private final Booster settings;
    private final Job job;
    private final int[] rightRows;
    /** The gradient and the hessian of each row of the node at hand, side by side. */
    private final float[] gathered;

    private int[] rows = {};
    private int[] features = {};
    private float[] derivatives = {};

    private static final class Node {
        int from;
        int to;
        int depth;
        double gradient;
        double hessian;
        double[][] histograms = {};
        double gain;
        int feature;
        int bin;
        double leftGradient;
        double leftHessian;
        int child = Tree.LEAF;
    }

    TreeGrower(Bins[] bins, int rowCount, Booster settings, Job job) {
        this.bins = bins;
        this.settings = settings;
        this.job = job;
        rightRows = job.ints(rowCount);
        gathered = new float[job.reserveArray(2L * rowCount, Float.BYTES)];
    }

    /**
     * @param sampledRows rising, and reordered by this call
     * @param gradientsAndHessians two numbers for each row of the table
     */
    Tree grow(int[] sampledRows, int rowCount, int[] sampledFeatures, float[] gradientsAndHessians) {
        rows = sampledRows;
        features = sampledFeatures;
        derivatives = gradientsAndHessians;
        Node root = new Node();
        root.to = rowCount;
        buildHistograms(root);
        for (int bin = 0; bin < Bins.MAX_BINS; bin++) {
            root.gradient += root.histograms[0][2 * bin];
            root.hessian += root.histograms[0][2 * bin + 1];
        }
        findSplit(root);
        List<Node> nodes = new ArrayList<>(List.of(root));
        for (Node best; nodes.size() < 2 * settings.maxLeaves() - 1 && (best = bestLeaf(nodes)) != null; ) {
            split(best, nodes);
        }
        return tree(nodes);
    }

    private static @Nullable Node bestLeaf(List<Node> nodes) {
        Node best = null;
        for (Node node : nodes) {
            if (node.child == Tree.LEAF && node.gain > (best == null ? 0 : best.gain)) {
                best = node;
            }
        }
        return best;
    }

    private void split(Node parent, List<Node> nodes) {
        Node left = new Node();
        Node right = new Node();
        left.from = parent.from;
        left.to = partition(parent);
        right.from = left.to;
        right.to = parent.to;
        left.depth = parent.depth + 1;
        right.depth = left.depth;
        left.gradient = parent.leftGradient;
        left.hessian = parent.leftHessian;
        right.gradient = parent.gradient - left.gradient;
        right.hessian = parent.hessian - left.hessian;
        parent.child = nodes.size();
        nodes.add(left);
        nodes.add(right);
        if (left.depth < settings.maxDepth() && nodes.size() < 2 * settings.maxLeaves() - 1) {
            Node smaller = left.to - left.from <= right.to - right.from ? left : right;
            buildHistograms(smaller);
            for (int f = 0; f < features.length; f++) {
                for (int i = 0; i < 2 * Bins.MAX_BINS; i++) {
                    parent.histograms[f][i] -= smaller.histograms[f][i];
                }
            }
            (smaller == left ? right : left).histograms = parent.histograms;
            findSplit(left);
            findSplit(right);
        }
    }

    /** Moves the rows that go left to the front, keeping their order, and returns where the others begin. */
    private int partition(Node node) {
        byte[] ofRow = bins[node.feature].ofRow();
        int left = node.from;
        int right = 0;
        for (int i = node.from; i < node.to; i++) {
            int row = rows[i];
            int goesRight = (node.bin - ofRow[row]) >>> 31;
            rows[left] = row;
            rightRows[right] = row;
            left += 1 - goesRight;
            right += goesRight;
        }
        System.arraycopy(rightRows, 0, rows, left, right);
        return left;
    }

    private void buildHistograms(Node node) {
        for (int i = node.from; i < node.to; i++) {
            gathered[2 * i] = derivatives[2 * rows[i]];
            gathered[2 * i + 1] = derivatives[2 * rows[i] + 1];
        }
        node.histograms = new double[features.length][];
        job.parallel(features.length, 1 + STEPS_PER_TASK / (node.to - node.from + 1), () -> (first, last) -> {
            for (int f = first; f < last; f++) {
                node.histograms[f] = histogram(bins[features[f]].ofRow(), node.from, node.to);
            }
        });
    }

    private double[] histogram(byte[] ofRow, int from, int to) {
        double[] sums = new double[2 * Bins.MAX_BINS];
        for (int i = from; i < to; i++) {
            int at = 2 * (ofRow[rows[i]] & (Bins.MAX_BINS - 1));
            sums[at] += gathered[2 * i];
            sums[at + 1] += gathered[2 * i + 1];
        }
        return sums;
    }

    private void findSplit(Node node) {
        double unsplit = structureScore(node.gradient, node.hessian);
        for (int f = 0; f < features.length; f++) {
            double gradient = 0;
            double hessian = 0;
            for (int bin = 0; bin < bins[features[f]].edges().length; bin++) {
                gradient += node.histograms[f][2 * bin];
                hessian += node.histograms[f][2 * bin + 1];
                double gain = structureScore(gradient, hessian)
                        + structureScore(node.gradient - gradient, node.hessian - hessian)
                        - unsplit;
                if (gain > node.gain && Math.min(hessian, node.hessian - hessian) >= settings.minLeafHessian()) {
                    node.gain = gain;
                    node.feature = features[f];
                    node.bin = bin;
                    node.leftGradient = gradient;
                    node.leftHessian = hessian;
                }
            }
        }
    }

    /** Twice the loss that a leaf with these sums saves, to second order. */
    private double structureScore(double gradient, double hessian) {
        return gradient * gradient / (hessian + settings.l2());
    }

    private Tree tree(List<Node> nodes) {
        int size = nodes.size();
        int[] feature = new int[size];
        float[] threshold = new float[size];
        int[] child = new int[size];
        double[] value = new double[size];
        for (int i = size - 1; i >= 0; i--) {
            Node node = nodes.get(i);
            child[i] = node.child;
            if (node.child == Tree.LEAF) {
                double step = -node.gradient / (node.hessian + settings.l2());
                value[i] = (float) (settings.learningRate() * Math.clamp(step, -MAX_DELTA_STEP, MAX_DELTA_STEP));
            } else {
                feature[i] = node.feature;
                threshold[i] = bins[node.feature].edges()[node.bin];
                double leftShare = (double) (nodes.get(node.child).to - node.from) / (node.to - node.from);
                value[i] = (float) (leftShare * value[node.child] + (1 - leftShare) * value[node.child + 1]);
            }
        }
        return new Tree(feature, threshold, child, value);
    }
}
