package linkpred.store;

import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import linkpred.graph.Graph;
import linkpred.graph.Nodes;
import linkpred.graph.Order;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Direction;

/**
 * Reads the graph around a few nodes, ring by ring. Every node inside the last ring has all its relationships, and so its
 * true degree, which makes the same kernels give the same scores as on the whole graph.
 */
final class Surroundings implements AutoCloseable {
    private static final int NANOS_PER_NODE = 1000;
    private static final int NANOS_PER_RELATIONSHIP = 300;
    private static final int BYTES_PER_END = 32;
    private static final int ENDS_PER_RESERVATION = 1024;
    private static final int LEAST_SAMPLE = 256;
    /** Less an id, this falls as the id rises, and differs only in the id's own bits, which is all that a sort reads. */
    private static final double ABOVE_ALL_IDS = 0x1p53 - 1;

    private final Selection selection;
    private final Cursors cursors;
    private final Job job;
    private final Intake intake;
    /** The ends of the relationships as they were met. One sort finds the repeats sooner than a hash table would. */
    private final LongArrayList ends = new LongArrayList();
    /** For the nodes whose labels had to be read: a place among the ends, or {@link Nodes#ABSENT}. */
    private final Long2IntMap checked = new Long2IntOpenHashMap();

    private final LongSet expanded = new LongOpenHashSet();
    private long expanding = -1;
    private int placeOfExpanding;
    private double nanos;

    Surroundings(Store store, Selection selection, Job job) {
        this.selection = selection;
        this.cursors = new Cursors(store.kernel);
        this.job = job;
        this.intake = new Intake(selection, cursors, this::place, job);
    }

    /** About what it takes to read this many nodes, which have this many relationships. */
    static double nanosFor(long nodes, long relationships) {
        return (double) NANOS_PER_NODE * nodes + (double) NANOS_PER_RELATIONSHIP * relationships;
    }

    /** About how long the reading has taken. */
    double nanos() {
        return nanos;
    }

    /** Null if it would take longer than the budget, or if only the whole graph can tell whether it has times. */
    @Nullable
    Snapshot read(Focus focus, double budgetNanos) {
        Rings rings = new Rings(focus);
        rings.current().removeIf(id -> checkedPlace(id) == Nodes.ABSENT);
        Graph graph;
        do {
            if (!expandAll(rings.current(), budgetNanos)) {
                return null;
            }
            graph = graph();
        } while (rings.advance(graph));
        boolean undecided = intake.relationships.timed() && intake.times == null;
        if (undecided && (intake.relationships.size() > 0 || selection.timeKey == Selection.NO_TOKEN)) {
            return null;
        }
        Snapshot snapshot = new Snapshot(graph, null, intake.times, null);
        snapshot.partial = true;
        return snapshot;
    }

    private int place(long id) {
        return id == expanding ? placeOfExpanding : selection.filtersNodes() ? checkedPlace(id) : newPlace(id);
    }

    private int checkedPlace(long id) {
        if (!checked.containsKey(id)) {
            reserveAt(checked.size());
            checked.put(id, cursors.isInGraph(id, selection) ? newPlace(id) : Nodes.ABSENT);
        }
        return checked.get(id);
    }

    private int newPlace(long id) {
        reserveAt(ends.size());
        ends.add(id);
        return ends.size() - 1;
    }

    private void reserveAt(int size) {
        if (size % ENDS_PER_RESERVATION == ENDS_PER_RESERVATION - 1) {
            job.reserve((long) BYTES_PER_END * ENDS_PER_RESERVATION);
        }
    }

    /** False as soon as the first nodes show that the ring will overrun the budget. */
    private boolean expandAll(LongArrayList ring, double budgetNanos) {
        double before = nanos;
        for (int done = 0; done < ring.size(); done++) {
            boolean hopeless = done >= LEAST_SAMPLE && before + (nanos - before) * ring.size() / done > budgetNanos;
            if (hopeless || !expand(ring.getLong(done), budgetNanos)) {
                return false;
            }
        }
        return true;
    }

    /** False once the budget is spent. */
    private boolean expand(long id, double budgetNanos) {
        if (cursors.expand(id, selection.types, Direction.BOTH)) {
            nanos += NANOS_PER_NODE;
            placeOfExpanding = place(id);
            expanding = id;
            for (int count = 0; nanos <= budgetNanos && cursors.traversal.next(); count++) {
                job.checkAt(count);
                nanos += NANOS_PER_RELATIONSHIP;
                if (!expanded.contains(cursors.traversal.otherNodeReference())) {
                    intake.take(cursors.traversal);
                }
            }
        }
        expanded.add(id);
        return nanos <= budgetNanos;
    }

    private Graph graph() {
        int[] numberOfPlace = job.ints(ends.size());
        long[] ids = job.longs(ends.size());
        int count = 0;
        for (int place : Order.falling(ends.size(), each -> ABOVE_ALL_IDS - (double) ends.getLong(each), job)) {
            if (count == 0 || ids[count - 1] != ends.getLong(place)) {
                ids[count++] = ends.getLong(place);
            }
            numberOfPlace[place] = count - 1;
        }
        var relationships = intake.relationships.renumbered(place -> numberOfPlace[place], job);
        return Graph.of(new Nodes(Arrays.copyOf(ids, count)), relationships, selection.spec.directed(), job);
    }

    @Override
    public void close() {
        cursors.close();
    }
}
