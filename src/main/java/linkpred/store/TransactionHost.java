package linkpred.store;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import linkpred.run.Job;
import linkpred.run.Settings;
import org.neo4j.configuration.Config;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.graphdb.config.Setting;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.kernel.api.exceptions.Status;

/**
 * Ties a statement's jobs to its transaction's termination, status and memory limits. Neo4j alone would let transactions
 * take so much of the heap that the cache no longer fits beside them, so all statements also share a budget of ours.
 */
final class TransactionHost {
    private static final List<Setting<Long>> LIMITS = List.of(
            GraphDatabaseSettings.memory_transaction_max_size,
            GraphDatabaseSettings.memory_transaction_database_max_size,
            GraphDatabaseSettings.memory_transaction_global_max_size);
    private static final int LARGE_BYTES = 1 << 18;
    private static final AtomicLong HELD_BY_ALL = new AtomicLong();

    private final KernelTransaction transaction;
    private final Config settings;
    private long held;
    private boolean closed;

    TransactionHost(KernelTransaction transaction, Config settings) {
        this.transaction = transaction;
        this.settings = settings;
    }

    Job job(int concurrency) {
        // Neo4j's own refusal is a transient error, which drivers retry. What can never fit must be refused before
        // that.
        long limit = Settings.CALL_BYTES;
        long takenByQuery = transaction.memoryTracker().estimatedHeapMemory() - held;
        for (Setting<Long> setting : LIMITS) {
            long most = settings.get(setting);
            limit = most > 0 ? Math.min(limit, most - most / 4 - takenByQuery) : limit;
        }
        return new Job(new Share(limit), concurrency);
    }

    private void account(long bytes) {
        if (closed) {
            return;
        }
        if (bytes <= 0) {
            transaction.memoryTracker().releaseHeap(-bytes);
        } else if (HELD_BY_ALL.get() + bytes <= Settings.CALL_BYTES) {
            transaction.memoryTracker().allocateHeap(bytes);
        } else {
            throw new Crowded();
        }
        long heldByAll = HELD_BY_ALL.addAndGet(bytes);
        held += bytes;
        if (bytes >= LARGE_BYTES) {
            SnapshotCache.giveWay(heldByAll);
        }
    }

    /** Gives back all that is left, so that a job which is closed late, or never, keeps nothing. */
    void close() {
        account(-held);
        closed = true;
    }

    private static final class Crowded extends RuntimeException implements Status.HasStatus {
        private static final long serialVersionUID = 1;

        Crowded() {
            super("Other linkpred calls are using the memory that this one needs: all together may hold "
                    + (Settings.CALL_BYTES >> 20)
                    + " MB. Try again when they have ended, or give the server more heap.");
        }

        @Override
        public Status status() {
            return Status.General.MemoryPoolOutOfMemoryError;
        }
    }

    /** What one job may use: the statement's limit, less what its other jobs hold. */
    private final class Share implements Job.Host {
        private final long limit;
        private long own;

        Share(long limit) {
            this.limit = limit;
        }

        @Override
        public void checkAlive() {
            transaction.assertOpen();
        }

        @Override
        public long memoryLimit() {
            return Math.max(0, limit - (held - own));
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
