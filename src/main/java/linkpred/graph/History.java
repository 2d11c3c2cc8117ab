package linkpred.graph;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntPredicate;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * A graph together with the relationships that it was merged from, for the work that needs their types and times or
 * hides some of them. They can be read as one list or node by node; a scan gives the first form, a patch the second, and
 * the other is made when it is asked for. They are in no particular order, so a result must not depend on it.
 *
 * <p>What is derived from a history is kept with its graph, so two histories that differ must not share one.
 */
public final class History {
    private final Graph graph;
    private final boolean dates;
    private final List<Role> roles;
    private final boolean weighted;
    private final boolean timed;
    private final ReentrantLock indexing = new ReentrantLock();
    private volatile @Nullable Relationships list;
    private volatile @Nullable RelationshipRows rows;
    private volatile int @Nullable [] countOfType;

    /** @param dates whether the times are dates, as seconds since 1970, and not plain numbers */
    public History(Graph graph, Relationships relationships, boolean dates) {
        this.graph = graph;
        this.dates = dates;
        this.roles = relationships.roles();
        this.weighted = relationships.weighted();
        this.timed = relationships.timed();
        this.list = relationships;
    }

    History(Graph graph, RelationshipRows rows, boolean dates) {
        this.graph = graph;
        this.dates = dates;
        this.roles = rows.roles();
        this.weighted = rows.weighted();
        this.timed = rows.timed();
        this.countOfType = rows.countOfType;
        this.rows = rows;
    }

    public Graph graph() {
        return graph;
    }

    public boolean dates() {
        return dates;
    }

    public List<Role> roles() {
        return roles;
    }

    public boolean timed() {
        return timed;
    }

    public boolean weighted() {
        return weighted;
    }

    /** How many relationships have the type at this place among the roles. */
    public int count(int type) {
        int[] counts = countOfType;
        if (counts == null) {
            counts = relationships().countOfType();
            countOfType = counts;
        }
        return counts[type];
    }

    /** After a patch, the first call costs a pass over all of them. */
    public synchronized Relationships relationships() {
        if (list == null) {
            list = Objects.requireNonNull(rows).toList();
        }
        return list;
    }

    /** After a scan, the first call costs a pass over all the relationships, and its job holds the index. */
    public RelationshipRows rows(Job job) {
        RelationshipRows known = rows;
        if (known != null) {
            return known;
        }
        job.acquire(indexing);
        try {
            known = rows;
            known = known == null ? RelationshipRows.of(relationships(), graph.nodeCount(), job) : known;
            rows = known;
            return known;
        } finally {
            indexing.unlock();
        }
    }

    /** The same nodes with only the relationships that pass. Nothing else, derived values included, carries over. */
    public History keeping(IntPredicate keeps, Job job) {
        Relationships kept = relationships().filter(keeps, job);
        return new History(Graph.of(graph.nodes(), kept, graph.directed(), job), kept, dates);
    }

    /** Without the graph. */
    public long bytes() {
        Relationships listed = list;
        RelationshipRows indexed = rows;
        return (indexed == null ? 0 : indexed.bytes())
                + (listed == null || (indexed != null && indexed.indexes(listed)) ? 0 : listed.bytes());
    }
}
