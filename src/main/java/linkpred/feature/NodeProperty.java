package linkpred.feature;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import linkpred.feature.cache.LiveIndex;
import linkpred.feature.cache.SortedIndex;
import linkpred.graph.PagedArray;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * One property of a graph's nodes. A node's value is read when it is first asked for. Only how many nodes have a category, and
 * which, takes all of them, and that index is kept from call to call. Any thread may use it.
 */
public final class NodeProperty {
    private static final int BYTES_PER_CHARGE = 1 << 14;

    /** So many nodes are asked for a value before all are. */
    private static final int PROBES = 8;

    /** The keys in the index, below all categories, of the nodes that have a number and of those that have a vector. */
    private static final double NUMBER = -1;

    private static final double VECTOR = -2;

    private final String name;
    private final int nodeCount;
    private final IntFunction<PropertyValue> reader;
    private final Supplier<LiveIndex> keptIndex;
    private final PagedArray<PropertyValue> values;
    private final Job holder;
    private final AtomicLong bytes = new AtomicLong();
    private volatile @Nullable SortedIndex index;

    /**
     * @param reader any thread may call it
     * @param keptIndex where the index of these nodes' values is kept
     * @param holder holds the values that have been read, and must stay open while the property is used
     */
    public NodeProperty(
            String name, int nodeCount, IntFunction<PropertyValue> reader, Supplier<LiveIndex> keptIndex, Job holder) {
        this.name = name;
        this.nodeCount = nodeCount;
        this.reader = reader;
        this.keptIndex = keptIndex;
        this.holder = holder;
        values = new PagedArray<>(nodeCount);
    }

    /** @param values gives each node's value: null, a single value or a {@link List} */
    public NodeProperty(String name, int nodeCount, IntFunction<@Nullable Object> values, Job holder) {
        this(name, nodeCount, node -> PropertyValue.of(values.apply(node)), () -> new LiveIndex(nodeCount), holder);
    }

    public String name() {
        return name;
    }

    PropertyValue of(int node) {
        PropertyValue value = values.get(node);
        return value == null ? read(node) : value;
    }

    private PropertyValue read(int node) {
        PropertyValue value = reader.apply(node);
        long held = bytes.addAndGet(value.bytes());
        long portions = held / BYTES_PER_CHARGE - (held - value.bytes()) / BYTES_PER_CHARGE;
        if (portions > 0) {
            holder.reserve(portions * BYTES_PER_CHARGE);
        }
        values.set(node, value);
        return value;
    }

    /** Each node with its categories as keys. */
    SortedIndex index() {
        SortedIndex known = index;
        return known == null ? findIndex() : known;
    }

    private synchronized SortedIndex findIndex() {
        SortedIndex known = index;
        known = known == null ? keptIndex.get().get(_ -> this::keys, _ -> {}, holder) : known;
        index = known;
        return known;
    }

    private double[] keys(int node) {
        PropertyValue value = of(node);
        DoubleArrayList keys = new DoubleArrayList(value.categories());
        if (!Double.isNaN(value.number())) {
            keys.add(NUMBER);
        }
        if (value.vector() != null) {
            keys.add(VECTOR);
        }
        return keys.toDoubleArray();
    }

    /** How many nodes have this category. */
    int holders(double category) {
        SortedIndex all = index();
        return all.countFrom(category) - all.countAbove(category);
    }

    /** Whether no node has a value. */
    public boolean isEmpty() {
        for (int probe = 0; probe < PROBES && nodeCount > 0; probe++) {
            if (!of((int) ((nodeCount - 1L) * probe / (PROBES - 1))).isMissing()) {
                return false;
            }
        }
        return index().size() == 0;
    }

    boolean hasNumbers() {
        return holders(NUMBER) > 0;
    }

    boolean hasVectors() {
        return holders(VECTOR) > 0;
    }

    boolean hasCategories() {
        return index().countAbove(NUMBER) > 0;
    }
}
