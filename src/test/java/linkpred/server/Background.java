package linkpred.server;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Statements that run while a test does something else. */
final class Background {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Duration PAUSE = Duration.ofMillis(20);

    private Background() {}

    /** Starts a statement. The future holds what it failed with, or null. */
    static CompletableFuture<Throwable> failureOf(Server server, String cypher) {
        return CompletableFuture.runAsync(() -> server.run(cypher), task -> new Thread(task).start())
                .handle((_, failure) -> failure == null ? null : failure.getCause());
    }

    static void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError("Waited in vain for " + what);
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }
}
