package linkpred.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import linkpred.server.Installation;
import linkpred.server.Server;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.exceptions.ClientException;

/** A server process, and one session with it over Bolt. */
final class Remote implements Database {
    /** Its driver opens more sessions. */
    final Server server;

    private final Path home;
    private final Session session;

    /** With the plugin, on the release that it is built for. */
    Remote(Dataset data, Path jar, String heap) {
        this(data, Installation.VERSION, Server.install().plugin(jar), heap);
    }

    Remote(Dataset data, String release, Installation installation, String heap) {
        home = Stores.home(data, release);
        server = installation
                .release(release)
                .heap(heap)
                // As a stock neo4j.conf has it. Untouched pages would charge each new array for their faults.
                .jvmOption("-Xms" + heap)
                .jvmOption("-XX:+AlwaysPreTouch")
                .jvmOption("-XX:ActiveProcessorCount=2")
                .setting("server.memory.pagecache.size", "1g")
                .setting("server.directories.data", home.resolve("data").toString())
                .setting("db.transaction.timeout", TIMEOUT.toSeconds() + "s")
                .start();
        session = server.driver().session();
    }

    @Override
    public Answer run(String cypher, Map<String, Object> parameters) {
        try {
            List<Record> records = session.run(cypher, parameters).list();
            double[] cells = records.stream()
                    .flatMap(record -> record.values().stream())
                    .mapToDouble(value ->
                            value.isNull() ? Double.NaN : value.asNumber().doubleValue())
                    .toArray();
            return records.isEmpty()
                    ? Answer.EMPTY
                    : new Answer(records.getFirst().size(), cells);
        } catch (ClientException e) {
            throw e.code().equals("Neo.ClientError.Statement.ArgumentError") ? new Refused(e) : e;
        }
    }

    @Override
    public void close() {
        session.close();
        server.close();
        Stores.delete(home);
    }
}
