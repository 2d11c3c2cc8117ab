package linkpred.bench;

import java.nio.file.Path;
import java.util.List;
import linkpred.server.Command;
import linkpred.server.Installation;
import linkpred.server.Server;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;

/** A server process with a 2 GB heap and the packaged jar, on a copy of one graph's store, and a session with it. */
final class Remote implements AutoCloseable {
    private static boolean packaged;

    private final Server server;
    private final Session session;

    Remote(Trial on, Dataset data, Installation installation) {
        packageOnce();
        Path folder = Stores.copy(data, on.folder.resolve("server-" + System.nanoTime()));
        server = installation
                .heap("2g")
                // As a stock neo4j.conf has it. Untouched pages would charge each new array for their faults.
                .jvmOption("-Xms2g")
                .jvmOption("-XX:+AlwaysPreTouch")
                .jvmOption("-XX:ActiveProcessorCount=2")
                .setting("server.memory.pagecache.size", "2g")
                .setting("server.directories.data", folder.toString())
                .setting("db.transaction.timeout", Math.round(2 * on.effort.hardCap()) + "s")
                .start();
        session = server.driver().session();
    }

    private static void packageOnce() {
        if (!packaged) {
            Command.maven(Path.of("."), "package", "-Dmaven.test.skip");
            packaged = true;
        }
    }

    /** The time until the client has every row. */
    Outcome once(Statement statement) {
        double start = Stopwatch.now();
        List<Record> records =
                session.run(statement.answering(), statement.parameters()).list();
        double seconds = Stopwatch.now() - start;
        double[] cells = records.stream()
                .flatMap(record -> record.values().stream())
                .mapToDouble(value -> value.asNumber().doubleValue())
                .toArray();
        return Outcome.of(
                seconds,
                records.isEmpty() ? Answer.NONE : new Answer(records.get(0).size(), cells));
    }

    @Override
    public void close() {
        session.close();
        server.close();
    }
}
