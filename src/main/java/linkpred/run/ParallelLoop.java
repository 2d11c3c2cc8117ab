package linkpred.run;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * One loop on the pool that all calls share. The calling thread works too and waits only for helpers that have started,
 * so a busy pool slows a call but never blocks it, and no helper outlives its loop.
 */
final class ParallelLoop {
    private static final int IDLE_SECONDS = 5;
    private static final ThreadPoolExecutor POOL = new ThreadPoolExecutor(
            Settings.THREADS,
            Settings.THREADS,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().name("linkpred-", 1).daemon().factory());

    static {
        POOL.allowCoreThreadTimeOut(true);
    }

    private final Job job;
    private final int count;
    private final int grain;
    private final Supplier<? extends Job.Worker> workers;
    private final AtomicLong next = new AtomicLong();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    ParallelLoop(Job job, int count, int grain, Supplier<? extends Job.Worker> workers) {
        this.job = job;
        this.count = count;
        this.grain = grain;
        this.workers = workers;
    }

    void run(AtomicInteger spareThreads) {
        int wanted = Math.max(0, count - 1) / grain;
        int helpers = Math.min(wanted, spareThreads.getAndUpdate(spare -> Math.max(0, spare - wanted)));
        if (helpers == 0) {
            work();
        } else {
            try {
                workWith(helpers);
            } finally {
                spareThreads.addAndGet(helpers);
            }
        }
        Throwable failed = failure.get();
        if (failed != null) {
            throw ExceptionUtils.<RuntimeException>asRuntimeException(failed);
        }
    }

    private void workWith(int helpers) {
        // The phaser ends when its last party leaves, and then turns away helpers that start too late.
        Phaser working = new Phaser(1);
        Runnable help = () -> {
            if (working.register() >= 0) {
                work();
                working.arriveAndDeregister();
            }
        };
        for (int i = 0; i < helpers; i++) {
            POOL.execute(help);
        }
        work();
        POOL.getQueue().removeIf(help::equals);
        working.awaitAdvance(working.arriveAndDeregister());
    }

    private void work() {
        try {
            Job.Worker worker = null;
            for (long from; failure.get() == null && (from = next.getAndAdd(grain)) < count; ) {
                job.check();
                if (worker == null) {
                    worker = workers.get();
                }
                worker.run((int) from, (int) Math.min(count, from + grain));
            }
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        }
    }
}
