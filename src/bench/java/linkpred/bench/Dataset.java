package linkpred.bench;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * An edge list whose nodes are numbered from 0, as they will be in Neo4j. It shares no code with the plugin, because
 * answers are checked against it.
 */
final class Dataset {
    /** A simple graph's times are random, from 0 to 99, so a tenth of its links come after this one. */
    static final int NINE_TENTHS = 89;

    private static final int STRIDE = 101;

    final String name;
    final int nodeCount;
    final int[] sources;
    final int[] targets;

    /** Null if the file has none. */
    final long[] times;

    /** A benchmark's fixed splits: rows of split, node, node, and 1 for a link. */
    final List<int[]> splits;

    private int[][] neighbours;

    Dataset(String name, int nodeCount, int[] sources, int[] targets, long[] times, List<int[]> splits) {
        this.name = name;
        this.nodeCount = nodeCount;
        this.sources = sources;
        this.targets = targets;
        this.times = times;
        this.splits = splits;
    }

    static long key(int u, int v) {
        return (long) Math.min(u, v) << 32 | Math.max(u, v);
    }

    int size() {
        return sources.length;
    }

    boolean directed() {
        return name.endsWith("-directed");
    }

    /** Whether the file's two columns name different nodes, as papers and authors are. */
    boolean twoSided() {
        return Arrays.stream(targets).noneMatch(sourceSet()::get);
    }

    /** The nodes that get the label Left: one side of a two-sided graph, and otherwise a random half. */
    IntPredicate left() {
        return twoSided() ? sourceSet()::get : node -> HashCommon.murmurHash3(node) < 0;
    }

    private BitSet sourceSet() {
        return Arrays.stream(sources).collect(BitSet::new, BitSet::set, BitSet::or);
    }

    long time(int link) {
        return times == null ? Math.floorMod(HashCommon.murmurHash3(link + 1L), 100) : times[link];
    }

    /** One relationship for each link, which is what GDS's functions and hand-written Cypher need to be right. */
    Dataset simple() {
        var seen = new LongOpenHashSet(size());
        return keep(link -> sources[link] != targets[link] && seen.add(key(sources[link], targets[link])));
    }

    Dataset withoutTenth() {
        return keep(link -> time(link) <= NINE_TENTHS);
    }

    private Dataset keep(IntPredicate wanted) {
        int[] links = IntStream.range(0, size()).filter(wanted).toArray();
        if (links.length == size() && times == null) {
            return this;
        }
        int[] from = Arrays.stream(links).map(link -> sources[link]).toArray();
        int[] to = Arrays.stream(links).map(link -> targets[link]).toArray();
        return new Dataset(name, nodeCount, from, to, null, splits);
    }

    /** Sorted, and without direction. */
    int[] neighbours(int node) {
        if (neighbours == null) {
            int[] degrees = new int[nodeCount];
            IntStream.concat(Arrays.stream(sources), Arrays.stream(targets)).forEach(end -> degrees[end]++);
            neighbours = Arrays.stream(degrees).mapToObj(int[]::new).toArray(int[][]::new);
            for (int link = 0; link < size(); link++) {
                neighbours[sources[link]][--degrees[sources[link]]] = targets[link];
                neighbours[targets[link]][--degrees[targets[link]]] = sources[link];
            }
            Arrays.stream(neighbours).forEach(Arrays::sort);
        }
        return neighbours[node];
    }

    int degree(int node) {
        return neighbours(node).length;
    }

    boolean linked(int u, int v) {
        return Arrays.binarySearch(neighbours(u), v) >= 0;
    }

    /** The number of walks of two steps. */
    double twoHopSteps() {
        return IntStream.range(0, nodeCount)
                .mapToDouble(node -> Math.pow(degree(node), 2))
                .sum();
    }

    int hub() {
        return IntStream.range(0, nodeCount)
                .boxed()
                .max(Comparator.comparingInt(this::degree))
                .orElseThrow();
    }

    /** The node of median work for a top list: the number of two-step walks that start there. */
    int median() {
        long[] byWork = IntStream.range(0, nodeCount)
                .mapToLong(node ->
                        (long) Arrays.stream(neighbours(node)).map(this::degree).sum() << 32 | node)
                .sorted()
                .toArray();
        return (int) byWork[nodeCount / 2];
    }

    /** An endless random walk in long strides. It keeps to the hub's component, where no answer is trivial. */
    IntStream wander() {
        var random = new SplittableRandom(1);
        return IntStream.iterate(hub(), node -> walk(node, STRIDE, random)).skip(1);
    }

    List<Integer> connectedNodes(int count) {
        return wander().limit(100L * count).distinct().limit(count).boxed().toList();
    }

    /** Another node of the same component, always the same one. */
    int elsewhere(int node) {
        int far = walk(node, STRIDE, new SplittableRandom(node));
        return far == node ? neighbours(node)[0] : far;
    }

    /** Pairs like those that a recommender scores: a random node, and the end of a two-step walk from it. */
    List<List<Integer>> twoHopPairs(int count) {
        var random = new SplittableRandom(2);
        return random.ints(0, nodeCount)
                .filter(node -> degree(node) > 0)
                .mapToObj(node -> List.of(node, walk(node, 2, random)))
                .filter(pair -> !pair.get(0).equals(pair.get(1)))
                .limit(count)
                .toList();
    }

    private int walk(int start, int steps, SplittableRandom random) {
        int node = start;
        for (int step = 0; step < steps; step++) {
            node = neighbours(node)[random.nextInt(degree(node))];
        }
        return node;
    }
}
