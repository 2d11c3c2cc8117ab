package linkpred.store.write;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import linkpred.run.BadInput;
import linkpred.run.Job;
import linkpred.store.Store;
import org.jspecify.annotations.Nullable;
import org.neo4j.exceptions.KernelException;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Transaction;
import org.neo4j.internal.kernel.api.Write;
import org.neo4j.internal.kernel.api.exceptions.schema.ConstraintValidationException;
import org.neo4j.kernel.DeadlockDetectedException;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.kernel.impl.coreapi.InternalTransaction;

/** Changes to predictions that are yet to be written: all at once in the caller's transaction, or in batches of their own. */
final class EditBuffer {
    /** What Neo4j holds for an uncommitted relationship with two properties, up to its commit. */
    private static final int BYTES_EACH = 2000;

    /** An edit, and its place in the lists of the pending and the written. */
    private static final int BYTES_PENDING = 64;

    private static final int MOST_ATTEMPTS = 10;
    private static final long FIRST_BACKOFF_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    /** A batch that waits for a transaction that waits for the caller's lock is in a deadlock that Neo4j cannot see. */
    private static final int BATCH_TIMEOUT_MINUTES = 2;

    long created;
    long updated;
    long removed;

    private final Store store;
    private final GraphDatabaseService database;
    private final String name;
    private final @Nullable Integer batchSize;
    private final Job job;

    private final List<Edit> pending = new ArrayList<>();
    private int reserved;

    EditBuffer(Store store, String name, @Nullable Integer batchSize, Job job) {
        this.store = store;
        this.database = store.database();
        this.name = name;
        this.batchSize = batchSize;
        this.job = job;
    }

    void add(Edit edit) {
        if (pending.size() == reserved) {
            reserved++;
            boolean growsTransaction = batchSize == null || reserved <= batchSize;
            if (growsTransaction) {
                requireRoomFor(reserved);
            }
            // The call holds the memory of one batch throughout, so that others cannot crowd it out half way.
            job.reserve(BYTES_PENDING + (growsTransaction && batchSize != null ? BYTES_EACH : 0));
        }
        pending.add(edit);
    }

    private void requireRoomFor(int count) {
        if ((long) BYTES_EACH * count > job.freeBytes()) {
            throw new BadInput("This write changes more than " + (count - 1)
                    + " relationships, which is all that one transaction has memory for. Nothing was written. "
                    + "Commit in batches, such as with `batchSize: " + Math.max(1, Math.min(10_000, count / 4)) + "`.");
        }
    }

    /** Commits the batches that are full. */
    void applyIfFull() {
        if (batchSize != null && pending.size() >= batchSize) {
            applyFirst(pending.size() - pending.size() % batchSize);
        }
    }

    void apply() {
        if (!pending.isEmpty()) {
            applyFirst(pending.size());
        }
    }

    private void applyFirst(int count) {
        if (batchSize == null) {
            requireRoomFor(count);
            store.reserveForChanges((long) BYTES_EACH * count);
            try (Job writing = job.step("Writing")) {
                count(write(pending, store.kernel, done -> writing.progress(done, count)));
            }
        } else {
            for (long from = 0; from < count; from += batchSize) {
                count(commit(pending.subList((int) from, (int) Math.min(count, from + batchSize))));
            }
        }
        pending.subList(0, count).clear();
    }

    private void count(List<Edit> written) {
        for (Edit edit : written) {
            switch (edit) {
                case Edit.Create _ -> created++;
                case Edit.Update _ -> updated++;
                case Edit.Remove _ -> removed++;
            }
        }
    }

    private List<Edit> commit(List<Edit> batch) {
        for (int attempt = 1; ; attempt++) {
            job.check();
            try {
                return commitOnce(batch);
            } catch (DeadlockDetectedException deadlock) {
                if (attempt == MOST_ATTEMPTS) {
                    throw deadlock;
                }
                LockSupport.parkNanos(
                        ThreadLocalRandom.current().nextLong(FIRST_BACKOFF_NANOS << Math.min(attempt, 7)));
            }
        }
    }

    private List<Edit> commitOnce(List<Edit> batch) {
        try (Transaction transaction = database.beginTx(BATCH_TIMEOUT_MINUTES, TimeUnit.MINUTES)) {
            KernelTransaction inner = ((InternalTransaction) transaction).kernelTransaction();
            long number = inner.getTransactionSequenceNumber();
            store.kernel.getInnerTransactionHandler().registerInnerTransaction(inner);
            try {
                List<Edit> written = write(batch, inner, done -> job.check());
                transaction.commit();
                return written;
            } finally {
                store.kernel.getInnerTransactionHandler().removeInnerTransaction(number);
            }
        }
    }

    /** Returns those that were written: a node or a relationship may have been deleted meanwhile. */
    private List<Edit> write(List<Edit> edits, KernelTransaction transaction, IntConsumer progress) {
        List<Edit> written = new ArrayList<>(edits.size());
        try {
            Edit.Tokens tokens = Edit.Tokens.getOrCreate(transaction, name);
            Write write = transaction.dataWrite();
            for (Edit edit : edits) {
                progress.accept(written.size());
                if (edit.apply(write, tokens)) {
                    written.add(edit);
                }
            }
        } catch (ConstraintValidationException violation) {
            throw new BadInput("A constraint forbids a prediction: " + violation.getUserMessage(transaction.tokenRead())
                    + ". Drop that constraint on PREDICTED.");
        } catch (KernelException refused) {
            throw new IllegalStateException(refused);
        }
        return written;
    }
}
