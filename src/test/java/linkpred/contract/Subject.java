package linkpred.contract;

import java.util.List;
import java.util.Map;

/** One measure on one graph, as the contract sees it. Nodes are places in the multigraph. */
public interface Subject {
    /** The id of each node, which orders ties. */
    long[] ids();

    /** Whether only pairs that fit a predicted type are candidates. */
    default boolean readsLabels() {
        return true;
    }

    /** Takes the keys of the question, with {@code sources} and {@code targets} as a label or a list of places. */
    List<Prediction> ranked(Map<String, Object> question);

    /** Scores all pairs in one call. */
    List<Double> pairs(List<List<Integer>> pairs);

    /** Scores each pair on its own. */
    List<Double> function(List<List<Integer>> pairs);
}
