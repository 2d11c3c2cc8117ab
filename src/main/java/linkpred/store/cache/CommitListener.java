package linkpred.store.cache;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import linkpred.run.Job;
import linkpred.store.kernel.TransactionContext;
import linkpred.store.kernel.Versions;
import org.jspecify.annotations.Nullable;
import org.neo4j.common.DependencyResolver;
import org.neo4j.configuration.Config;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.event.DatabaseEventContext;
import org.neo4j.graphdb.event.DatabaseEventListenerAdapter;
import org.neo4j.graphdb.event.TransactionData;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.kernel.api.txstate.TxStateHolder;
import org.neo4j.kernel.internal.GraphDatabaseAPI;
import org.neo4j.kernel.internal.event.InternalTransactionEventListener;
import org.neo4j.storageengine.api.TransactionIdStore;
import org.neo4j.token.TokenHolders;

/**
 * Tells one running database's snapshots what each commit changed. Transaction ids have no gaps, so an id that it did not
 * see, as on a cluster's secondary, shows that it missed a commit: then all snapshots are dropped. It listens as an internal
 * listener because only those hear of new names and indexes, which take ids too.
 */
public final class CommitListener {
    /** By the id store, which a database gets anew each time that it starts. */
    private static final Map<TransactionIdStore, CommitListener> BY_DATABASE = new ConcurrentHashMap<>();

    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final long PAUSE_NANOS = 20_000;
    private static final int MOST_AHEAD = 4096;

    /** Something that is kept up with the database. Both methods run on the threads of other transactions. */
    public interface Subscriber {
        /** The commit has reached the store. */
        void note(Commit commit);

        /** Commits may have been missed. */
        void lose();
    }

    public final TokenHolders tokens;
    final Config settings;

    private final List<Subscriber> subscribers = new CopyOnWriteArrayList<>();

    private final TransactionIdStore ids;
    private final DatabaseManagementService server;
    private final String name;
    private final Listener listener = new Listener();
    private final Set<Commit> underway = new HashSet<>();
    private final LongSet seenAhead = new LongOpenHashSet();
    /** Every commit up to this one is known to the subscribers. Until there is a snapshot, that holds for all. */
    private volatile long seenThrough = Long.MAX_VALUE;

    private boolean listening;

    private CommitListener(GraphDatabaseAPI database, TransactionIdStore ids) {
        DependencyResolver parts = database.getDependencyResolver();
        this.ids = ids;
        this.tokens = parts.resolveDependency(TokenHolders.class);
        this.settings = parts.resolveDependency(Config.class);
        this.server = parts.resolveDependency(DatabaseManagementService.class);
        this.name = database.databaseName();
        server.registerDatabaseEventListener(new DatabaseEventListenerAdapter() {
            @Override
            public void databaseShutdown(DatabaseEventContext stopping) {
                if (stopping.getDatabaseName().equals(name)) {
                    server.unregisterDatabaseEventListener(this);
                    stop();
                }
            }
        });
    }

    public static CommitListener of(GraphDatabaseService service) {
        GraphDatabaseAPI database = (GraphDatabaseAPI) service;
        TransactionIdStore ids = database.getDependencyResolver().resolveDependency(TransactionIdStore.class);
        return BY_DATABASE.computeIfAbsent(ids, _ -> new CommitListener(database, ids));
    }

    public TransactionContext context(KernelTransaction transaction) {
        return new TransactionContext(transaction, tokens, ids);
    }

    /** For a look at what is committed, past a transaction's own changes. */
    Transaction beginTransaction() {
        return server.database(name).beginTx();
    }

    public void subscribe(Subscriber subscriber) {
        subscribers.add(subscriber);
    }

    public void unsubscribe(Subscriber subscriber) {
        subscribers.remove(subscriber);
    }

    public long committedId() {
        return ids.getLastCommittedTransactionId();
    }

    public long closedId() {
        return Versions.closedId(ids);
    }

    /** Call before a scan. A database that is only asked about neighbourhoods never pays for a listener. */
    public synchronized void listen() {
        if (!listening) {
            server.registerTransactionEventListener(name, listener);
            listening = true;
            seenThrough = closedId();
        }
    }

    private void stop() {
        BY_DATABASE.remove(ids);
        subscribers.forEach(Subscriber::lose);
        SnapshotCache.forget(this);
        synchronized (this) {
            if (listening) {
                server.unregisterTransactionEventListener(name, listener);
            }
        }
    }

    /** Returns once the subscribers know of every commit so far, or have dropped their snapshots. */
    public void catchUp(Job job) {
        long wanted = committedId();
        if (seenThrough >= wanted) {
            return;
        }
        // A commit has its id a moment before its listeners run.
        long deadline = System.nanoTime() + PATIENCE_NANOS;
        while (true) {
            synchronized (this) {
                if (seenThrough >= wanted) {
                    return;
                }
                if (!mayYetSeeNext() || System.nanoTime() - deadline > 0) {
                    invalidateAll();
                    return;
                }
            }
            job.check();
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }

    /** A trigger that calls us holds up its own commit, which is then no use waiting for. */
    private boolean mayYetSeeNext() {
        return underway.stream()
                .anyMatch(commit -> commit.afterId <= seenThrough && commit.thread != Thread.currentThread());
    }

    private void invalidateAll() {
        long closed = closedId();
        subscribers.forEach(Subscriber::lose);
        seenThrough = Math.max(seenThrough, closed);
        seenAhead.removeIf(id -> id <= closed);
        advance();
    }

    private void advance() {
        long through = seenThrough;
        while (seenAhead.remove(through + 1)) {
            through++;
        }
        seenThrough = through;
    }

    private synchronized void begin(Commit commit) {
        underway.add(commit);
    }

    private synchronized void end(Commit commit, long id) {
        underway.remove(commit);
        if (id > seenThrough) {
            seenAhead.add(id);
            advance();
            if (seenAhead.size() > MOST_AHEAD && !mayYetSeeNext()) {
                invalidateAll();
            }
        }
    }

    private final class Listener extends InternalTransactionEventListener.Adapter<@Nullable Commit> {
        private static final long NO_ID = -1;

        /** Otherwise Neo4j loads the old properties of all that a commit deletes or changes. Before 2026 it never asks. */
        @Override
        public Set<TransactionData.DataSelection> transactionDataSelection() {
            return Set.of();
        }

        @Override
        public @Nullable Commit beforeCommit(
                TransactionData data, KernelTransaction transaction, GraphDatabaseService database) {
            // A transaction that is applied in chunks no longer has all its state, and so must stay a gap.
            if (!(transaction instanceof TxStateHolder holder)
                    || !data.isLast()
                    || holder.txState().isMultiChunk()) {
                return null;
            }
            Commit commit = new Commit(committedId(), holder.txState(), data);
            begin(commit);
            return commit;
        }

        @Override
        public void afterCommit(TransactionData data, @Nullable Commit commit, GraphDatabaseService database) {
            if (commit == null) {
                return;
            }
            try {
                subscribers.forEach(subscriber -> subscriber.note(commit));
                end(commit, data.getTransactionId());
            } catch (RuntimeException | LinkageError _) {
                // Never fail another's commit. Its id stays a gap, so the next call scans.
                end(commit, NO_ID);
            }
        }

        @Override
        public void afterRollback(TransactionData data, @Nullable Commit commit, GraphDatabaseService database) {
            if (commit != null) {
                end(commit, NO_ID);
            }
        }
    }
}
