package linkpred.store.read;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import linkpred.graph.Graph;
import linkpred.graph.Nodes;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot that commits have changed. In a large graph most commits are far from the nodes that a question is about, and
 * then it gives the true answer as it is, in about half the time of a patch or a read from the store. Otherwise its degrees
 * still tell what reading their neighbourhood would cost.
 */
public final class StaleSnapshot {
    private static final int NANOS_PER_STEP = 30;
    private static final int MOST_PAIRS = 256;

    /**
     * What a search of a neighbourhood found.
     *
     * @param nanos about how long the search took
     * @param readingNanos about how long it would take to read the neighbourhood from the store
     */
    public record Result(boolean unchanged, double nanos, double readingNanos) {}

    public final Snapshot snapshot;

    /** The nodes whose relationships have changed, or null if that may be any. */
    private final @Nullable LongSet changed;

    public StaleSnapshot(Snapshot snapshot, DirtySet dirty) {
        this.snapshot = snapshot;
        // Nobody has noted whom a node that joins or leaves the graph is related to.
        boolean known = dirty.nodes.isEmpty() && dirty.pairs.size() <= MOST_PAIRS;

        changed = known && !snapshot.evidence.restsOn(dirty.pairs) ? endsOf(dirty) : null;
    }

    private static LongSet endsOf(DirtySet dirty) {
        LongSet ids = new LongOpenHashSet(2 * dirty.pairs.size());
        for (NodePair ends : dirty.pairs) {
            ids.add(ends.low());
            ids.add(ends.high());
        }
        return ids;
    }

    /** It gives up where searching alone would overrun the budget. */
    public Result search(Neighbourhood around, double budgetNanos) {
        Graph graph = snapshot.graph();
        HopFrontier frontier = new HopFrontier(around);
        boolean unchanged = changed != null;
        long nodes = 0;
        long links = 0;
        do {
            LongArrayList level = frontier.current();
            for (int i = 0; i < level.size(); i++) {
                int node = graph.nodes().indexOf(level.getLong(i));
                links += node == Nodes.ABSENT ? 0 : graph.degree(node);
                unchanged &= changed != null && !changed.contains(level.getLong(i));
            }
            nodes += level.size();
            if (!frontier.isLast() && NANOS_PER_STEP * links > budgetNanos) {
                return new Result(false, (double) NANOS_PER_STEP * nodes, Double.POSITIVE_INFINITY);
            }
        } while (frontier.advance(graph));
        long steps = nodes + (changed == null ? 0 : changed.size());
        return new Result(unchanged, (double) NANOS_PER_STEP * steps, NeighbourhoodReader.nanosFor(nodes, links));
    }
}
