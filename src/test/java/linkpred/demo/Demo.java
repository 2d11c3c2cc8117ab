package linkpred.demo;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import linkpred.demo.Labels.Sides;
import linkpred.server.Script;
import linkpred.server.Server;
import org.neo4j.driver.Record;
import org.neo4j.driver.exceptions.Neo4jException;

/**
 * {@code mvn -q -Pdemo}: starts a real server with the plugin, loads a graph and prints its likeliest new links.
 * Its options are the system properties {@code edges}, {@code sides}, {@code config} and {@code keep}; see
 * docs/install.md.
 */
public final class Demo {
    private static final String PREDICT = """
            CALL linkpred.predict($config) YIELD node1, node2, score
            RETURN score, [node IN [node1, node2] | CASE WHEN $labeled THEN labels(node)[0] + ' ' ELSE '' END + node.name]""";

    private Demo() {}

    public static void main(String[] args) {
        try {
            run();
        } catch (IllegalArgumentException | Neo4jException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    private static void run() {
        Optional<Map<?, ?>> config = option("config").map(Demo::config);
        Optional<EdgeList> edges = option("edges").map(Path::of).map(Demo::read);
        edges.ifPresent(file -> file.notes().forEach(System.out::println));
        Labels labels = edges.map(EdgeList::labels).orElse(Labels.ONE_KIND);
        String password = UUID.randomUUID().toString().substring(0, 8);
        System.out.println("Starting Neo4j with the plugin...");
        try (Server server = Server.install()
                .password(password)
                .jvmOption("-XX:MaxRAMPercentage=50")
                .jvmOption("-XX:+UseParallelGC")
                .start()) {
            if (edges.isPresent()) {
                Loader.load(edges.get(), server);
                System.out.printf(
                        "Loaded %d rows as (:%s)-[:LINK]->(:%s).%n",
                        edges.get().links().size(), labels.source(), labels.target());
            } else {
                server.run(Script.named("demo"));
                System.out.println("Loaded the demo graph, which is synthetic: 300 invented people.");
            }
            List<String> predictions = predictions(server, labels, config);
            System.out.println(
                    predictions.isEmpty() ? "\nNo unlinked pair has any evidence." : "\nThe likeliest new links:");
            predictions.forEach(System.out::println);
            if (Boolean.getBoolean("keep")) {
                System.out.printf(
                        "%nNeo4j Browser: %s%nBolt: %s%nUser: neo4j%nPassword: %s%n"
                                + "Try CALL linkpred.katz(). Ctrl+C stops the server and deletes its data.%n",
                        server.browserUrl(), server.boltUrl(), password);
                server.join();
            }
        }
    }

    private static Optional<String> option(String name) {
        return Optional.ofNullable(System.getProperty(name));
    }

    private static EdgeList read(Path file) {
        Sides sides = switch (option("sides").orElse("")) {
            case "" -> Sides.UNSAID;
            case "1" -> Sides.ONE;
            case "2" -> Sides.TWO;
            default -> throw new IllegalArgumentException("-Dsides takes 1 or 2: how many kinds of node the file has.");
        };
        if (!Files.isRegularFile(file)) {
            throw new IllegalArgumentException("-Dedges: there is no file " + file.toAbsolutePath());
        }
        try {
            return EdgeList.read(file, sides);
        } catch (IOException e) {
            throw new IllegalArgumentException("-Dedges: " + file + " cannot be read: " + e.getMessage(), e);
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

    /** The lines to print. On two sides they are items for users, and by default one each, or a busy user has all ten. */
    static List<String> predictions(Server server, Labels labels, Optional<Map<?, ?>> given) {
        var config = new HashMap<Object, Object>(
                given.orElse(labels.twoSided() ? Map.of("topK", 1, "topN", 10) : Map.of("topN", 10)));
        if (labels.twoSided() && config.keySet().stream().map(String::valueOf).noneMatch("sources"::equalsIgnoreCase)) {
            config.put("sources", labels.source());
        }
        return server.run(PREDICT, Map.of("config", config, "labeled", labels.twoSided())).stream()
                .map(Demo::line)
                .toList();
    }

    private static String line(Record row) {
        return "%12.6g  %s -- %s"
                .formatted(
                        row.get(0).asDouble(),
                        row.get(1).get(0).asString(),
                        row.get(1).get(1).asString());
    }
}
