package linkpred.store.cache;

import linkpred.graph.Nodes;
import linkpred.store.read.DirtySet;
import linkpred.store.read.GraphTokens;
import linkpred.store.read.NodePair;
import linkpred.store.read.Snapshot;
import org.jspecify.annotations.Nullable;

/** Picks, from what a commit has changed, what can matter to one snapshot. */
final class CommitFilter implements TxStateDiff.Visitor {
    private final Commit commit;
    private final TxStateDiff changes;
    private final @Nullable Snapshot snapshot;
    private final int limit;
    private final DirtySet dirty = new DirtySet();

    private CommitFilter(Commit commit, GraphTokens tokens, @Nullable Snapshot snapshot, int limit) {
        this.commit = commit;
        this.changes = new TxStateDiff(commit.state(), tokens);
        this.snapshot = snapshot;
        this.limit = limit;
    }

    /**
     * It stops once the set is larger than the limit.
     *
     * @param snapshot null for one that is still being read
     */
    static DirtySet dirty(Commit commit, GraphTokens tokens, @Nullable Snapshot snapshot, int limit) {
        CommitFilter filter = new CommitFilter(commit, tokens, snapshot, limit);
        filter.changes.visit(filter);
        if (snapshot == null || snapshot.tracksLabels()) {
            filter.changes.forEachRelabelled(filter::relabelled);
        }
        return filter.dirty;
    }

    /** A new node's relationships are new too, and they bring it into a snapshot that leaves out isolated nodes. */
    @Override
    public void node(long id, long fingerprint) {
        if (mayHold(id)
                || (TxStateDiff.mayJoin(fingerprint)
                        && !(omitsIsolated() && commit.state().nodeIsAddedInThisBatch(id)))) {
            dirty.nodes.add(id);
        }
    }

    /** A node that joins the graph is read with all its relationships. */
    @Override
    public void relationship(long id, long fingerprint) {
        NodePair pair = commit.ends(id);
        if (omitsIsolated() || (mayHold(pair.low()) && mayHold(pair.high()))) {
            dirty.pairs.add(pair);
        }
    }

    private void relabelled(long id) {
        if (!hasEnough() && mayHold(id)) {
            dirty.nodes.add(id);
        }
    }

    private boolean mayHold(long node) {
        return snapshot == null || snapshot.graph().nodes().indexOf(node) != Nodes.ABSENT;
    }

    private boolean omitsIsolated() {
        return snapshot != null && snapshot.omitsIsolatedNodes();
    }

    @Override
    public boolean hasEnough() {
        return dirty.size() > limit;
    }
}
