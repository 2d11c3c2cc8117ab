package linkpred.learn.format;

import java.util.BitSet;
import java.util.List;
import linkpred.learn.boost.QuickScorer;
import linkpred.learn.boost.Tree;

/** A tree as it is written: four lists with an entry for each node. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record TreeFormat(int[] feature, float[] threshold, int[] child, double[] value) {
    private static final int MAX_NODES = 2 * QuickScorer.MAX_LEAVES - 1;

    static TreeFormat of(Tree tree) {
        return new TreeFormat(tree.features(), tree.thresholds(), tree.children(), tree.values());
    }

    static Tree read(Json json, int featureCount) {
        int[] child = children(json.get("child").items(1, MAX_NODES));
        int size = child.length;
        List<Json> features = json.get("feature").items(size, size);
        List<Json> thresholds = json.get("threshold").items(size, size);
        List<Json> values = json.get("value").items(size, size);
        int[] feature = new int[size];
        float[] threshold = new float[size];
        double[] value = new double[size];
        for (int node = 0; node < size; node++) {
            feature[node] = features.get(node).whole(0, featureCount - 1);
            threshold[node] = thresholds.get(node).float32();
            value[node] = TermFormat.logOdds(values.get(node));
        }
        return new Tree(feature, threshold, child, value);
    }

    /** Children that follow their one parent can form no cycle. */
    private static int[] children(List<Json> nodes) {
        int[] child = new int[nodes.size()];
        BitSet reached = new BitSet();
        reached.set(0);
        for (int node = 0; node < child.length; node++) {
            child[node] = nodes.get(node).whole(0, Math.max(0, child.length - 2));
            if (!reached.get(node)) {
                throw nodes.get(node).wrong("absent, as no node leads to it");
            }
            if (child[node] != Tree.LEAF) {
                if (child[node] <= node || reached.get(child[node]) || reached.get(child[node] + 1)) {
                    throw nodes.get(node).wrong("0 or a later node with no other parent, as a tree has no cycle");
                }
                reached.set(child[node], child[node] + 2);
            }
        }
        return child;
    }
}
