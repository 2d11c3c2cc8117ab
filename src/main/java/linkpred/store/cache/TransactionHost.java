package linkpred.store.cache;

import java.util.List;
import linkpred.run.Job;
import linkpred.run.Settings;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.graphdb.config.Setting;
import org.neo4j.kernel.api.KernelTransaction;

/** Ties a statement's jobs to its transaction's termination, status and memory limits, and to the memory pool. */
public final class TransactionHost {
    private static final List<Setting<Long>> LIMITS = List.of(
            GraphDatabaseSettings.memory_transaction_max_size,
            GraphDatabaseSettings.memory_transaction_database_max_size,
            GraphDatabaseSettings.memory_transaction_global_max_size);
    /** Memory is taken in portions, so that a small call asks once and not for each of its arrays. */
    private static final int PORTION_BYTES = 1 << 14;

    private static final int LARGE_BYTES = 1 << 18;

    private final KernelTransaction transaction;
    /** Neo4j's own refusal is a transient error, which drivers retry. What can never fit must be refused before that. */
    private final long mostForTransaction;
    /** The memory pool, less what the transaction's predictions take until it ends. */
    private long mostOfPool;
    /** What the jobs have reserved. */
    private long held;
    /** What is counted against the transaction and the pool: a little more than that. */
    private long taken;

    private boolean closed;

    public TransactionHost(KernelTransaction transaction, CommitListener database) {
        this.transaction = transaction;
        long least = Long.MAX_VALUE;
        for (Setting<Long> setting : LIMITS) {
            long most = database.settings.get(setting);
            least = most > 0 ? Math.min(least, most - most / 4) : least;
        }
        this.mostForTransaction = least;
        this.mostOfPool = Settings.CALL_BYTES - MemoryPool.heldForChanges(transaction.internalTransaction());
    }

    public Job job(int concurrency) {
        long takenByQuery = Math.max(0, transaction.memoryTracker().estimatedHeapMemory() - taken);
        return new Job(new JobHost(mostForTransaction - takenByQuery), concurrency);
    }

    private void account(long bytes) {
        long needed = held + bytes;
        if (!closed && (needed > taken || needed < taken - 2 * PORTION_BYTES)) {
            take(Math.max(needed, Math.min(needed + PORTION_BYTES, mostOfPool)) - taken);
        }
        held = needed;
    }

    private void take(long bytes) {
        if (bytes <= 0) {
            transaction.memoryTracker().releaseHeap(-bytes);
            MemoryPool.giveBack(-bytes);
        } else {
            long heldByAll = MemoryPool.take(bytes);
            track(bytes);
            if ((taken + bytes) / LARGE_BYTES > taken / LARGE_BYTES) {
                SnapshotCache.makeRoomFor(heldByAll);
            }
        }
        taken += bytes;
    }

    /**
     * Neo4j's tracker keeps most of what was released to it, and if that is too little for a request, it draws the whole
     * request on top. In pieces, it draws only what it lacks.
     */
    private void track(long bytes) {
        long tracked = 0;
        try {
            while (tracked < bytes) {
                long piece = Math.min(bytes - tracked, LARGE_BYTES);
                transaction.memoryTracker().allocateHeap(piece);
                tracked += piece;
            }
        } catch (RuntimeException refused) {
            transaction.memoryTracker().releaseHeap(tracked);
            MemoryPool.giveBack(bytes);
            throw refused;
        }
    }

    /** For a write in this transaction, which Neo4j's tracker counts by itself. A small one is like any other. */
    public void reserveForChanges(long bytes) {
        if (bytes >= LARGE_BYTES) {
            take(held - taken);
            SnapshotCache.makeRoomFor(MemoryPool.takeForChanges(transaction.internalTransaction(), bytes));
            mostOfPool -= bytes;
        }
    }

    /** Gives back all that is left, so that a job which is closed late, or never, keeps nothing. */
    public void close() {
        take(-taken);
        closed = true;
    }

    /** What one job may use: the statement's limit, less what its other jobs hold. */
    private final class JobHost implements Job.Host {
        private final long limit;
        private long own;

        JobHost(long limit) {
            this.limit = limit;
        }

        @Override
        public void checkAlive() {
            transaction.assertOpen();
        }

        @Override
        public long memoryLimit() {
            return Math.max(0, Math.min(limit, mostOfPool) - (held - own));
        }

        @Override
        public void account(long bytes) {
            TransactionHost.this.account(bytes);
            own += bytes;
        }

        @Override
        public void showStatus(String status) {
            if (!closed && transaction.isOpen() && !transaction.isTerminated()) {
                transaction.setStatusDetails(status);
            }
        }
    }
}
