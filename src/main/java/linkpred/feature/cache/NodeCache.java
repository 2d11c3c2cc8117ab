package linkpred.feature.cache;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongConsumer;
import linkpred.graph.Adjacency;
import linkpred.graph.Change;
import linkpred.graph.Derived.WeightChange;
import linkpred.graph.Graph;
import linkpred.graph.Nodes;
import linkpred.graph.Overlap;
import linkpred.graph.PagedArray;

/**
 * Memoises numbers of a graph's nodes and of their links. The cache of a patched graph keeps all that the patch cannot
 * have changed. Threads fill it without locks: a value is a pure function of the graph, so a race only computes it twice.
 * A node's numbers lie side by side, as a target is asked for all of them at once.
 */
public final class NodeCache {
    private static final int BYTES_PER_ARRAY = 24;

    /** Gives each name a place in the nodes' records, the same in all the caches that share records. */
    private static final class Slots {
        private final Map<Object, Integer> places = new ConcurrentHashMap<>();

        int of(Object name) {
            Integer place = places.get(name);
            return place == null ? add(name) : place;
        }

        private synchronized int add(Object name) {
            places.putIfAbsent(name, places.size());
            return of(name);
        }

        int count() {
            return places.size();
        }
    }

    private record Table<T>(Slots slots, PagedArray<T> records) {
        Table(int nodeCount) {
            this(new Slots(), new PagedArray<>(nodeCount));
        }

        Table<T> after(Change change, int[] forgotten) {
            return new Table<>(slots, records.after(change, forgotten));
        }
    }

    private final Graph graph;
    private final Map<Reads, Table<long[]>> numbers = new EnumMap<>(Reads.class);
    private final Table<double[][]> rows;
    /** All that this cache and its relatives have ever allocated. */
    private final AtomicLong allocated;

    public NodeCache(Graph graph) {
        this(graph, new Table<>(graph.nodeCount()), new AtomicLong());
        for (Reads reads : Reads.values()) {
            numbers.put(reads, new Table<>(graph.nodeCount()));
        }
    }

    private NodeCache(Graph graph, Table<double[][]> rows, AtomicLong allocated) {
        this.graph = graph;
        this.rows = rows;
        this.allocated = allocated;
    }

    public NodeCache after(Change change) {
        NodeCache next = new NodeCache(change.graph(), rows.after(change, change.rows()), allocated);
        numbers.forEach((reads, table) -> next.numbers.put(
                reads,
                switch (reads) {
                    case OWN_LINKS -> table.after(change, change.rows());
                    case TRIANGLES -> table.after(change, withCommonNeighbours(change));
                    case NEIGHBOURS -> table.after(change, withNeighbours(change));
                    case ANYTHING -> new Table<>(table.slots, new PagedArray<>(change.nodeCount()));
                }));
        return next;
    }

    /** A former neighbour is among the changed nodes itself. */
    private static int[] withNeighbours(Change change) {
        IntArrayList nodes = new IntArrayList(change.rows());
        for (int node : change.rows()) {
            change.graph().forEachNeighbour(node, nodes::add);
        }
        return nodes.toIntArray();
    }

    private static int[] withCommonNeighbours(Change change) {
        Graph graph = change.graph();
        List<Adjacency> directions = graph.directed() ? List.of(graph.out(), graph.in()) : List.of(graph.out());
        IntArrayList nodes = new IntArrayList(change.rows());
        for (WeightChange link : change.weights()) {
            int one = graph.nodes().indexOf(link.id1());
            int other = graph.nodes().indexOf(link.id2());
            for (Adjacency left : one == Nodes.ABSENT || other == Nodes.ABSENT ? List.<Adjacency>of() : directions) {
                for (Adjacency right : directions) {
                    for (Overlap common = new Overlap(left, one, right, other); common.next(); ) {
                        nodes.add(common.shared());
                    }
                }
            }
        }
        return nodes.toIntArray();
    }

    /** A reader that tells {@code charge} of the bytes that the cache grows by. */
    public Reader reader(LongConsumer charge) {
        return new Reader(charge);
    }

    /** One thread's way into the cache. A name must always stand for the same formula. */
    public final class Reader {
        private final LongConsumer charge;
        private final Map<Reads, Cursor> cursors = new EnumMap<>(Reads.class);

        private Reader(LongConsumer charge) {
            this.charge = charge;
        }

        /** A function that computes each node's number once. */
        public IntToDoubleFunction numbers(Object name, Reads reads, IntToDoubleFunction formula) {
            Cursor cursor =
                    cursors.computeIfAbsent(reads, _ -> new Cursor(Objects.requireNonNull(numbers.get(reads)), charge));
            int slot = cursor.slots.of(name);
            return node -> cursor.get(node, slot, formula);
        }

        /** The same for a number for each of a node's links, which may read only the node's own relationships. */
        public IntFunction<double[]> rows(Object name, IntFunction<double[]> formula) {
            return new Rows(rows, name, formula, charge);
        }
    }

    /**
     * Stays at the last node's record, as that is likely to be asked for another number. A number is stored with its bits
     * flipped, so that the 0 of a new record is a NaN that no formula gives. A 64-bit JVM writes a long at once.
     */
    private static final class Cursor {
        private static final long[] NO_RECORD = {};

        final Slots slots;
        private final PagedArray<long[]> records;
        private final LongConsumer charge;
        private int at = Nodes.ABSENT;
        private long[] record = NO_RECORD;

        Cursor(Table<long[]> table, LongConsumer charge) {
            this.slots = table.slots;
            this.records = table.records;
            this.charge = charge;
        }

        double get(int node, int slot, IntToDoubleFunction formula) {
            if (node != at) {
                moveTo(node);
            }
            long stored = slot < record.length ? record[slot] : 0;
            return stored == 0 ? compute(node, slot, formula) : Double.longBitsToDouble(~stored);
        }

        private void moveTo(int node) {
            long[] found = records.get(node);
            record = found == null ? NO_RECORD : found;
            at = node;
        }

        private double compute(int node, int slot, IntToDoubleFunction formula) {
            double value = formula.applyAsDouble(node);
            moveTo(node);
            if (slot >= record.length) {
                record = Arrays.copyOf(record, slots.count());
                charge.accept(BYTES_PER_ARRAY + (long) Long.BYTES * record.length);
                records.set(node, record);
            }
            record[slot] = ~Double.doubleToLongBits(value);
            return value;
        }
    }

    private static final class Rows implements IntFunction<double[]> {
        private final Slots slots;
        private final PagedArray<double[][]> records;
        private final int slot;
        private final IntFunction<double[]> formula;
        private final LongConsumer charge;

        Rows(Table<double[][]> table, Object name, IntFunction<double[]> formula, LongConsumer charge) {
            this.slots = table.slots;
            this.records = table.records;
            this.slot = slots.of(name);
            this.formula = formula;
            this.charge = charge;
        }

        @Override
        public double[] apply(int node) {
            double[][] record = records.get(node);
            double[] row = record == null || slot >= record.length ? null : record[slot];
            VarHandle.acquireFence();
            return row == null ? compute(node) : row;
        }

        private double[] compute(int node) {
            double[] row = formula.apply(node);
            charge.accept(BYTES_PER_ARRAY + (long) Double.BYTES * row.length);
            double[][] record = records.get(node);
            if (record == null || slot >= record.length) {
                record = record == null ? new double[slots.count()][] : Arrays.copyOf(record, slots.count());
                charge.accept(BYTES_PER_ARRAY + (long) Integer.BYTES * record.length);
                records.set(node, record);
            }
            VarHandle.releaseFence();
            record[slot] = row;
            return row;
        }
    }

    public void grew(long bytes) {
        allocated.addAndGet(bytes);
    }

    /** At most this. Relatives fill each other's pages, so it is all that they have allocated, up to what a full cache takes. */
    public long bytes() {
        long perNode = BYTES_PER_ARRAY + (long) (BYTES_PER_ARRAY + Integer.BYTES) * rows.slots.count();
        for (Table<long[]> table : numbers.values()) {
            perNode += table.slots.count() == 0 ? 0 : BYTES_PER_ARRAY + (long) Long.BYTES * table.slots.count();
        }
        long perLink = 2L * Double.BYTES * rows.slots.count();
        return Math.min(allocated.get(), perNode * graph.nodeCount() + perLink * graph.linkCount());
    }
}
