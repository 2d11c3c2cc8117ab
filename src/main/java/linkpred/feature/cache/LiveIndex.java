package linkpred.feature.cache;

import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import linkpred.graph.Nodes;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * One graph's {@link SortedIndex}, made when it is first asked for: from that of an earlier graph, by reading the changed
 * nodes again, or else from all nodes. Following a commit reads nothing, so an index that nobody asks for costs next to nothing.
 */
public final class LiveIndex {
    /** Beyond so many changed nodes, or a sixteenth of all, the index is let go. */
    private static final int FEW_CHANGES = 64;

    private static final int MOST_CHANGES = 1 << 14;

    /** An index that has been made or is being made. Later graphs wait for it, or under steady commits each would start its own. */
    private static final class Result {
        final ReentrantLock making = new ReentrantLock();
        volatile @Nullable SortedIndex index;
    }

    /** An earlier graph's index, and how this graph differs. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Origin(Result result, int[] changed, int @Nullable [] renumbered) {
        Origin then(int[] more, int @Nullable [] next) {
            IntStream earlier = Arrays.stream(changed).map(node -> renumber(node, next));
            int[] all = IntStream.concat(earlier, Arrays.stream(more))
                    .filter(node -> node != Nodes.ABSENT)
                    .toArray();
            if (next == null || renumbered == null) {
                return new Origin(result, all, next == null ? renumbered : next);
            }
            return new Origin(
                    result,
                    all,
                    Arrays.stream(renumbered).map(node -> renumber(node, next)).toArray());
        }

        private static int renumber(int node, int @Nullable [] newOfOld) {
            return newOfOld == null || node == Nodes.ABSENT ? node : newOfOld[node];
        }
    }

    private final int nodeCount;
    private final Result own = new Result();
    private volatile @Nullable Origin origin;

    public LiveIndex(int nodeCount) {
        this.nodeCount = nodeCount;
    }

    /**
     * The index of a patched graph.
     *
     * @param changed the nodes that are new or whose keys may differ, by their new numbers
     */
    public LiveIndex after(int[] changed, int @Nullable [] renumbered, int newCount) {
        // In this order, as making the index ends with forgetting the origin.
        Origin from = origin;
        if (own.making.isLocked() || own.index != null) {
            from = new Origin(own, changed, renumbered);
        } else if (from != null) {
            from = from.then(changed, renumbered);
        }
        LiveIndex next = new LiveIndex(newCount);
        boolean pays = from != null && from.changed.length <= Math.clamp(newCount / 16, FEW_CHANGES, MOST_CHANGES);
        next.origin = pays ? from : null;
        return next;
    }

    /** If all nodes have to be read, the job holds the index, and {@code grew} is told of its bytes. */
    public SortedIndex get(Function<Job, SortedIndex.Keys> readers, LongConsumer grew, Job job) {
        SortedIndex index = own.index;
        if (index != null) {
            return index;
        }
        job.acquire(own.making);
        try {
            index = own.index;
            index = index == null ? make(readers, grew, job) : index;
            own.index = index;
            origin = null;
            return index;
        } finally {
            own.making.unlock();
        }
    }

    private SortedIndex make(Function<Job, SortedIndex.Keys> readers, LongConsumer grew, Job job) {
        Origin from = origin;
        SortedIndex earlier = from == null ? null : await(from.result, job);
        if (from == null || earlier == null) {
            SortedIndex built = SortedIndex.of(nodeCount, readers, job);
            grew.accept(built.bytes());
            return built;
        }
        try (Job step = job.step()) {
            return (from.renumbered == null ? earlier : earlier.renumbered(from.renumbered, nodeCount))
                    .with(Arrays.stream(from.changed).distinct().toArray(), readers.apply(step), nodeCount, step);
        }
    }

    /** Null if the call that was making it has failed. */
    private static @Nullable SortedIndex await(Result result, Job job) {
        if (result.index == null) {
            job.acquire(result.making);
            result.making.unlock();
        }
        return result.index;
    }

    /** What it keeps alive. */
    public long bytes() {
        Origin from = origin;
        SortedIndex index = from == null ? own.index : from.result.index;
        return index == null ? 0 : index.bytes();
    }
}
