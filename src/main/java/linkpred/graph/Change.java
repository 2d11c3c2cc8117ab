package linkpred.graph;

import java.util.List;
import linkpred.graph.Derived.WeightChange;
import org.jspecify.annotations.Nullable;

/**
 * How a patched graph differs from the one before it.
 *
 * @param graph the patched graph
 * @param rows the nodes that are new, or whose links may have changed, by their new numbers and rising
 * @param renumbered each earlier node's new number or {@link Nodes#ABSENT}, or null if all keep theirs
 */
@SuppressWarnings("ArrayRecordComponent")
public record Change(Graph graph, List<WeightChange> weights, int[] rows, int @Nullable [] renumbered) {
    public int nodeCount() {
        return graph.nodeCount();
    }

    public boolean renumbers() {
        return renumbered != null;
    }
}
