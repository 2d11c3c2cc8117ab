package linkpred.bench;

import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/**
 * One contender's way to do a job.
 *
 * @param answer does the job, for the check
 * @param seconds does the job, and returns the time that counts
 * @param warmUp the seconds to run it first, if it runs on a JVM whose compiler we cannot watch
 */
record Task(Supplier<Answer> answer, DoubleSupplier seconds, double warmUp) {
    Task(Supplier<Answer> answer, DoubleSupplier seconds) {
        this(answer, seconds, 0);
    }

    /** Each task in turn, with the mean of their times. */
    static Task mean(List<Task> tasks) {
        return new Task(
                () -> Answer.join(tasks.stream().map(task -> task.answer.get()).toList()),
                () -> tasks.stream()
                        .mapToDouble(task -> task.seconds.getAsDouble())
                        .average()
                        .orElseThrow());
    }

    /** With something done off the clock before and after each run. */
    Task between(Runnable before, Runnable after) {
        return new Task(
                () -> between(before, answer, after), () -> between(before, seconds::getAsDouble, after), warmUp);
    }

    private static <T> T between(Runnable before, Supplier<T> work, Runnable after) {
        before.run();
        try {
            return work.get();
        } finally {
            after.run();
        }
    }

    Task followedBy(Runnable after) {
        return between(() -> {}, after);
    }

    /** The time for one of this many items. */
    Task per(int items) {
        return new Task(answer, () -> seconds.getAsDouble() / items, warmUp);
    }
}
