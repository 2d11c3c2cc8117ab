package linkpred.feature;

import linkpred.feature.cache.Reads;
import linkpred.graph.Adjacency;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Counts the triangles at one node: it marks the node's neighbours, and looks for marks in the lower part of each one's row.
 * Where that row is a hub's, it searches for the neighbours in it instead, so no count costs a hub's degree for each of its leaves.
 */
final class Triangles implements NodeFeature {
    /** A binary search costs about as much as reading so many entries. */
    private static final int ENTRIES_PER_SEARCH = 16;

    private final Adjacency links;
    private final Job job;
    private @Nullable LocalNumbering marked;

    private Triangles(FeatureContext context) {
        links = context.links;
        job = context.job;
    }

    /** For a node as it is, with the pair's own link. */
    static CachedFeature of(FeatureContext context) {
        return context.once(
                Triangles.class, () -> context.cached(Triangles.class, Reads.TRIANGLES, new Triangles(context)));
    }

    @Override
    public double of(Endpoint end) {
        job.check();
        LocalNumbering neighbours = marked == null ? LocalNumbering.borrow(links.nodeCount(), job) : marked;
        marked = neighbours;
        neighbours.clear();
        neighbours.addRow(links, end.node);
        long count = 0;
        for (int link = 1; link < neighbours.size(); link++) {
            int middle = neighbours.node(link);
            count += links.degree(middle) > 2L * ENTRIES_PER_SEARCH * link
                    ? search(middle, link, neighbours)
                    : scan(middle, neighbours);
        }
        return (double) count;
    }

    private int search(int middle, int lower, LocalNumbering neighbours) {
        int count = 0;
        for (int link = 0; link < lower; link++) {
            count += links.contains(middle, neighbours.node(link)) ? 1 : 0;
        }
        return count;
    }

    private int scan(int middle, LocalNumbering neighbours) {
        int[] targets = links.targets();
        int count = 0;
        for (int entry = links.begin(middle), end = links.end(middle);
                entry < end && targets[entry] < middle;
                entry++) {
            count += ~neighbours.numberOf(targets[entry]) >>> 31;
        }
        return count;
    }
}
