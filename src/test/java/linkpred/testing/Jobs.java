package linkpred.testing;

import linkpred.run.Job;
import linkpred.run.Settings;

/** Jobs that run outside any transaction, for testing kernels without a database. */
public final class Jobs {
    private Jobs() {}

    public static Job of(int concurrency) {
        return of(concurrency, Settings.CALL_BYTES);
    }

    public static Job of(int concurrency, long memoryLimit) {
        return of(concurrency, memoryLimit, () -> {});
    }

    /** On one thread, with this as its check whether it may go on. */
    public static Job checking(Runnable check) {
        return of(1, Settings.CALL_BYTES, check);
    }

    private static Job of(int concurrency, long memoryLimit, Runnable check) {
        return new Job(
                new Job.Host() {
                    @Override
                    public void checkAlive() {
                        check.run();
                    }

                    @Override
                    public long memoryLimit() {
                        return memoryLimit;
                    }

                    @Override
                    public void account(long bytes) {}

                    @Override
                    public void showStatus(String status) {}
                },
                concurrency);
    }
}
