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
import java.util.stream.IntStream;
import linkpred.run.Job;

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

    /** A builder that starts from these labels, for other nodes. Those that are new have none. */
    public Builder toBuilder(Nodes before, Nodes after, Job job) {
        Builder builder = new Builder(after.count(), job);
        int[] numbers = sets.stream().mapToInt(builder::number).toArray();
        for (int node = 0; node < after.count(); node++) {
            int old = before.indexOf(after.id(node));
            if (old != Nodes.ABSENT) {
                builder.put(node, numbers[setOf[old]]);
            }
        }
        return builder;
    }

    /** Starts with no label on any node. */
    public static final class Builder {
        private static final int UNUSED = -1;

        private final int[] setOf;
        private final List<Set<String>> sets = new ArrayList<>();
        private final Object2IntMap<Set<String>> numbers = new Object2IntOpenHashMap<>();

        public Builder(int nodeCount, Job job) {
            setOf = job.ints(nodeCount);
            number(Set.of());
        }

        /** What {@link #put} calls this set. */
        public int number(Set<String> labels) {
            if (!numbers.containsKey(labels)) {
                sets.add(Set.copyOf(labels));
                numbers.put(sets.getLast(), sets.size() - 1);
            }
            return numbers.getInt(labels);
        }

        public void put(int node, int set) {
            setOf[node] = set;
        }

        public NodeLabels build() {
            int[] renumbered = new int[sets.size()];
            Arrays.fill(renumbered, UNUSED);
            List<Set<String>> used = new ArrayList<>();
            for (int node = 0; node < setOf.length; node++) {
                int set = setOf[node];
                if (renumbered[set] == UNUSED) {
                    renumbered[set] = used.size();
                    used.add(sets.get(set));
                }
                setOf[node] = renumbered[set];
            }
            return new NodeLabels(setOf, used);
        }
    }
}
