package linkpred.store;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Objects;
import linkpred.graph.GraphSpec;
import linkpred.graph.NodeLabels;
import linkpred.graph.NodeSet;
import linkpred.graph.Nodes;
import linkpred.measure.Reach.Ring;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;
import org.neo4j.storageengine.api.txstate.ReadableTransactionState;

/**
 * One graph as one statement sees it, never out of date. It reads from the shared snapshot until the transaction changes
 * the graph, and from then on from a copy that reaches nobody else. A caller who may not read everything never shares.
 */
public final class GraphReader {
    private final Store store;
    private final GraphSpec spec;
    private final OwnChanges own;
    /** Counts a snapshot that this statement loaded against its transaction, as the cache may not be able to keep it. */
    private final Job holder;

    private Slot slot;
    private boolean shared;
    private @Nullable Scan estimate;
    private boolean usesLabels;
    private @Nullable OwnLabels ownLabels;

    /** What the transaction's changes, up to a revision, make of some committed labels. */
    private record OwnLabels(NodeLabels committed, long revision, NodeLabels changed) {}

    GraphReader(Store store, GraphSpec spec, boolean shared) {
        this.store = store;
        this.spec = spec;
        this.own = new OwnChanges(store);
        this.holder = store.job(1);
        this.shared = shared;
        this.slot = shared ? SnapshotCache.acquire(store.commits, spec) : new Slot(store.commits, spec);
    }

    /** Does nothing: labels need no announcing. */
    public void watch(String label) {}

    public Snapshot whole(Detail detail, Job job) {
        store.commits.catchUp(job);
        if (own.nanos(slot.selection()) > 0) {
            takeOwnChanges(job);
        }
        Snapshot snapshot = slot.fresh(detail);
        if (snapshot == null) {
            try (Job loading = job.step("Reading the graph")) {
                snapshot = slot.load(store, detail, loading);
            }
            holder.release(holder.heldBytes());
            holder.reserve(snapshot.bytes());
        }
        snapshot.requireComparable(spec);
        return snapshot;
    }

    private void takeOwnChanges(Job job) {
        Touched touched = own.since(slot.selection());
        if (shared && (touched == null || touched.size() > 0)) {
            Slot copy = slot.fork(job);
            SnapshotCache.release(slot);
            slot = copy;
            shared = false;
        }
        if (touched == null) {
            slot.lose();
        } else {
            slot.note(touched);
        }
    }

    /** Whether this snapshot is of the whole graph, and up to date. */
    public boolean isCurrent(Snapshot snapshot, Job job) {
        return snapshot == ready(job);
    }

    private @Nullable Snapshot ready(Job job) {
        store.commits.catchUp(job);
        return own.nanos(slot.selection()) == 0 ? slot.fresh(Detail.LINKS) : null;
    }

    /**
     * A graph on which the focus gets its true answer. Without a current snapshot, it makes do with an outdated one that is
     * right around the focus, or reads the surroundings, until these have together cost as much as a load. Then it loads:
     * at most twice the cost of knowing the future.
     */
    public Snapshot around(Focus focus, Job job) {
        Snapshot snapshot = ready(job);
        if (focus.ring != Ring.EVERYTHING) {
            snapshot = snapshot == null ? withoutLoading(focus, job) : unlessRelabelled(snapshot, focus, job);
        }
        if (snapshot == null) {
            return whole(Detail.LINKS, job);
        }
        snapshot.requireComparable(spec);
        return snapshot;
    }

    /** A statement that sets a label in each row would otherwise apply all those changes again for each. */
    private Snapshot unlessRelabelled(Snapshot current, Focus focus, Job job) {
        ReadableTransactionState state = usesLabels ? store.state() : null;
        long changes = state == null ? 0 : new StateChanges(state, slot.selection()).labelChangeCount();
        if (changes == 0) {
            return current;
        }
        double nanos =
                (double) LabelReader.NANOS_PER_NODE * changes + current.graph().nodeCount();
        return Objects.requireNonNullElse(surroundings(focus, slot.selection(), nanos, job), current);
    }

    private @Nullable Snapshot withoutLoading(Focus focus, Job job) {
        double patchNanos = slot.patchNanos();
        double loadNanos = Double.isNaN(patchNanos) ? slot.scanNanos : patchNanos;
        Snapshot snapshot = within(loadNanos, focus, job);
        // Asking the store for its size costs as much as a small answer, so that waits until a scan seems due.
        if (snapshot == null && Double.isNaN(patchNanos)) {
            estimate = estimate == null ? new Scan(store, slot.selection()) : estimate;
            slot.scanNanos = estimate.nanos();
            double scanNanos = estimate.surelyFits(job) ? estimate.nanos() : Double.POSITIVE_INFINITY;
            snapshot = scanNanos > 2 * loadNanos ? within(scanNanos, focus, job) : null;
        }
        if (snapshot == null) {
            // Other callers go on without a load while this one is under way.
            slot.nanosWithout.reset();
        }
        return snapshot;
    }

    /** Null if it would take longer than what is left of the time of a load. */
    private @Nullable Snapshot within(double loadNanos, Focus focus, Job job) {
        Selection selection = slot.selection();
        double ownNanos = own.nanos(selection);
        double budget = loadNanos + ownNanos - slot.nanosWithout.sum();
        if (budget < Surroundings.nanosFor(focus.sources.length, 0)) {
            return null;
        }
        Outdated outdated = ownNanos == 0 ? slot.outdated() : null;
        if (outdated != null) {
            Outdated.Finding finding = outdated.lookAround(focus, budget);
            slot.nanosWithout.add(finding.nanos());
            if (finding.untouched()) {
                return outdated.snapshot;
            } else if (finding.readingNanos() > budget) {
                return null;
            }
        }
        return surroundings(focus, selection, budget, job);
    }

    private @Nullable Snapshot surroundings(Focus focus, Selection selection, double budget, Job job) {
        Snapshot snapshot;
        try (Job reading = job.step();
                Surroundings surroundings = new Surroundings(store, selection, reading)) {
            snapshot = surroundings.read(focus, budget);
            slot.nanosWithout.add(surroundings.nanos());
        }
        if (snapshot != null) {
            job.reserve(snapshot.bytes());
        }
        return snapshot;
    }

    /** The labels of a snapshot's nodes, as this transaction sees them. They are read on first need, and then kept up. */
    public NodeLabels labels(Snapshot snapshot, Job job) {
        usesLabels = true;
        Nodes nodes = snapshot.graph().nodes();
        NodeLabels labels = snapshot.labels;
        if (labels == null) {
            snapshot.tracksLabels = true;
            try (LabelReader reader =
                    snapshot.partial ? LabelReader.withOwnChanges(store, job) : LabelReader.ofCommitted(store, job)) {
                labels = reader.read(nodes);
            }
            snapshot.labels = labels;
        }
        ReadableTransactionState state = store.state();
        if (state == null || snapshot.partial) {
            return labels;
        }
        if (ownLabels == null || ownLabels.committed != labels || ownLabels.revision != state.getDataRevision()) {
            LongSet relabelled = new LongOpenHashSet();
            new StateChanges(state, slot.selection()).forEachRelabelled(id -> {
                if (nodes.indexOf(id) != Nodes.ABSENT) {
                    relabelled.add(id);
                }
            });
            try (LabelReader reader = LabelReader.withOwnChanges(store, job)) {
                ownLabels =
                        new OwnLabels(labels, state.getDataRevision(), reader.patch(labels, nodes, nodes, relabelled));
            }
        }
        return ownLabels.changed;
    }

    /** The snapshot's nodes with a label, in node order. */
    public NodeSet labelled(Snapshot snapshot, String label, Job job) {
        return labels(snapshot, job).with(label, job);
    }

    void close() {
        if (shared) {
            SnapshotCache.release(slot);
        } else {
            slot.close();
        }
        holder.close();
    }
}
