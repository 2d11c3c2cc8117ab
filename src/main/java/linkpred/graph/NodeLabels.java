package linkpred.graph;

import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * The labels of a graph's nodes, dictionary-encoded: nodes have few distinct sets of labels, and each node holds the
 * number of its set. Every set has a node, and the sets are numbered in the order of their first nodes.
 */
public final class NodeLabels {
    private final int[] setOf;
    private final List<Set<String>> sets;
    private final Map<BitSet, NodeSet> members = new ConcurrentHashMap<>();

    private NodeLabels(int[] setOf, List<Set<String>> sets) {
        this.setOf = setOf;
        this.sets = sets;
    }

    /** Asks for the labels of each node once, in order. */
    public static NodeLabels of(int nodeCount, IntFunction<Set<String>> labelsOf, Job job) {
        Dictionary sets = new Dictionary(List.of());
        int[] setOf = job.ints(nodeCount);
        for (int node = 0; node < nodeCount; node++) {
            job.checkAt(node);
            setOf[node] = sets.number(labelsOf.apply(node));
        }
        return new NodeLabels(setOf, sets.sets);
    }

    public int setCount() {
        return sets.size();
    }

    public int setOf(int node) {
        return setOf[node];
    }

    public Set<String> labels(int set) {
        return sets.get(set);
    }

    /** The nodes that have one of these sets, in node order. Only the first call for the same sets passes over the nodes. */
    public NodeSet members(BitSet chosen, Job job) {
        if (chosen.nextClearBit(0) >= setCount()) {
            return NodeSet.first(setOf.length);
        }
        NodeSet known = members.get(chosen);
        if (known == null) {
            job.reserveArray(setOf.length, 2 * Integer.BYTES);
            known = NodeSet.of(IntStream.range(0, setOf.length)
                    .filter(node -> chosen.get(setOf[node]))
                    .toArray());
            members.put((BitSet) chosen.clone(), known);
        }
        return known;
    }

    /** The nodes that have this label, in node order. */
    public NodeSet with(String label, Job job) {
        BitSet chosen = new BitSet();
        for (int set = 0; set < setCount(); set++) {
            chosen.set(set, labels(set).contains(label));
        }
        return members(chosen, job);
    }

    public long bytes() {
        long bytes = (long) Integer.BYTES * setOf.length;
        for (NodeSet nodes : members.values()) {
            bytes += (long) Integer.BYTES * nodes.size() + setOf.length / Byte.SIZE;
        }
        return bytes;
    }

    /**
     * The labels after a patch: these, if nothing differs. Nodes that were only appended cost no pass over the others.
     *
     * @param changed by their new numbers, rising: all that have joined or whose labels may have changed
     * @param renumbered each old node's new number or {@link Nodes#ABSENT}, or null if all keep theirs
     */
    public NodeLabels patched(
            int[] changed, IntFunction<Set<String>> labelsOf, int @Nullable [] renumbered, int nodeCount, Job job) {
        Dictionary dictionary = new Dictionary(sets);
        int[] now = new int[changed.length];
        boolean onlyAppends = renumbered == null;
        for (int i = 0; i < changed.length; i++) {
            job.checkAt(i);
            now[i] = dictionary.number(labelsOf.apply(changed[i]));
            onlyAppends &= changed[i] >= setOf.length || setOf[changed[i]] == now[i];
        }
        if (onlyAppends && nodeCount == setOf.length) {
            return this;
        }
        int[] next = Arrays.copyOf(setOf, job.reserveArray(nodeCount, Integer.BYTES));
        for (int old = 0; renumbered != null && old < renumbered.length; old++) {
            if (renumbered[old] != Nodes.ABSENT) {
                next[renumbered[old]] = setOf[old];
            }
        }
        for (int i = 0; i < changed.length; i++) {
            next[changed[i]] = now[i];
        }
        if (!onlyAppends) {
            return inOrderOfFirstNodes(next, dictionary.sets);
        }
        NodeLabels after = new NodeLabels(next, dictionary.sets);
        members.forEach((chosen, nodes) -> after.members.put(
                chosen,
                nodes.followedBy(
                        IntStream.range(setOf.length, nodeCount)
                                .filter(node -> chosen.get(next[node]))
                                .toArray(),
                        job)));
        return after;
    }

    private static NodeLabels inOrderOfFirstNodes(int[] setOf, List<Set<String>> sets) {
        int[] numbers = new int[sets.size()];
        Arrays.fill(numbers, -1);
        List<Set<String>> used = new ArrayList<>();
        for (int node = 0; node < setOf.length; node++) {
            int set = setOf[node];
            if (numbers[set] < 0) {
                numbers[set] = used.size();
                used.add(sets.get(set));
            }
            setOf[node] = numbers[set];
        }
        return new NodeLabels(setOf, used);
    }

    private static final class Dictionary {
        final List<Set<String>> sets = new ArrayList<>();
        private final Object2IntMap<Set<String>> numbers = new Object2IntOpenHashMap<>();

        Dictionary(List<Set<String>> first) {
            first.forEach(this::number);
        }

        int number(Set<String> labels) {
            int number = numbers.getOrDefault(labels, sets.size());
            if (number == sets.size()) {
                sets.add(labels);
                numbers.put(labels, number);
            }
            return number;
        }
    }
}
