package linkpred.bench;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import javax.management.JMException;
import javax.management.ObjectName;

/** The ways to time something, the same for us and for the peers in this JVM. */
record Stopwatch(Effort effort) {
    /** Thrown by work that was stopped at its cap. */
    static final class Capped extends RuntimeException {
        private static final long serialVersionUID = 1;

        final double cap;
        final double stoppedAfter;

        Capped(double cap, double stoppedAfter) {
            super("stopped after " + Figure.seconds(stoppedAfter));
            this.cap = cap;
            this.stoppedAfter = stoppedAfter;
        }
    }

    static double now() {
        return System.nanoTime() / 1e9;
    }

    static double seconds(Runnable work) {
        double start = now();
        work.run();
        return now() - start;
    }

    static double median(DoubleArrayList times) {
        times.sort(null);
        return times.getDouble((times.size() - 1) / 2);
    }

    /** The median of the first round in which the JIT compiler is all but idle. Each run returns its own time. */
    double steady(DoubleSupplier run) {
        double start = now();
        while (true) {
            double compiledBefore = compilerSeconds();
            double roundStart = now();
            var times = new DoubleArrayList();
            do {
                times.add(run.getAsDouble());
            } while (now() - roundStart < effort.round());
            boolean idle = compilerSeconds() - compiledBefore < 0.1 * (now() - roundStart) && !isCompiling();
            if (idle || now() - start > 2 * effort.warmUp()) {
                return median(times);
            }
        }
    }

    /**
     * Works through the items, which must be in random order, in growing batches until the peers' cap. The time for
     * all is estimated from the last batch, without scaling up the fixed cost that the quickest batch shows.
     */
    <T> Outcome sampled(List<T> items, Function<List<T>, Answer> work) {
        double fixed = Double.POSITIVE_INFINITY;
        for (int size = 1; ; size *= 4) {
            List<T> batch = items.subList(0, Math.min(size, items.size()));
            double start = now();
            Answer answer = work.apply(batch);
            double seconds = now() - start;
            if (batch.size() == items.size()) {
                return Outcome.of(seconds, answer);
            }
            double variable = seconds - fixed;
            if (seconds > effort.peerCap() / 3 && variable > seconds / 2) {
                return Outcome.estimated(fixed + variable * items.size() / size, answer);
            }
            fixed = Math.min(fixed, seconds);
        }
    }

    /** The compiler's clock moves only when a method is done, and a large one takes longer than a round. */
    private static boolean isCompiling() {
        try {
            Object queue = ManagementFactory.getPlatformMBeanServer()
                    .invoke(new ObjectName("com.sun.management:type=DiagnosticCommand"), "compilerQueue", null, null);
            return queue.toString().contains("linkpred.");
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }

    private static double compilerSeconds() {
        return ManagementFactory.getCompilationMXBean().getTotalCompilationTime() / 1e3;
    }
}
