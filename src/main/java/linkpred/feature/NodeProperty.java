package linkpred.feature;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import linkpred.graph.Adjacency;
import linkpred.graph.AdjacencyBuilder;
import linkpred.graph.Moment;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * One property of all nodes, in each of the ways that its values can be compared: as numbers or dates, as sets of
 * categories, and as vectors. A value is read in every way that fits it, so nobody has to say what a property means.
 */
public final class NodeProperty {
    private static final int BYTES_PER_CATEGORY = 96;
    private static final int BYTES_PER_VECTOR = 24;

    private final String name;
    /** NaN for a node that has none. */
    final double[] numbers;

    final float[] @Nullable [] vectors;
    /** A row for each node, of the numbers of its categories. */
    final Adjacency categories;
    /** A row for each category, of its nodes. */
    final Adjacency members;

    private final long bytes;
    /** Stands for all the values, so that a second reading finds what was made from the first. */
    private long digest;

    /** {@code values} gives each node's value once: null, a single value or a {@link List}. */
    public NodeProperty(String name, int nodeCount, IntFunction<@Nullable Object> values, Job job) {
        this.name = name;
        long before = job.heldBytes();
        numbers = job.doubles(nodeCount);
        vectors = new float[job.reserveArray(nodeCount, Long.BYTES)][];
        try (Job scratch = job.step()) {
            Object2IntOpenHashMap<Object> known = new Object2IntOpenHashMap<>();
            int[][] ofNode = new int[scratch.reserveArray(nodeCount, BYTES_PER_VECTOR)][];
            for (int node = 0; node < nodeCount; node++) {
                job.checkAt(node);
                Object value = values.apply(node);
                Moment number = value == null || isWord(value) ? null : Moment.of(value);
                numbers[node] = number == null ? Double.NaN : number.value();
                List<?> items = value == null ? List.of() : value instanceof List<?> list ? list : List.of(value);
                vectors[node] = value instanceof List ? vector(items, job) : null;
                ofNode[node] = categories(items, known, scratch);
                addToDigest(node, ofNode[node]);
            }
            int size = Math.max(nodeCount, known.size());
            categories = AdjacencyBuilder.build(size, false, sink -> addAll(ofNode, sink), job);
            members = AdjacencyBuilder.build(
                    size, false, sink -> addAll(ofNode, (node, category, one) -> sink.add(category, node, one)), job);
        }
        bytes = job.heldBytes() - before;
    }

    /** Spares most text the attempt to read it as a date, which costs an exception. */
    private static boolean isWord(Object value) {
        return value instanceof String text && !text.isEmpty() && Character.isLetter(text.charAt(0));
    }

    private void addToDigest(int node, int[] ofNode) {
        LongConsumer add = value -> digest = HashCommon.murmurHash3(digest + 1) + value;
        add.accept(Double.doubleToLongBits(numbers[node]));
        add.accept(ofNode.length);
        IntStream.of(ofNode).forEach(add::accept);
        for (int i = 0; vectors[node] != null && i < vectors[node].length; i++) {
            add.accept(Float.floatToIntBits(vectors[node][i]));
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NodeProperty property && name.equals(property.name) && digest == property.digest;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(digest);
    }

    long bytes() {
        return bytes;
    }

    private static void addAll(int[][] ofNode, AdjacencyBuilder.Sink sink) {
        for (int node = 0; node < ofNode.length; node++) {
            for (int category : ofNode[node]) {
                sink.add(node, category, 1);
            }
        }
    }

    private static float @Nullable [] vector(List<?> items, Job job) {
        if (items.isEmpty() || !items.stream().allMatch(Number.class::isInstance)) {
            return null;
        }
        job.reserve(BYTES_PER_VECTOR + (long) Float.BYTES * items.size());
        float[] vector = new float[items.size()];
        for (int i = 0; i < vector.length; i++) {
            vector[i] = ((Number) items.get(i)).floatValue();
        }
        return vector;
    }

    /** Fractions are amounts and not categories. Whole numbers are both, whichever type holds them. */
    private static int[] categories(List<?> items, Object2IntOpenHashMap<Object> known, Job job) {
        if (items.stream().anyMatch(item -> item instanceof Number number && number.doubleValue() % 1 != 0)) {
            return new int[0];
        }
        int before = known.size();
        int[] categories = items.stream()
                .map(item -> item instanceof Number number ? number.longValue() : item)
                .mapToInt(item -> known.computeIfAbsent(item, (Object absent) -> known.size()))
                .toArray();
        job.reserve((long) BYTES_PER_CATEGORY * (known.size() - before) + (long) Integer.BYTES * categories.length);
        return categories;
    }

    public String name() {
        return name;
    }

    /** Whether no node has a value. */
    public boolean isEmpty() {
        return !hasNumbers() && !hasVectors() && !hasCategories();
    }

    boolean hasNumbers() {
        return Arrays.stream(numbers).anyMatch(number -> !Double.isNaN(number));
    }

    boolean hasVectors() {
        return Arrays.stream(vectors).anyMatch(Objects::nonNull);
    }

    boolean hasCategories() {
        return categories.entryCount() > 0;
    }
}
