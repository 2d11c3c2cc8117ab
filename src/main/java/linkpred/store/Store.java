package linkpred.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import linkpred.graph.GraphSpec;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Settings;
import linkpred.store.cache.CommitListener;
import linkpred.store.cache.GraphReader;
import linkpred.store.cache.TransactionHost;
import linkpred.store.kernel.TransactionContext;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.kernel.impl.coreapi.InternalTransaction;
import org.neo4j.storageengine.api.txstate.ReadableTransactionState;

/** The database as one statement sees it. All the statement's calls get the same one, which ends with the statement. */
public final class Store {
    private static final Map<KernelTransaction, Store> OPEN = new ConcurrentHashMap<>();
    /** A statement that names another graph in each row must not hold them all. */
    private static final int MOST_KEPT = 16;

    public final InternalTransaction transaction;
    public final KernelTransaction kernel;
    public final CommitListener commits;
    public final TransactionContext context;

    private final TransactionHost host;
    private final long closedAtStart;
    private final Map<Object, Object> kept = new HashMap<>();
    private final List<Runnable> closers = new ArrayList<>();
    private GraphDatabaseService database;
    private int calls;

    private record ReaderName(GraphSpec spec, boolean shared) {}

    private Store(KernelTransaction kernel, GraphDatabaseService database) {
        this.transaction = kernel.internalTransaction();
        this.kernel = kernel;
        this.database = database;
        this.commits = CommitListener.of(database);
        this.context = commits.context(kernel);
        this.closedAtStart = commits.closedId();
        this.host = new TransactionHost(kernel, commits);
    }

    /** Takes what Neo4j injects into a procedure or function. */
    public static Store of(Transaction transaction, GraphDatabaseService database) {
        KernelTransaction kernel = ((InternalTransaction) transaction).kernelTransaction();
        Store store = OPEN.get(kernel);
        if (store == null) {
            Store opened = new Store(kernel, database);
            kernel.resourceMonitor().registerCloseableResource(() -> {
                OPEN.remove(kernel);
                opened.letGo();
                opened.host.close();
            });
            OPEN.put(kernel, opened);
            return opened;
        }
        store.database = database;
        if (store.calls == 0 && store.kept.size() > MOST_KEPT) {
            store.letGo();
        }
        return store;
    }

    private void letGo() {
        closers.forEach(Runnable::run);
        closers.clear();
        kept.clear();
    }

    /** As it was injected into the latest call. Its transactions may write only if that call may. */
    public GraphDatabaseService database() {
        return database;
    }

    public Names names() {
        return new Names(transaction, commits.tokens);
    }

    public Node node(long id) {
        return transaction.newNodeEntity(id);
    }

    /** For two nodes that this statement has read. It looks them up only if something has been committed since. */
    public boolean stillHas(long node, long other) {
        return commits.committedId() == closedAtStart
                || (kernel.dataRead().nodeExists(node) && kernel.dataRead().nodeExists(other));
    }

    /** The job of a call, with the call's `concurrency`. Close it when the call's last row has been read. */
    public Job call(Config config) {
        Job job = job(config.getOr(Job.CONCURRENCY, Settings.THREADS));
        calls++;
        job.onClose(() -> calls--);
        return job;
    }

    /** A job for something that is {@link #keep kept}. */
    public Job job(int concurrency) {
        return host.job(concurrency);
    }

    /** A value that the statement's calls share, made when the first asks for it. */
    @SuppressWarnings("unchecked") // Each key stands for one type.
    public <T> T keep(Object key, Supplier<T> make) {
        T value = (T) kept.get(key);
        if (value == null) {
            value = make.get();
            kept.put(key, value);
        }
        return value;
    }

    /** Runs when what is {@link #keep kept} is let go, at the end of the statement or between two of its calls. */
    public void onLetGo(Runnable closer) {
        closers.add(closer);
    }

    public GraphReader reader(GraphSpec spec) {
        boolean shared = context.readsAllRelationships(context.mode(), spec.weightProperty(), spec.timeProperty());
        return keep(new ReaderName(spec, shared), () -> {
            names().require(spec);
            GraphReader reader = new GraphReader(context, commits, spec, shared, job(1));
            onLetGo(reader::close);
            return reader;
        });
    }

    /** Reserves memory until the transaction ends. */
    public void reserveForChanges(long bytes) {
        host.reserveForChanges(bytes);
    }

    public boolean hasChanges() {
        return context.hasChanges();
    }

    /** The transaction's uncommitted changes, or null if it has none. */
    public @Nullable ReadableTransactionState state() {
        return context.state();
    }
}
