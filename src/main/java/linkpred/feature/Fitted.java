package linkpred.feature;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import linkpred.graph.Nodes;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * What features have computed from a whole graph, by name. Training fits it on the visible links of each fold, so that
 * it cannot leak, and the model stores it. It may come from anywhere: a feature must bear with a part that is absent or
 * has another size, and with a node that has no row.
 *
 * @param arrays numbers that belong to no node, such as the confidences of rules
 * @param tables numbers for each node, such as latent factors
 */
public record Fitted(Map<String, float[]> arrays, Map<String, NodeTable> tables) {
    public static final Fitted NONE = new Fitted(Map.of(), Map.of());

    /** Computes one feature family's part. Features that share a fitter share the part. */
    @FunctionalInterface
    interface Fitter {
        /** The job holds the result's memory. */
        Fitted fit(FeatureInput input, Job job);
    }

    /** A row of numbers for some nodes, by store id. Any thread may read it. */
    public interface NodeTable {
        int width();

        /** The nodes that had a row when it was fitted, rising. */
        long[] ids();

        /** Null if the node has none: it is newer than the model, or only has the id of one that had. Never write to it. */
        float @Nullable [] row(long id);

        /** A table with one row after another for all of these nodes. */
        static NodeTable of(Nodes nodes, int width, float[] cells) {
            return new NodeTable() {
                @Override
                public int width() {
                    return width;
                }

                @Override
                public long[] ids() {
                    return IntStream.range(0, nodes.count())
                            .mapToLong(nodes::id)
                            .toArray();
                }

                @Override
                public float @Nullable [] row(long id) {
                    int node = nodes.indexOf(id);
                    return node == Nodes.ABSENT ? null : Arrays.copyOfRange(cells, node * width, (node + 1) * width);
                }
            };
        }
    }

    /** All that these features need, from the input's graph. The job holds its memory. */
    public static Fitted of(List<Feature> features, FeatureInput input, Job job) {
        Map<String, float[]> arrays = new HashMap<>();
        Map<String, NodeTable> tables = new HashMap<>();
        features.stream()
                .flatMap(feature -> feature.fitters().stream())
                .distinct()
                .forEach(fitter -> {
                    Fitted part = fitter.fit(input, job);
                    arrays.putAll(part.arrays);
                    tables.putAll(part.tables);
                });
        return new Fitted(Map.copyOf(arrays), Map.copyOf(tables));
    }
}
