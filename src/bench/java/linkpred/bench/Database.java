package linkpred.bench;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A Neo4j on a copy of one graph's store, which jobs are free to write to. */
interface Database extends AutoCloseable {
    Duration TIMEOUT = Duration.ofSeconds(90);

    /** An argument error, which is how the plugin declines a job that is out of reach. */
    final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refused(Throwable error) {
            super(error.getMessage(), error);
        }
    }

    /** Runs Cypher that returns numbers or nothing, in a transaction of its own. A null becomes NaN. */
    Answer run(String cypher, Map<String, Object> parameters);

    @Override
    void close();

    default Answer answer(Statement statement) {
        return run(statement.answering(), statement.parameters());
    }

    default double seconds(Statement statement) {
        return Stopwatch.seconds(() -> run(statement.timed(), statement.parameters()));
    }

    default Task task(Statement statement) {
        return new Task(() -> answer(statement), () -> seconds(statement));
    }

    /** A statement for each item, with the mean of their times. */
    default <T> Task task(List<T> items, Function<T, Statement> statement) {
        return Task.mean(items.stream().map(statement).map(this::task).toList());
    }
}
