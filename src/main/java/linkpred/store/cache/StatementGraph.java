package linkpred.store.cache;

import linkpred.graph.GraphSpec;
import linkpred.run.Job;
import linkpred.store.kernel.TransactionContext;
import linkpred.store.read.Detail;
import linkpred.store.read.DirtySet;
import linkpred.store.read.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * One cached graph as one statement uses it. It is the shared one until the transaction changes the graph, and from then
 * on a copy that reaches nobody else. It accounts for what the statement's calls keep alive.
 */
final class StatementGraph {
    /** Beyond the cache's budget, what earlier rows derived may take this fraction of the statement's memory. */
    private static final int DERIVED_DIVISOR = 3;

    private final TransactionContext context;
    private final CommitListener commits;
    private final UncommittedChanges uncommitted;
    /** Counts a snapshot that this statement loaded against its transaction, as the cache may not be able to keep it. */
    private final Job snapshotMemory;
    /** The same for what earlier rows derived. */
    private final Job derivedMemory;

    private CachedGraph cached;
    private boolean shared;
    /** As of the latest row, or negative before the first. */
    private long derivedBefore = -1;

    StatementGraph(
            TransactionContext context,
            CommitListener commits,
            GraphSpec spec,
            boolean allNodes,
            boolean shared,
            Job memory) {
        this.context = context;
        this.commits = commits;
        this.uncommitted = new UncommittedChanges(context, commits);
        this.snapshotMemory = memory.step();
        this.derivedMemory = memory.step();
        this.shared = shared;
        this.cached =
                shared ? SnapshotCache.acquire(commits, spec, allNodes) : new CachedGraph(commits, spec, allNodes);
    }

    CachedGraph cached() {
        return cached;
    }

    /** About what it would take to find the transaction's own changes. 0 means that there are none to find. */
    double uncommittedNanos() {
        return uncommitted.nanos(cached.tokens());
    }

    /** The snapshot, if it is up to date as it is. */
    CachedGraph.@Nullable Loaded current(Job job) {
        commits.catchUp(job);
        return uncommittedNanos() == 0 ? cached.fresh(Detail.LINKS) : null;
    }

    /** The snapshot, patched or scanned if need be. */
    Snapshot load(Detail detail, Job job) {
        commits.catchUp(job);
        if (uncommittedNanos() > 0) {
            noteUncommitted(job);
        }
        CachedGraph.Loaded loaded = cached.fresh(detail);
        if (loaded == null) {
            long allocated;
            try (Job loading = job.step("Reading the graph")) {
                loaded = cached.load(context, detail, loading);
                allocated = loading.heldBytes();
            }
            long bytes = loaded.snapshot().bytes();
            long held = snapshotMemory.heldBytes();
            snapshotMemory.release(held);
            snapshotMemory.reserve(shared ? Math.min(bytes, held + allocated) : bytes);
        }
        return pin(loaded, job);
    }

    private void noteUncommitted(Job job) {
        DirtySet dirty = uncommitted.since(cached.tokens());
        if (shared && (dirty == null || dirty.size() > 0)) {
            CachedGraph copy = cached.fork(job);
            SnapshotCache.release(cached);
            cached = copy;
            shared = false;
        }
        if (dirty == null) {
            cached.lose();
        } else {
            cached.note(dirty);
        }
    }

    /** Counts the snapshot until the job closes, whatever becomes of it in the cache. */
    Snapshot pin(CachedGraph.Loaded loaded, Job job) {
        if (shared) {
            PinnedSnapshots.pin(this, cached, loaded, snapshotMemory.heldBytes(), job);
        }
        return loaded.snapshot();
    }

    /**
     * Call before each row. What the rows before it derived stays while the cache has room for it. Otherwise the statement
     * pays for it, and drops it once it has piled up. What one row derived alone stays, as the next is likely to need it.
     */
    void settleDerived() {
        long bytes = cached.derivedBytes();
        if (derivedBefore >= 0 && bytes != derivedBefore) {
            derivedMemory.release(derivedMemory.heldBytes());
            if (!shared || !SnapshotCache.trim()) {
                long free = derivedMemory.freeBytes();
                if (bytes > free || (bytes > derivedBefore && derivedBefore > 0 && bytes > free / DERIVED_DIVISOR)) {
                    cached.forgetDerived();
                    bytes = 0;
                }
                derivedMemory.reserve(bytes);
            }
        }
        derivedBefore = bytes;
    }

    void close() {
        PinnedSnapshots.unpinAll(this);
        if (shared) {
            SnapshotCache.release(cached);
        } else {
            cached.close();
        }
        snapshotMemory.close();
        derivedMemory.close();
    }
}
