package linkpred.store;

import java.util.List;
import linkpred.run.Job;
import linkpred.run.Settings;
import org.neo4j.configuration.Config;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.graphdb.config.Setting;
import org.neo4j.kernel.api.KernelTransaction;

/** Ties jobs to a transaction's termination, memory limits and status. */
final class TransactionHost implements Job.Host {
    private static final List<Setting<Long>> LIMITS = List.of(
            GraphDatabaseSettings.memory_transaction_max_size,
            GraphDatabaseSettings.memory_transaction_database_max_size,
            GraphDatabaseSettings.memory_transaction_global_max_size);

    private final KernelTransaction transaction;
    private final long memoryLimit;

    TransactionHost(KernelTransaction transaction, Config settings) {
        this.transaction = transaction;
        // Neo4j's own refusal is a transient error, which drivers retry. What can never fit must be refused before
        // that.
        long limit = Settings.CALL_BYTES;
        long used = transaction.memoryTracker().estimatedHeapMemory();
        for (Setting<Long> setting : LIMITS) {
            long most = settings.get(setting);
            limit = most > 0 ? Math.min(limit, most - most / 4 - used) : limit;
        }
        this.memoryLimit = Math.max(0, limit);
    }

    @Override
    public void checkAlive() {
        transaction.assertOpen();
    }

    @Override
    public long memoryLimit() {
        return memoryLimit;
    }

    @Override
    public void account(long bytes) {
        if (bytes > 0) {
            transaction.memoryTracker().allocateHeap(bytes);
        } else {
            transaction.memoryTracker().releaseHeap(-bytes);
        }
    }

    @Override
    public void showStatus(String status) {
        if (transaction.isOpen() && !transaction.isTerminated()) {
            transaction.setStatusDetails(status);
        }
    }
}
