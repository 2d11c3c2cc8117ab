package linkpred.store;

import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.locks.ReentrantLock;
import linkpred.graph.GraphSpec;
import linkpred.graph.Nodes;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/** One graph's latest snapshot and what has been touched since. Callers that find it out of date share one load. */
final class Slot {
    private static final int LEAST_PENDING_LIMIT = 1024;
    private static final int MOST_PENDING_LIMIT = 200_000;
    private static final int NANOS_PER_PATCH = 20_000;
    private static final int NANOS_PER_PATCHED_NODE = 1;

    /** The time that callers have spent on surroundings since the last load. */
    final DoubleAdder nanosWithout = new DoubleAdder();
    /** About how long a scan would take, when that was last estimated. */
    volatile double scanNanos;

    private final CommitWatch commits;
    private final ReentrantLock loading = new ReentrantLock();
    private volatile Selection selection;
    private volatile @Nullable Loaded loaded;
    /** Rises with every change that may matter. */
    private volatile long version;
    /** Null while changes are not being kept, so that only a scan will do. */
    private @Nullable Touched pending;
    /** Beyond this many changes, a scan is cheaper than reading each. */
    private int pendingLimit;

    private boolean reading;

    private record Loaded(Snapshot snapshot, long version) {}

    Slot(CommitWatch commits, GraphSpec spec) {
        this(commits, new Selection(spec, commits.tokens));
    }

    private Slot(CommitWatch commits, Selection selection) {
        this.commits = commits;
        this.selection = selection;
        commits.slots.add(this);
    }

    /** A copy that one transaction may add its uncommitted changes to. */
    Slot fork(Job job) {
        Slot copy = new Slot(commits, selection);
        try {
            copy.startNoting();
            // A commit that is being noted just now may not have found the copy, and must reach this slot first.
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
        pending = new Touched();
        pendingLimit = Math.max(pendingLimit, LEAST_PENDING_LIMIT);
    }

    private synchronized void adopt(@Nullable Loaded base, @Nullable Touched behindBy, int limit) {
        if (base == null || behindBy == null || pending == null) {
            lose();
        } else {
            pending.addAll(behindBy);
            pendingLimit = limit;
            loaded = new Loaded(base.snapshot, version);
            version = version + 1;
        }
    }

    void close() {
        commits.slots.remove(this);
        lose();
    }

    Selection selection() {
        Selection known = selection;
        Selection now = known.current();
        if (now != known) {
            selection = now;
        }
        return now;
    }

    synchronized void lose() {
        pending = null;
        loaded = null;
        version = version + 1;
    }

    synchronized void note(Commit commit) {
        if (pending == null) {
            return;
        }
        // While a load is under way, it is not known which nodes the next snapshot will have.
        Loaded current = reading ? null : loaded;
        Nodes nodes = current == null ? null : current.snapshot.graph().nodes();
        StateChanges changes = new StateChanges(commit.state, selection());
        Touched touched = new Touched();
        changes.visit(new StateChanges.Visitor() {
            @Override
            public void node(long id, long detail) {
                if (detail != StateChanges.DELETED || mayHold(id)) {
                    touched.nodes.add(id);
                }
            }

            // A node that joins the graph is read with all its relationships.
            @Override
            public void relationship(long id, long detail) {
                Ends ends = commit.ends(id, changes);
                if (mayHold(ends.low()) && mayHold(ends.high())) {
                    touched.pairs.add(ends);
                }
            }

            private boolean mayHold(long node) {
                return nodes == null || nodes.indexOf(node) != Nodes.ABSENT;
            }

            @Override
            public boolean hasEnough() {
                return touched.size() > pendingLimit;
            }
        });
        if (current == null || current.snapshot.tracksLabels) {
            changes.forEachRelabelled(id -> {
                if (touched.size() <= pendingLimit && (nodes == null || nodes.indexOf(id) != Nodes.ABSENT)) {
                    touched.nodes.add(id);
                }
            });
        }
        note(touched);
    }

    synchronized void note(Touched touched) {
        if (pending != null && touched.size() > 0) {
            pending.addAll(touched);
            version = version + 1;
            if (pending.size() > pendingLimit) {
                lose();
            }
        }
    }

    /** The snapshot, if nothing has touched it. */
    @Nullable
    Snapshot fresh(Detail detail) {
        return since(version, detail);
    }

    private @Nullable Snapshot since(long wanted, Detail detail) {
        Loaded current = loaded;
        return current != null && current.version >= wanted && current.snapshot.has(detail) ? current.snapshot : null;
    }

    /** The snapshot with all that it is behind by. A load that is under way has taken some of that with it. */
    synchronized @Nullable Outdated outdated() {
        Loaded current = loaded;
        return current == null || pending == null || reading ? null : new Outdated(current.snapshot, pending);
    }

    /** About how long a patch would take, or NaN if there is nothing to patch. */
    synchronized double patchNanos() {
        Loaded current = loaded;
        return current == null || pending == null
                ? Double.NaN
                : NANOS_PER_PATCH
                        + (double) Touched.NANOS_EACH * pending.size()
                        + (double) NANOS_PER_PATCHED_NODE
                                * current.snapshot.graph().nodeCount();
    }

    /** A snapshot with all that has been noted so far. What it took to make is reserved with the job. */
    Snapshot load(Store store, Detail detail, Job job) {
        long wanted = version;
        job.acquire(loading);
        try {
            Snapshot shared = since(wanted, detail);
            return shared != null ? shared : reload(store, detail, job);
        } finally {
            loading.unlock();
        }
    }

    private Snapshot reload(Store store, Detail detail, Job job) {
        commits.listen();
        Touched touched;
        Loaded before;
        long seen;
        synchronized (this) {
            touched = pending;
            before = touched == null ? null : loaded;
            seen = version;
            startNoting();
            reading = true;
        }
        Snapshot after = null;
        try {
            after = read(store, before == null ? null : before.snapshot, touched, detail, job);
            return after;
        } finally {
            finish(after, seen, touched);
        }
    }

    private Snapshot read(Store store, @Nullable Snapshot before, @Nullable Touched touched, Detail detail, Job job) {
        Selection now = selection();
        if (before != null && touched != null && before.has(detail)) {
            Snapshot patched = Refresh.of(store, now, before, touched, job);
            if (patched != null && patched.has(detail)) {
                return patched;
            }
        }
        Scan scan = new Scan(store, now);
        synchronized (this) {
            loaded = null;
            pendingLimit = (int)
                    Math.max(LEAST_PENDING_LIMIT, Math.min(MOST_PENDING_LIMIT, scan.nanos() / Touched.NANOS_EACH));
        }
        return scan.run(detail == Detail.HISTORY || (before != null && before.has(Detail.HISTORY)), job);
    }

    /** After a load that failed, the old snapshot still serves, with all that it was behind by. */
    private synchronized void finish(@Nullable Snapshot after, long seen, @Nullable Touched touched) {
        reading = false;
        if (after != null && pending != null) {
            loaded = new Loaded(after, seen);
            nanosWithout.reset();
        } else if (loaded != null && pending != null && touched != null) {
            pending.addAll(touched);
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

    void forgetDerived() {
        Loaded current = loaded;
        if (current != null) {
            current.snapshot.graph().derived().clear();
        }
    }
}
