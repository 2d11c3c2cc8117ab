package linkpred.graph;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/** Some of a graph's nodes, in the order in which they were named. */
public final class NodeSet {
    private final int size;
    private final int @Nullable [] order;
    /** The bits start at this node, so that a set of one costs nothing in a large graph. */
    private final int lowest;

    private final @Nullable BitSet members;

    private NodeSet(int size, int @Nullable [] order, int lowest, @Nullable BitSet members) {
        this.size = size;
        this.order = order;
        this.lowest = lowest;
        this.members = members;
    }

    public static NodeSet all(Graph graph) {
        return first(graph.nodeCount());
    }

    static NodeSet first(int count) {
        return new NodeSet(count, null, 0, null);
    }

    /** These nodes, less repeats and {@link Nodes#ABSENT} ones. */
    public static NodeSet of(int... nodes) {
        int lowest = Integer.MAX_VALUE;
        for (int node : nodes) {
            lowest = node == Nodes.ABSENT ? lowest : Math.min(lowest, node);
        }
        BitSet members = new BitSet();
        int[] order = new int[nodes.length];
        int size = 0;
        for (int node : nodes) {
            if (node != Nodes.ABSENT && !members.get(node - lowest)) {
                members.set(node - lowest);
                order[size++] = node;
            }
        }
        return new NodeSet(size, order, lowest, members);
    }

    /** These nodes and then some that are higher than all of them, in rising order. */
    NodeSet followedBy(int[] higher, Job job) {
        if (higher.length == 0) {
            return this;
        }
        if (order == null || members == null || size == 0) {
            return of(IntStream.concat(IntStream.of(toArray()), IntStream.of(higher))
                    .toArray());
        }
        int[] longer = Arrays.copyOf(order, job.reserveArray((long) size + higher.length, Integer.BYTES));
        System.arraycopy(higher, 0, longer, size, higher.length);
        BitSet more = (BitSet) members.clone();
        IntStream.of(higher).forEach(node -> more.set(node - lowest));
        return new NodeSet(longer.length, longer, lowest, more);
    }

    public int size() {
        return size;
    }

    public int get(int position) {
        return order == null ? position : order[position];
    }

    public boolean contains(int node) {
        return members == null || (node >= lowest && members.get(node - lowest));
    }

    public int[] toArray() {
        int[] nodes = new int[size];
        Arrays.setAll(nodes, this::get);
        return nodes;
    }

    /** Whether two sets of one graph hold the same nodes. */
    public boolean sameAs(NodeSet other) {
        return size == other.size
                && (members == null
                        || other.members == null
                        || (lowest == other.lowest && members.equals(other.members)));
    }
}
