package linkpred.bench;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.lang.management.ManagementFactory;
import java.util.List;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Times the contenders at one job. Each is warmed up until the JIT compiler is idle. Then they take turns, so that all
 * meet the machine in the same state, and each one's median turn counts.
 *
 * @param turn a quick task is repeated for this many seconds in each turn
 * @param leastWarmUp in seconds
 * @param limit seconds after which warming up ends, and the turns too. A task that takes longer is timed only once.
 */
record Stopwatch(double turn, double leastWarmUp, double limit) {
    static final Stopwatch USUAL = new Stopwatch(0.05, 0.5, 3);
    static final Stopwatch QUICK = new Stopwatch(0.015, 0.05, 0.6);

    private static final int LEAST_TURNS = 3;
    private static final int MOST_TURNS = 7;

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

    /** The seconds of each task. */
    double[] time(List<Task> tasks) {
        double[] times = tasks.stream().mapToDouble(this::warmUp).toArray();
        List<DoubleArrayList> turns =
                tasks.stream().map(_ -> new DoubleArrayList()).toList();
        double end = now() + limit;
        for (int round = 0; round < LEAST_TURNS || (round < MOST_TURNS && now() < end); round++) {
            for (int task = 0; task < times.length; task++) {
                turns.get(task).add(times[task] > limit ? times[task] : oneTurn(tasks.get(task)));
            }
        }
        return turns.stream().mapToDouble(Stopwatch::median).toArray();
    }

    /** Returns the time of the last turn. */
    private double warmUp(Task task) {
        double start = now();
        while (true) {
            double compiled = compilerSeconds();
            double turnStart = now();
            double seconds = oneTurn(task);
            boolean idle = compilerSeconds() - compiled < 0.1 * (now() - turnStart) && !isCompiling();
            double elapsed = now() - start;
            if (elapsed > Math.max(task.warmUp(), idle ? leastWarmUp : limit)) {
                return seconds;
            }
        }
    }

    private double oneTurn(Task task) {
        var times = new DoubleArrayList();
        double end = now() + turn;
        do {
            times.add(task.seconds().getAsDouble());
        } while (now() < end);
        return median(times);
    }

    /** The compiler's clock moves only when a method is done, and a large one takes longer than a turn. */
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
