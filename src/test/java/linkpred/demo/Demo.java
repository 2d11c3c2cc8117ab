package linkpred.demo;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import linkpred.server.Script;
import linkpred.server.Server;
import org.neo4j.driver.Record;
import org.neo4j.driver.exceptions.Neo4jException;

/**
 * {@code mvn -q -Pdemo}: starts a real server with the plugin, loads a graph and prints its likeliest new links.
 * Its options are the system properties {@code edges}, {@code config} and {@code keep}; see docs/install.md.
 */
public final class Demo {
    private static final String PREDICT = """
            CALL linkpred.predict($config) YIELD node1, node2, score
            RETURN node1.name AS node1, node2.name AS node2, score""";

    private Demo() {}

    public static void main(String[] args) throws IOException {
        try {
            run(System.getProperty("edges"), config(System.getProperty("config", "{topN: 10}")));
        } catch (IllegalArgumentException | Neo4jException e) {
            System.err.println(e.getMessage());
            // Thrown on, the message would drown in Maven's advice.
            System.exit(1);
        }
    }

    private static void run(String edges, Map<?, ?> config) throws IOException {
        if (edges != null && !Files.isRegularFile(Path.of(edges))) {
            throw new IllegalArgumentException(
                    "-Dedges: there is no file " + Path.of(edges).toAbsolutePath());
        }
        String password = UUID.randomUUID().toString().substring(0, 8);
        System.out.println("Starting Neo4j with the plugin...");
        try (Server server = Server.install()
                .password(password)
                .jvmOption("-XX:MaxRAMPercentage=50")
                .jvmOption("-XX:+UseParallelGC")
                .setting("dbms.import.csv.legacy_quote_escaping", "false")
                .start()) {
            if (edges == null) {
                server.run(Script.named("demo"));
                System.out.println("Loaded the demo graph, which is synthetic: 300 invented people.");
            } else {
                EdgeList.load(server, Path.of(edges)).forEach(System.out::println);
            }
            printPredictions(server, config);
            if (Boolean.getBoolean("keep")) {
                System.out.printf(
                        "%nNeo4j Browser: %s%nBolt: %s%nUser: neo4j%nPassword: %s%n"
                                + "Try CALL linkpred.katz(). Ctrl+C stops the server and deletes its data.%n",
                        server.browserUrl(), server.boltUrl(), password);
                server.join();
            }
        }
    }

    /** Lenient JSON is how Cypher spells a map, too. */
    private static Map<?, ?> config(String text) {
        try {
            return new Gson().fromJson(text, Map.class);
        } catch (JsonParseException e) {
            throw new IllegalArgumentException(
                    "-Dconfig: " + text + " is not a map such as {measure: 'katz', topN: 20}", e);
        }
    }

    private static void printPredictions(Server server, Map<?, ?> config) {
        var rows = server.run(PREDICT, Map.of("config", config));
        System.out.println(rows.isEmpty() ? "\nNo unlinked pair has any evidence." : "\nThe likeliest new links:");
        for (Record row : rows) {
            System.out.printf(
                    "%12.6g  %s -- %s%n",
                    row.get("score").asDouble(),
                    row.get("node1").asString(),
                    row.get("node2").asString());
        }
    }
}
