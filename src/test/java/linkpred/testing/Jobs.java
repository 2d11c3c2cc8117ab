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
        return new Job(
                new Job.Host() {
                    @Override
                    public void checkAlive() {}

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
