package linkpred.store;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import linkpred.run.BadInput;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.NotFoundException;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.Transaction;
import org.neo4j.kernel.DeadlockDetectedException;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.kernel.impl.coreapi.InternalTransaction;

/** Changes to predictions that are yet to be written: all at once in the caller's transaction, or in batches of their own. */
@SuppressWarnings("removal") // Numeric ids are what the kernel's cursors speak.
final class Edits {
    /** What Neo4j holds for an uncommitted relationship with two properties, up to its commit. */
    private static final int BYTES_EACH = 2000;

    private static final int MOST_ATTEMPTS = 10;
    private static final long FIRST_BACKOFF_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    /** A batch that waits for a transaction that waits for the caller's lock is in a deadlock that Neo4j cannot see. */
    private static final int BATCH_TIMEOUT_MINUTES = 2;

    private sealed interface Edit {}

    private record Create(long start, long end, double score) implements Edit {}

    private record Update(long relationship, double score) implements Edit {}

    private record Remove(long relationship) implements Edit {}

    long created;
    long updated;
    long removed;

    private final Store store;
    private final String name;
    private final @Nullable Integer batchSize;
    private final Job job;
    private final long mostAtOnce;
    private final List<Edit> waiting = new ArrayList<>();

    Edits(Store store, String name, @Nullable Integer batchSize, Job job) {
        this.store = store;
        this.name = name;
        this.batchSize = batchSize;
        this.job = job;
        this.mostAtOnce = job.freeBytes() / BYTES_EACH;
    }

    void create(long start, long end, double score) {
        add(new Create(start, end, score));
    }

    void update(long relationship, double score) {
        add(new Update(relationship, score));
    }

    void remove(long relationship) {
        add(new Remove(relationship));
    }

    private void add(Edit edit) {
        waiting.add(edit);
        if (waiting.size() > mostAtOnce && (batchSize == null || batchSize > mostAtOnce)) {
            throw new BadInput(
                    "This write changes more than " + mostAtOnce + " relationships, which is all that one transaction "
                            + "has memory for. Nothing was written. Commit in batches, such as with `batchSize: "
                            + Math.max(1, Math.min(10_000, mostAtOnce / 2)) + "`.");
        }
    }

    /** Commits the batches that are full. */
    void applyIfFull() {
        if (batchSize != null && waiting.size() >= batchSize) {
            applyFirst(waiting.size() - waiting.size() % batchSize);
        }
    }

    void apply() {
        applyFirst(waiting.size());
    }

    private void applyFirst(int count) {

        if (batchSize == null) {
            try (Job writing = job.step("Writing")) {
                tally(write(waiting, store.transaction, done -> writing.progress(done, count)));
            }
        } else {
            for (long from = 0; from < count; from += batchSize) {
                tally(commit(waiting.subList((int) from, (int) Math.min(count, from + batchSize))));
            }
        }
        waiting.subList(0, count).clear();
    }

    private void tally(List<Edit> written) {
        for (Edit edit : written) {
            created += edit instanceof Create ? 1 : 0;
            updated += edit instanceof Update ? 1 : 0;
            removed += edit instanceof Remove ? 1 : 0;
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
        try (Transaction transaction = store.database.beginTx(BATCH_TIMEOUT_MINUTES, TimeUnit.MINUTES)) {
            KernelTransaction inner = ((InternalTransaction) transaction).kernelTransaction();
            long number = inner.getTransactionSequenceNumber();
            Versions.registerInner(store.kernel, inner);
            try {
                List<Edit> written = write(batch, (InternalTransaction) transaction, done -> job.check());
                transaction.commit();
                return written;
            } finally {
                store.kernel.getInnerTransactionHandler().removeInnerTransaction(number);
            }
        }
    }

    /** Returns those that were written: a node or a relationship may have been deleted meanwhile. */
    private List<Edit> write(List<Edit> edits, InternalTransaction transaction, IntConsumer progress) {
        List<Edit> written = new ArrayList<>(edits.size());
        for (Edit edit : edits) {
            progress.accept(written.size());
            if (write(edit, transaction)) {
                written.add(edit);
            }
        }
        return written;
    }

    private boolean write(Edit edit, InternalTransaction transaction) {
        try {
            if (edit instanceof Create create) {
                Relationship made = transaction
                        .newNodeEntity(create.start)
                        .createRelationshipTo(transaction.newNodeEntity(create.end), PredictionSet.TYPE);
                made.setProperty(PredictionSet.NAME.name(), name);
                made.setProperty(PredictionSet.SCORE, create.score);
            } else if (edit instanceof Update update) {
                transaction.getRelationshipById(update.relationship).setProperty(PredictionSet.SCORE, update.score);
            } else if (edit instanceof Remove remove) {
                transaction.getRelationshipById(remove.relationship).delete();
            }
            return true;
        } catch (NotFoundException deleted) {
            return false;
        }
    }
}
