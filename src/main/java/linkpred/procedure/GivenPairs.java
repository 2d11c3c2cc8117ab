package linkpred.procedure;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import linkpred.graph.Nodes;
import linkpred.graph.Pairs;
import linkpred.run.Job;
import linkpred.run.Key;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;

/** A list of [node, node], as a call gave it. Either may be null. */
final class GivenPairs {
    static final Key<GivenPairs> PAIRS = key("pairs", "Score exactly these, in order, linked or not.");
    static final GivenPairs NONE = new GivenPairs(0);

    /** The id of a null node, which no graph has. */
    private static final long NO_NODE = -1;

    final long[] sources;
    final long[] targets;

    private final List<@Nullable Node> nodes;

    private GivenPairs(int count) {
        sources = new long[count];
        targets = new long[count];
        nodes = new ArrayList<>(2 * count);
    }

    static Key<GivenPairs> key(String name, String description) {
        return Key.of(name, "a list of [node, node]", description, GivenPairs::read);
    }

    private static @Nullable GivenPairs read(Object value) {
        if (!(value instanceof List<?> items)) {
            return null;
        }
        GivenPairs pairs = new GivenPairs(items.size());
        for (Object item : items) {
            if (!(item instanceof List<?> ends && ends.size() == 2 && isNode(ends.get(0)) && isNode(ends.get(1)))) {
                return null;
            }
            pairs.add((Node) ends.get(0), (Node) ends.get(1));
        }
        return pairs;
    }

    private static boolean isNode(@Nullable Object value) {
        return value == null || value instanceof Node;
    }

    private void add(@Nullable Node source, @Nullable Node target) {
        int pair = nodes.size() / 2;
        sources[pair] = source == null ? NO_NODE : NodeSelector.id(source);
        targets[pair] = target == null ? NO_NODE : NodeSelector.id(target);
        nodes.add(source);
        nodes.add(target);
    }

    int size() {
        return sources.length;
    }

    @Nullable
    Node source(int pair) {
        return nodes.get(2 * pair);
    }

    @Nullable
    Node target(int pair) {
        return nodes.get(2 * pair + 1);
    }

    /** The pairs of two different nodes of a graph, in order. The position of each in this list goes to {@code kept}. */
    Pairs among(Nodes graph, IntConsumer kept, Job job) {
        Pairs pairs = new Pairs(job.reserveArray(size(), Pairs.BYTES_EACH));
        for (int pair = 0; pair < size(); pair++) {
            int source = graph.indexOf(sources[pair]);
            int target = graph.indexOf(targets[pair]);
            if (source != Nodes.ABSENT && target != Nodes.ABSENT && source != target) {
                pairs.add(source, target);
                kept.accept(pair);
            }
        }
        return pairs;
    }
}
