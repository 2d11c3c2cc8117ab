package linkpred.bench;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Another tool at one job.
 *
 * @param settings the ways to run it, quickest first. The first that gives our answer is timed.
 */
record Peer(String name, Check check, List<Supplier<Task>> settings) {
    static Peer of(String name, Check check, Supplier<Task> task) {
        return new Peer(name, check, List.of(task));
    }

    /** A solver at the loosest tolerance that will do, in powers of ten from this one on. */
    static Peer iterative(String name, Check check, double loosest, DoubleFunction<Task> task) {
        return new Peer(
                name,
                check,
                IntStream.range(0, 8)
                        .<Supplier<Task>>mapToObj(step -> () -> task.apply(loosest / Math.pow(10, step)))
                        .toList());
    }
}
