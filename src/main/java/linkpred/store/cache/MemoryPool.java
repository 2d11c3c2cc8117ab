package linkpred.store.cache;

import java.util.Map;
import java.util.WeakHashMap;
import linkpred.run.Settings;
import org.neo4j.kernel.api.exceptions.Status;
import org.neo4j.kernel.impl.coreapi.InternalTransaction;

/**
 * The memory that all running calls share. Neo4j alone would let transactions take so much of the heap that the cache no
 * longer fits beside them.
 */
final class MemoryPool {
    /** What a call has written outlives it. Neo4j tells nobody when a transaction has ended, so these are asked. */
    private static final Map<InternalTransaction, Long> UNCOMMITTED = new WeakHashMap<>();

    private static long heldByCalls;

    private MemoryPool() {}

    /** Returns what all hold now. */
    static synchronized long take(long bytes) {
        long all = requireRoom(bytes);
        heldByCalls += bytes;
        return all;
    }

    static synchronized void giveBack(long bytes) {
        heldByCalls -= bytes;
    }

    /** Takes memory until the transaction ends, and returns what all hold now. */
    static synchronized long takeForChanges(InternalTransaction transaction, long bytes) {
        long all = requireRoom(bytes);
        UNCOMMITTED.merge(transaction, bytes, Long::sum);
        return all;
    }

    static synchronized long heldForChanges(InternalTransaction transaction) {
        return UNCOMMITTED.isEmpty() ? 0 : UNCOMMITTED.getOrDefault(transaction, 0L);
    }

    private static long requireRoom(long bytes) {
        long all = heldByCalls + bytes + PinnedSnapshots.uncountedBytes();
        if (!UNCOMMITTED.isEmpty()) {
            UNCOMMITTED.keySet().removeIf(transaction -> !transaction.isOpen());
            all += UNCOMMITTED.values().stream().mapToLong(Long::longValue).sum();
        }
        if (all > Settings.CALL_BYTES) {
            throw new Exhausted();
        }
        return all;
    }

    private static final class Exhausted extends RuntimeException implements Status.HasStatus {
        private static final long serialVersionUID = 1;

        Exhausted() {
            super(
                    "Other linkpred calls, or results that nobody has read yet, are using the memory that this one needs: all together may hold "
                            + (Settings.CALL_BYTES >> 20)
                            + " MB. Try again when they have ended, or give the server more heap.");
        }

        @Override
        public Status status() {
            return Status.General.MemoryPoolOutOfMemoryError;
        }
    }
}
