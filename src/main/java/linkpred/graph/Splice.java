package linkpred.graph;

import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Merges the rows of a small matrix into a large one. The changed rows go into the spare room of the arrays that the old
 * matrix reads, so only the row bounds are copied. When the room runs out, or nodes are renumbered, all rows are.
 */
final class Splice {
    private final int nodeCount;
    private final int @Nullable [] renumbered;
    private final Nodes touched;
    private final LongSet replaced;
    private final Job job;

    /** @param touched the small matrix's nodes, with their numbers in the result as ids */
    Splice(int nodeCount, int @Nullable [] renumbered, Nodes touched, LongSet replaced, Job job) {
        this.nodeCount = nodeCount;
        this.renumbered = renumbered;
        this.touched = touched;
        this.replaced = replaced;
        this.job = job;
    }

    Adjacency of(Adjacency old, Adjacency small) {
        if (renumbered != null) {
            return copy(old, small);
        }
        if (old.entryCount() == 0 && small.entryCount() == 0 && old.nodeCount() == nodeCount) {
            return old;
        }
        long dropped = 0;
        for (int i = 0; i < touched.count() && touched.id(i) < old.nodeCount(); i++) {
            dropped += old.degree((int) touched.id(i));
        }
        long room = dropped + small.entryCount();
        int capacity = old.targets.length;
        int start = old.used.getAndUpdate(used -> used + room <= capacity ? (int) (used + room) : used);
        return start + room <= capacity ? append(old, small, start, (int) dropped) : copy(old, small);
    }

    private Adjacency append(Adjacency old, Adjacency small, int start, int dropped) {
        int[] bounds = Arrays.copyOf(old.bounds, job.reserveArray(2L * nodeCount, Integer.BYTES));
        double[] strengths =
                old.strengths == null ? null : Arrays.copyOf(old.strengths, job.reserveArray(nodeCount, Double.BYTES));
        Writer writer = new Writer(old, small, bounds, old.targets, old.weights, strengths, start);
        for (int i = 0; i < touched.count(); i++) {
            int node = (int) touched.id(i);
            writer.merge(node, node < old.nodeCount() ? node : Nodes.ABSENT, i);
        }
        int entryCount = old.entryCount() - dropped + writer.next - start;
        return new Adjacency(bounds, old.targets, old.weights, strengths, old.used, entryCount);
    }

    private Adjacency copy(Adjacency old, Adjacency small) {
        long capacity = Adjacency.withSpareRoom((long) old.entryCount() + small.entryCount());
        boolean weighted = old.weights != null;
        Writer writer = new Writer(
                old,
                small,
                job.ints(2L * nodeCount),
                job.ints(capacity),
                weighted ? job.doubles(capacity) : null,
                weighted ? job.doubles(nodeCount) : null,
                0);
        int oldNode = 0;
        for (int node = 0; node < nodeCount; node++) {
            job.checkAt(node);
            while (oldNode < old.nodeCount() && renumber(oldNode) < node) {
                oldNode++;
            }
            boolean existed = oldNode < old.nodeCount() && renumber(oldNode) == node;
            writer.merge(node, existed ? oldNode : Nodes.ABSENT, touched.indexOf(node));
        }
        return new Adjacency(
                writer.bounds,
                writer.targets,
                writer.weights,
                writer.strengths,
                new AtomicInteger(writer.next),
                writer.next);
    }

    private int renumber(int old) {
        return renumbered == null ? old : renumbered[old];
    }

    private final class Writer {
        final Adjacency old;
        final Adjacency small;
        final int[] bounds;
        final int[] targets;
        final double @Nullable [] weights;
        final double @Nullable [] strengths;
        int next;

        Writer(
                Adjacency old,
                Adjacency small,
                int[] bounds,
                int[] targets,
                double @Nullable [] weights,
                double @Nullable [] strengths,
                int start) {
            this.old = old;
            this.small = small;
            this.bounds = bounds;
            this.targets = targets;
            this.weights = weights;
            this.strengths = strengths;
            this.next = start;
        }

        /** Writes a node's row from its old one and its small one, either of which may be absent. */
        void merge(int node, int oldNode, int smallNode) {
            int begin = next;
            boolean changed = smallNode != Nodes.ABSENT;
            int added = changed ? small.begin(smallNode) : 0;
            int addedEnd = changed ? small.end(smallNode) : 0;
            int oldEnd = oldNode == Nodes.ABSENT ? 0 : old.end(oldNode);
            for (int entry = oldNode == Nodes.ABSENT ? 0 : old.begin(oldNode); entry < oldEnd; entry++) {
                int target = renumber(old.target(entry));
                for (; added < addedEnd && addedTarget(added) < target; added++) {
                    put(addedTarget(added), small.weight(added));
                }
                if (target != Nodes.ABSENT && !(changed && replaced.contains(Pairs.pack(node, target)))) {
                    put(target, old.weight(entry));
                }
            }
            for (; added < addedEnd; added++) {
                put(addedTarget(added), small.weight(added));
            }
            bounds[2 * node] = begin;
            bounds[2 * node + 1] = next;
            if (weights != null && strengths != null) {
                strengths[node] = AdjacencyBuilder.sum(weights, begin, next);
            }
        }

        private int addedTarget(int entry) {
            return (int) touched.id(small.target(entry));
        }

        private void put(int target, double weight) {
            if (weights != null) {
                weights[next] = weight;
            }
            targets[next++] = target;
        }
    }
}
