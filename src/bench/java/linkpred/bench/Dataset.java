package linkpred.bench;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** An edge list whose nodes are numbered from 0, as they are in Neo4j. */
final class Dataset {
    /** Random times run from 0 to 99, so a tenth of the links come after this one. */
    static final int NINE_TENTHS = 89;

    private static final int LONG_WALK = 101;

    final String name;
    final int nodeCount;
    final int[] sources;
    final int[] targets;
    final long[] times;

    /** Published splits: rows of split, node, node, and 1 for a link. */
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

    /** With random times, and without loops or parallel relationships, on which GDS and plain Cypher give other scores. */
    static Dataset simple(String name, int nodeCount, int[] sources, int[] targets, List<int[]> splits) {
        long[] times = LongStream.rangeClosed(1, sources.length)
                .map(link -> Math.floorMod(HashCommon.murmurHash3(link), 100))
                .toArray();
        var seen = new LongOpenHashSet(sources.length);
        return new Dataset(name, nodeCount, sources, targets, times, splits)
                .filter(link -> sources[link] != targets[link] && seen.add(key(sources[link], targets[link])));
    }

    static long key(int u, int v) {
        return (long) Math.min(u, v) << 32 | Math.max(u, v);
    }

    int size() {
        return sources.length;
    }

    /** Whether there is time for the jobs and peers whose work grows with the square of the nodes. */
    boolean isSmall() {
        return nodeCount <= 20_000;
    }

    /** User and Item if no node is both a source and a target, and otherwise Node. */
    IntFunction<String> labels() {
        BitSet isSource = Arrays.stream(sources).collect(BitSet::new, BitSet::set, BitSet::or);
        boolean bipartite = Arrays.stream(targets).noneMatch(isSource::get);
        return node -> !bipartite ? "Node" : isSource.get(node) ? "User" : "Item";
    }

    /** All the nodes, with the links up to this time. */
    Dataset asOf(long time) {
        return filter(link -> times[link] <= time);
    }

    private Dataset filter(IntPredicate wanted) {
        int[] links = IntStream.range(0, size()).filter(wanted).toArray();
        return new Dataset(
                name,
                nodeCount,
                Arrays.stream(links).map(link -> sources[link]).toArray(),
                Arrays.stream(links).map(link -> targets[link]).toArray(),
                Arrays.stream(links).mapToLong(link -> times[link]).toArray(),
                splits);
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

    /** Nodes of the largest hub's component, drawn by a random walk and so in proportion to their degrees. */
    List<Integer> activeNodes(int count) {
        int hub = IntStream.range(0, nodeCount)
                .boxed()
                .max(Comparator.comparingInt(this::degree))
                .orElseThrow();
        var random = new SplittableRandom(1);
        return IntStream.iterate(hub, node -> walk(node, LONG_WALK, random))
                .skip(1)
                .limit(100L * count)
                .distinct()
                .limit(count)
                .boxed()
                .toList();
    }

    /** Random nodes that have no link with this one, without end. */
    IntStream nonNeighbours(int node) {
        return new SplittableRandom(node).ints(0, nodeCount).filter(other -> other != node && !linked(node, other));
    }

    /** Pairs like those that a recommender scores: a random node, and the end of a two-step walk from it. */
    List<List<Integer>> twoHopPairs(int count) {
        var random = new SplittableRandom(2);
        return random.ints(0, nodeCount)
                .filter(node -> degree(node) > 0)
                .mapToObj(node -> List.of(node, walk(node, 2, random)))
                .filter(pair -> !pair.getFirst().equals(pair.getLast()))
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
