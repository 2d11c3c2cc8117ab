package linkpred.store.cache;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import linkpred.graph.GraphSpec;
import linkpred.graph.NodeLabels;
import linkpred.graph.NodeSet;
import linkpred.graph.Nodes;
import linkpred.graph.Role;
import linkpred.run.Job;
import linkpred.store.kernel.TransactionContext;
import linkpred.store.read.BadData;
import linkpred.store.read.Detail;
import linkpred.store.read.GraphScan;
import linkpred.store.read.GraphTokens;
import linkpred.store.read.LabelReader;
import linkpred.store.read.Neighbourhood;
import linkpred.store.read.NeighbourhoodReader;
import linkpred.store.read.NodeScan;
import linkpred.store.read.PropertyIndex;
import linkpred.store.read.Snapshot;
import linkpred.store.read.SnapshotPatcher;
import linkpred.store.read.StaleSnapshot;
import org.jspecify.annotations.Nullable;
import org.neo4j.storageengine.api.txstate.ReadableTransactionState;

/**
 * One graph as one statement sees it, never out of date. It chooses the cheapest way to an answer: the cached snapshot,
 * a patch, a scan, or only the neighbourhood of the nodes that are asked about. A snapshot may be used until the job that
 * it was read with closes.
 */
public final class GraphReader {
    private final TransactionContext context;
    private final StatementGraph graph;
    private final Supplier<StatementGraph> openWithAllNodes;
    private final Set<String> watchedProperties = new HashSet<>();
    /** For a caller who may not share them. */
    private final Map<String, PrivateIndex> privateIndexes = new HashMap<>();

    /** Opened only if {@link #graph} leaves out isolated nodes, and a call needs them. */
    private @Nullable StatementGraph withAllNodes;

    private @Nullable GraphScan estimate;
    private boolean usesLabels;
    private @Nullable OwnLabels ownLabels;

    /** What the transaction's changes, up to a revision, make of some committed labels. */
    private record OwnLabels(NodeLabels committed, long revision, NodeLabels changed) {}

    private record PrivateIndex(Snapshot snapshot, PropertyIndex index) {}

    /**
     * Close it when the statement ends.
     *
     * @param shared whether the caller may read all of the graph, and so share its snapshots
     * @param memory holds what the statement keeps between its calls
     */
    public GraphReader(TransactionContext context, CommitListener commits, GraphSpec spec, boolean shared, Job memory) {
        this.context = context;
        this.graph = new StatementGraph(context, commits, spec, false, shared, memory);
        this.openWithAllNodes = () -> new StatementGraph(context, commits, spec, true, shared, memory);
    }

    private GraphTokens tokens() {
        return graph.cached().tokens();
    }

    /** By type id. */
    public List<Role> roles() {
        return tokens().roles;
    }

    /** The whole graph with every node. Where nodes without a link cannot change the answer, {@link #linked} costs less. */
    public Snapshot whole(Detail detail, Job job) {
        if (withAllNodes == null) {
            Snapshot snapshot = linked(detail, job);
            if (!snapshot.omitsIsolatedNodes()) {
                return snapshot;
            }
            withAllNodes = openWithAllNodes.get();
            watchedProperties.forEach(withAllNodes.cached()::watchProperty);
        }
        withAllNodes.settleDerived();
        return withAllNodes.load(detail, job);
    }

    /** The whole graph, but perhaps without the nodes that have no relationship, if they are most of the store. */
    public Snapshot linked(Detail detail, Job job) {
        graph.settleDerived();
        return graph.load(detail, job);
    }

    /** The same, with these nodes even if they have no relationship. */
    public Snapshot linked(Detail detail, long[] ids, Job job) {
        Snapshot snapshot = linked(detail, job);
        return withNodes(snapshot, SnapshotPatcher.omitted(context, tokens(), snapshot, ids), detail, job);
    }

    private Snapshot withNodes(Snapshot snapshot, long[] omitted, Detail detail, Job job) {
        Snapshot with =
                omitted.length == 0 ? snapshot : SnapshotPatcher.withNodes(context, tokens(), snapshot, omitted, job);
        return with == null ? whole(detail, job) : with;
    }

    /** The number of the graph's nodes, of which a snapshot of the whole graph may leave some out. */
    public long nodeCount(Snapshot snapshot, Job job) {
        return snapshot.omitsIsolatedNodes()
                ? new NodeScan(context, tokens()).count(job)
                : snapshot.graph().nodeCount();
    }

    /** Whether this snapshot is of the whole graph, and up to date. */
    public boolean isCurrent(Snapshot snapshot, Job job) {
        CachedGraph.Loaded current = graph.current(job);
        return current != null && current.snapshot() == snapshot;
    }

    /**
     * A graph on which a measure gives its true answer for these nodes. Without a current snapshot it reads only their
     * neighbourhood, until such reads have together cost as much as a load. Then it loads: as in ski rental, at most twice
     * the cost of knowing the future.
     */
    public Snapshot around(Neighbourhood around, Job job) {
        graph.settleDerived();
        Snapshot snapshot = around.isLocal() ? local(around, job) : graph.load(Detail.LINKS, job);
        if (!snapshot.omitsIsolatedNodes()) {
            return snapshot;
        }
        long[] ends = around.pairEnds();
        long[] omitted = SnapshotPatcher.omitted(context, tokens(), snapshot, ends);
        // No walk joins a node without a link to another, so the rest of the graph cannot change their score.
        Snapshot ofEnds = omitted.length > 0 && ends.length == 2
                ? neighbourhood(around.endsOnly(), Double.POSITIVE_INFINITY, job)
                : null;
        return ofEnds != null ? ofEnds : withNodes(snapshot, omitted, Detail.LINKS, job);
    }

    private Snapshot local(Neighbourhood around, Job job) {
        CachedGraph.Loaded current = graph.current(job);
        Snapshot snapshot =
                current == null ? withoutLoading(around, job) : ifRelabelled(current.snapshot(), around, job);
        if (snapshot != null) {
            return snapshot;
        }
        try {
            return current == null ? graph.load(Detail.LINKS, job) : graph.pin(current, job);
        } catch (BadData somewhere) {
            // Whether a call fails must not depend on whether it was the one to load.
            snapshot = neighbourhood(around, Double.POSITIVE_INFINITY, job);
            if (snapshot == null) {
                throw somewhere;
            }
            return snapshot;
        }
    }

    /** A statement that sets a label in each row would otherwise apply all those changes again for each. */
    private @Nullable Snapshot ifRelabelled(Snapshot current, Neighbourhood around, Job job) {
        ReadableTransactionState state = usesLabels ? context.state() : null;
        long changes = state == null ? 0 : new TxStateDiff(state, tokens()).labelChangeCount();
        return changes == 0
                ? null
                : neighbourhood(
                        around,
                        (double) LabelReader.NANOS_PER_NODE * changes
                                + current.graph().nodeCount(),
                        job);
    }

    private @Nullable Snapshot withoutLoading(Neighbourhood around, Job job) {
        CachedGraph cached = graph.cached();
        double patchNanos = cached.patchNanos();
        double loadNanos = Double.isNaN(patchNanos) ? cached.scanNanos : patchNanos;
        Snapshot snapshot = within(loadNanos, around, job);
        // Asking the store for its size costs as much as a small answer, so that waits until a scan seems due.
        if (snapshot == null && Double.isNaN(patchNanos)) {
            estimate = estimate == null ? new GraphScan(context, tokens(), false) : estimate;
            cached.scanNanos = estimate.nanos();
            double scanNanos = estimate.surelyFits(job) ? estimate.nanos() : Double.POSITIVE_INFINITY;
            snapshot = scanNanos > 2 * loadNanos ? within(scanNanos, around, job) : null;
        }
        if (snapshot == null) {
            // Other callers go on without a load while this one is under way.
            cached.nanosWithoutLoad.reset();
        }
        return snapshot;
    }

    /** Null if it would take longer than what is left of the time of a load. */
    private @Nullable Snapshot within(double loadNanos, Neighbourhood around, Job job) {
        CachedGraph cached = graph.cached();
        double ownNanos = graph.uncommittedNanos();
        double budget = loadNanos + ownNanos - cached.nanosWithoutLoad.sum();
        if (budget < around.leastNanos()) {
            return null;
        }
        CachedGraph.Loaded latest = cached.latest();
        StaleSnapshot stale = ownNanos == 0 ? cached.stale() : null;
        if (stale != null && latest != null && latest.snapshot() == stale.snapshot) {
            StaleSnapshot.Result found = stale.search(around, budget);
            cached.nanosWithoutLoad.add(found.nanos());
            if (found.unchanged()) {
                return graph.pin(latest, job);
            } else if (found.readingNanos() > budget) {
                return null;
            }
        }
        return neighbourhood(around, budget, job);
    }

    private @Nullable Snapshot neighbourhood(Neighbourhood around, double budgetNanos, Job job) {
        Snapshot snapshot;
        try (Job reading = job.step();
                NeighbourhoodReader reader = new NeighbourhoodReader(context, tokens(), reading)) {
            snapshot = reader.read(around, budgetNanos);
            graph.cached().nanosWithoutLoad.add(reader.nanos());
        }
        if (snapshot != null) {
            job.reserve(snapshot.bytes());
        }
        return snapshot;
    }

    /** The labels of a snapshot's nodes, as this transaction sees them. They are read on first need, and then kept up. */
    public NodeLabels labels(Snapshot snapshot, Job job) {
        usesLabels = true;
        NodeLabels labels = LabelReader.of(snapshot, context, tokens(), job);
        ReadableTransactionState state = context.state();
        if (state == null || !LabelReader.lackOwnChanges(snapshot)) {
            return labels;
        }
        if (ownLabels == null || ownLabels.committed != labels || ownLabels.revision != state.getDataRevision()) {
            Nodes nodes = snapshot.graph().nodes();
            IntStream.Builder relabelled = IntStream.builder();
            new TxStateDiff(state, tokens()).forEachRelabelled(id -> relabelled.add(nodes.indexOf(id)));
            int[] changed = relabelled
                    .build()
                    .filter(node -> node != Nodes.ABSENT)
                    .sorted()
                    .distinct()
                    .toArray();
            ownLabels = new OwnLabels(
                    labels,
                    state.getDataRevision(),
                    LabelReader.withOwnChanges(labels, nodes, changed, context, tokens(), job));
        }
        return ownLabels.changed;
    }

    /** The snapshot's nodes with a label, in node order. */
    public NodeSet labelled(Snapshot snapshot, String label, Job job) {
        return labels(snapshot, job).with(label, job);
    }

    /** Call before reading a snapshot that {@link #propertyIndex} will be asked about. */
    public void watchProperty(String name) {
        watchedProperties.add(name);
        graph.cached().watchProperty(name);
        if (withAllNodes != null) {
            withAllNodes.cached().watchProperty(name);
        }
    }

    /** The snapshot's index of a watched node property. Only callers who may read that on every node share one. */
    @SuppressWarnings("unchecked") // All callers keep one type of index.
    public <T extends PropertyIndex> T propertyIndex(Snapshot snapshot, String name, Supplier<T> make) {
        if (context.readsOnAllNodes(name)) {
            return snapshot.propertyIndex(name, make);
        }
        PrivateIndex kept = privateIndexes.get(name);
        if (kept == null || kept.snapshot != snapshot) {
            kept = new PrivateIndex(snapshot, make.get());
            privateIndexes.put(name, kept);
        }
        return (T) kept.index;
    }

    public void close() {
        graph.close();
        if (withAllNodes != null) {
            withAllNodes.close();
        }
    }
}
