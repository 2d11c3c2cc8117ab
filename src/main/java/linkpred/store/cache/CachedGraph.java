package linkpred.store.cache;

import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;
import linkpred.graph.GraphSpec;
import linkpred.run.Job;
import linkpred.store.kernel.TransactionContext;
import linkpred.store.read.Detail;
import linkpred.store.read.DirtySet;
import linkpred.store.read.GraphScan;
import linkpred.store.read.GraphTokens;
import linkpred.store.read.Snapshot;
import linkpred.store.read.SnapshotPatcher;
import linkpred.store.read.StaleSnapshot;
import org.jspecify.annotations.Nullable;

/** One graph's latest snapshot and what has changed since. Callers that find it out of date share one load. */
final class CachedGraph implements CommitListener.Subscriber {
    private static final int LEAST_PENDING_LIMIT = 1024;
    private static final int MOST_PENDING_LIMIT = 200_000;
    private static final int NANOS_PER_PATCH = 20_000;
    private static final int NANOS_PER_PATCHED_NODE = 1;

    /** The time that callers have spent on neighbourhoods since the last load. */
    final DoubleAdder nanosWithoutLoad = new DoubleAdder();
    /** About how long a scan would take, when that was last estimated. */
    volatile double scanNanos;

    /** Whether its snapshots must hold the nodes that have no relationship. */
    final boolean allNodes;

    private final CommitListener commits;
    private final ReentrantLock loading = new ReentrantLock();
    private volatile GraphTokens tokens;
    private volatile @Nullable Loaded loaded;
    /** Rises with every change that may matter. */
    private volatile long version;
    /** Null while changes are not being kept, so that only a scan will do. */
    private @Nullable DirtySet pending;
    /** Beyond this many changes, a scan is cheaper than reading each. */
    private int pendingLimit;

    private boolean reading;

    /** All that loads have allocated. The difference between two snapshots' is the most that they do not share. */
    private long allocated;

    record Loaded(Snapshot snapshot, long version, long allocated) {}

    CachedGraph(CommitListener commits, GraphSpec spec, boolean allNodes) {
        this(commits, new GraphTokens(spec, commits.tokens), allNodes);
    }

    private CachedGraph(CommitListener commits, GraphTokens tokens, boolean allNodes) {
        this.commits = commits;
        this.tokens = tokens;
        this.allNodes = allNodes;
        commits.subscribe(this);
    }

    /** A copy that one transaction may add its uncommitted changes to. */
    CachedGraph fork(Job job) {
        CachedGraph copy = new CachedGraph(commits, tokens, allNodes);
        try {
            copy.startNoting();
            // A commit that is being noted just now may not have found the copy, and must reach this one first.
            commits.catchUp(job);
            job.acquire(loading);
        } catch (RuntimeException stopped) {
            copy.close();
            throw stopped;
        }
        try {
            synchronized (this) {
                copy.adopt(loaded, pending, pendingLimit);
            }
            return copy;
        } finally {
            loading.unlock();
        }
    }

    private synchronized void startNoting() {
        pending = new DirtySet();
        pendingLimit = Math.max(pendingLimit, LEAST_PENDING_LIMIT);
    }

    private synchronized void adopt(@Nullable Loaded base, @Nullable DirtySet behindBy, int limit) {
        if (base == null || behindBy == null || pending == null) {
            lose();
        } else {
            pending.addAll(behindBy);
            pendingLimit = limit;
            loaded = new Loaded(base.snapshot, version, 0);
            version = version + 1;
        }
    }

    void close() {
        commits.unsubscribe(this);
        lose();
    }

    GraphTokens tokens() {
        GraphTokens known = tokens;
        return known.current() == known ? known : update(GraphTokens::current);
    }

    /** From now on, changes to this property of a node count too. */
    void watchProperty(String name) {
        if (!tokens.nodeProperties.contains(name)) {
            update(known -> known.withNodeProperty(name));
        }
    }

    private synchronized GraphTokens update(UnaryOperator<GraphTokens> change) {
        tokens = change.apply(tokens);
        return tokens;
    }

    @Override
    public synchronized void lose() {
        pending = null;
        loaded = null;
        version = version + 1;
    }

    @Override
    public synchronized void note(Commit commit) {
        if (pending != null) {
            // While a load is under way, it is not known which nodes the next snapshot will have.
            Loaded current = reading ? null : loaded;
            note(CommitFilter.dirty(commit, tokens(), current == null ? null : current.snapshot, pendingLimit));
        }
    }

    synchronized void note(DirtySet dirty) {
        if (pending != null && dirty.size() > 0) {
            pending.addAll(dirty);
            version = version + 1;
            if (pending.size() > pendingLimit) {
                lose();
            }
        }
    }

    /** The snapshot, if nothing has changed it. */
    @Nullable
    Loaded fresh(Detail detail) {
        return since(version, detail);
    }

    /** The snapshot that it holds, however old. */
    @Nullable
    Loaded latest() {
        return loaded;
    }

    private @Nullable Loaded since(long wanted, Detail detail) {
        Loaded current = loaded;
        return current != null && current.version >= wanted && current.snapshot.has(detail) ? current : null;
    }

    /** The snapshot with all that it is behind by. A load that is under way has taken some of that with it. */
    synchronized @Nullable StaleSnapshot stale() {
        Loaded current = loaded;
        return current == null || pending == null || reading ? null : new StaleSnapshot(current.snapshot, pending);
    }

    /** About how long a patch would take, or NaN if there is nothing to patch. */
    synchronized double patchNanos() {
        Loaded current = loaded;
        return current == null || pending == null
                ? Double.NaN
                : NANOS_PER_PATCH
                        + (double) DirtySet.NANOS_EACH * pending.size()
                        + (double) NANOS_PER_PATCHED_NODE
                                * current.snapshot.graph().nodeCount();
    }

    /** A snapshot with all that has been noted so far. What it took to make is reserved with the job. */
    Loaded load(TransactionContext context, Detail detail, Job job) {
        long wanted = version;
        job.acquire(loading);
        try {
            Loaded shared = since(wanted, detail);
            return shared != null ? shared : reload(context, detail, job);
        } finally {
            loading.unlock();
        }
    }

    private Loaded reload(TransactionContext context, Detail detail, Job job) {
        commits.listen();
        DirtySet dirty;
        Loaded before;
        long seen;
        synchronized (this) {
            dirty = pending;
            before = dirty == null ? null : loaded;
            seen = version;
            startNoting();
            reading = true;
        }
        Loaded after = null;
        try {
            Snapshot snapshot = read(context, before == null ? null : before.snapshot, dirty, detail, job);
            allocated += job.heldBytes();
            after = new Loaded(snapshot, seen, allocated);
            return after;
        } finally {
            finish(after, dirty);
        }
    }

    private Snapshot read(
            TransactionContext context, @Nullable Snapshot before, @Nullable DirtySet dirty, Detail detail, Job job) {
        GraphTokens now = tokens();
        if (before != null
                && dirty != null
                && before.has(detail)
                && (!before.omitsIsolatedNodes() || new GraphScan(context, now, allNodes).suits(before))) {
            Snapshot patched = SnapshotPatcher.patch(context, now, before, dirty, job);
            if (patched != null && patched.has(detail)) {
                return patched;
            }
        }
        GraphScan scan = new GraphScan(context, now, allNodes);
        // What a scan reads shares nothing with the snapshots before it.
        allocated += before == null ? 0 : before.bytes();
        synchronized (this) {
            loaded = null;
            pendingLimit =
                    Math.clamp((long) (scan.nanos() / DirtySet.NANOS_EACH), LEAST_PENDING_LIMIT, MOST_PENDING_LIMIT);
        }
        return scan.run(detail == Detail.HISTORY || (before != null && before.has(Detail.HISTORY)), job);
    }

    /** After a load that failed, the old snapshot still serves, with all that it was behind by. */
    private synchronized void finish(@Nullable Loaded after, @Nullable DirtySet dirty) {
        reading = false;
        if (after != null && pending != null) {
            loaded = after;
            nanosWithoutLoad.reset();
        } else if (loaded != null && pending != null && dirty != null) {
            pending.addAll(dirty);
        } else {
            lose();
        }
    }

    long bytes() {
        Loaded current = loaded;
        return current == null
                ? 0
                : current.snapshot.bytes() + current.snapshot.graph().derived().bytes();
    }

    long derivedBytes() {
        Loaded current = loaded;
        return current == null ? 0 : current.snapshot.graph().derived().bytes();
    }

    void forgetDerived() {
        Loaded current = loaded;
        if (current != null) {
            current.snapshot.graph().derived().clear();
        }
    }
}
