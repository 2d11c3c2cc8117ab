package linkpred.store;

import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import linkpred.run.Job;
import linkpred.store.cache.Commit;
import linkpred.store.cache.CommitListener;
import org.jspecify.annotations.Nullable;
import org.neo4j.storageengine.api.txstate.ReadableTransactionState;

/**
 * The digest of the committed text of each model node of one database, for as long as no commit has touched that node. A
 * digest in a property of the node would not do: a plain SET could change the text and leave the digest.
 */
final class ModelStamps implements CommitListener.Subscriber {
    /** Every commit is checked against each. */
    private static final int MAX_STAMPS = 1024;

    private static final Map<CommitListener, ModelStamps> BY_DATABASE = new WeakHashMap<>();

    private final Map<Long, Stamp> byNode = new ConcurrentHashMap<>();

    /** It exists before the text is read, so a commit that overlaps the reading removes it. */
    static final class Stamp {
        /** Held while the text is read, so that callers who miss together read it once. */
        final Lock reading = new ReentrantLock();

        volatile @Nullable String digest;
    }

    private ModelStamps() {}

    /** The node's stamp, as of every commit so far. */
    static Stamp of(long node, CommitListener commits, Job job) {
        ModelStamps stamps = of(commits);
        commits.listen();
        commits.catchUp(job);
        if (stamps.byNode.size() > MAX_STAMPS) {
            stamps.lose();
        }
        return stamps.byNode.computeIfAbsent(node, _ -> new Stamp());
    }

    private static synchronized ModelStamps of(CommitListener commits) {
        return BY_DATABASE.computeIfAbsent(commits, _ -> {
            ModelStamps stamps = new ModelStamps();
            commits.subscribe(stamps);
            return stamps;
        });
    }

    @Override
    public void note(Commit commit) {
        byNode.keySet().removeIf(node -> touches(commit.state(), node));
    }

    /** Whether a transaction may have changed the text under this id, which a new node can take from a deleted one. */
    static boolean touches(ReadableTransactionState state, long node) {
        return state.nodeIsAddedInThisBatch(node)
                || state.nodeIsDeletedInThisBatch(node)
                || state.getNodeState(node).hasPropertyChanges();
    }

    @Override
    public void lose() {
        byNode.clear();
    }
}
