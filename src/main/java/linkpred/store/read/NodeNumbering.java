package linkpred.store.read;

import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import linkpred.graph.Nodes;
import linkpred.graph.Order;
import linkpred.graph.Relationships;
import linkpred.run.Job;
import linkpred.store.kernel.Cursors;

/**
 * Finds a graph's nodes from its relationships, for a reading that does not list the nodes first. Each end gets a
 * provisional number as it is met. One sort then finds the repeats, sooner than a hash table would.
 */
final class NodeNumbering {
    private static final int BYTES_PER_END = 32;
    private static final int ENDS_PER_RESERVATION = 1024;
    /** Less an id, this falls as the id rises, and differs only in the id's own bits, which is all that a sort reads. */
    private static final double ABOVE_ALL_IDS = 0x1p53 - 1;

    /** Relationships between final numbers. */
    record Numbered(Nodes nodes, Relationships relationships) {}

    private final GraphTokens tokens;
    private final Cursors cursors;
    private final Job job;
    /** By provisional number. */
    private final LongArrayList ids = new LongArrayList();
    /** For the nodes whose labels had to be read: a provisional number, or {@link Nodes#ABSENT}. */
    private final Long2IntMap checked = new Long2IntOpenHashMap();

    NodeNumbering(GraphTokens tokens, Cursors cursors, Job job) {
        this.tokens = tokens;
        this.cursors = cursors;
        this.job = job;
    }

    /** A provisional number for a node that exists, or {@link Nodes#ABSENT} if it is not in the graph. */
    int ofEnd(long id) {
        return tokens.filtersNodes() ? ofAny(id) : add(id);
    }

    /** The same for an id that may be no node's. */
    int ofAny(long id) {
        if (!checked.containsKey(id)) {
            reserveAt(checked.size());
            checked.put(id, tokens.includes(id, cursors) ? add(id) : Nodes.ABSENT);
        }
        return checked.get(id);
    }

    private int add(long id) {
        reserveAt(ids.size());
        ids.add(id);
        return ids.size() - 1;
    }

    private void reserveAt(int size) {
        if (size % ENDS_PER_RESERVATION == ENDS_PER_RESERVATION - 1) {
            job.reserve((long) BYTES_PER_END * ENDS_PER_RESERVATION);
        }
    }

    /** @param holder takes the result's memory */
    Numbered finish(Relationships provisional, Job holder) {
        try (Job scratch = job.step()) {
            int[] numbers = scratch.ints(ids.size());
            long[] distinct = scratch.longs(ids.size());
            int count = 0;
            for (int end : Order.falling(ids.size(), each -> ABOVE_ALL_IDS - (double) ids.getLong(each), scratch)) {
                if (count == 0 || distinct[count - 1] != ids.getLong(end)) {
                    distinct[count++] = ids.getLong(end);
                }
                numbers[end] = count - 1;
            }
            return new Numbered(
                    new Nodes(Arrays.copyOf(distinct, holder.reserveArray(count, Long.BYTES))),
                    provisional.renumbered(end -> numbers[end], holder));
        }
    }
}
