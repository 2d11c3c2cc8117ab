package linkpred.server;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Logging;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.TransactionConfig;

/**
 * A real Neo4j Community server in a process of its own, on loopback, with the jar that {@code mvn package} built:
 * {@code try (Server server = Server.install().heap("2g").start()) { server.run("CALL linkpred.katz()"); }}
 */
public final class Server implements AutoCloseable {
    static final String HOST = "127.0.0.1";
    static final String USER = "neo4j";

    private final Path home;
    private final List<String> command;
    private final int boltPort;
    private final int httpPort;
    private final String password;
    private Process process;
    private Driver driver;

    Server(Path home, List<String> command, int boltPort, int httpPort, String password) {
        this.home = home;
        this.command = command;
        this.boltPort = boltPort;
        this.httpPort = httpPort;
        this.password = password;
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        restart();
        if (password != null) {
            try (Driver first = connect("neo4j");
                    Session session = first.session(SessionConfig.forDatabase("system"))) {
                session.run("ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $password", Map.of("password", password))
                        .consume();
            }
        }
    }

    public static Installation install() {
        return new Installation();
    }

    public Path home() {
        return home;
    }

    public long pid() {
        return process.pid();
    }

    public String boltUrl() {
        return "bolt://" + HOST + ":" + boltPort;
    }

    public String browserUrl() {
        return "http://" + HOST + ":" + httpPort + "/browser/";
    }

    public Driver driver() {
        return driver;
    }

    public List<Record> run(String cypher) {
        return run(cypher, Map.of());
    }

    /** Runs a statement over Bolt in a transaction of its own, and never retries it. */
    public List<Record> run(String cypher, Map<String, Object> parameters) {
        try (Session session = driver.session()) {
            return session.run(cypher, parameters).list();
        }
    }

    /** Runs a statement that the server gives up on after a time, and drops its rows. */
    public void run(String cypher, Duration timeout) {
        try (Session session = driver.session()) {
            session.run(cypher, TransactionConfig.builder().withTimeout(timeout).build())
                    .forEachRemaining(_ -> {});
        }
    }

    /** Runs each statement in turn, and returns the rows of the last. */
    public List<Record> run(Script script) {
        List<Record> rows = List.of();
        for (String statement : script.statements()) {
            rows = run(statement);
        }
        return rows;
    }

    /** Drops every connection, as a client that dies does, and connects anew. */
    public void reconnect() {
        driver.close();
        driver = connect(password);
    }

    /** Ends the process as {@code kill -9} does. */
    public synchronized void kill() {
        process.destroyForcibly().onExit().join();
        driver.close();
    }

    /** Shuts the server down in good order. */
    public synchronized void stop() {
        driver.close();
        process.destroy();
        join();
    }

    /** Runs neo4j-admin on the files of a server that is stopped. */
    public void admin(String... arguments) {
        var tool = new ArrayList<>(command.stream()
                .takeWhile(part -> !part.startsWith("org.neo4j.server."))
                .toList());
        tool.add("org.neo4j.cli.AdminTool");
        tool.addAll(List.of(arguments));
        Command.run(
                home,
                tool,
                Map.of(
                        "NEO4J_HOME",
                        home.toString(),
                        "NEO4J_CONF",
                        home.resolve("conf").toString()));
    }

    /** Starts the process, on the files and ports that it had, and waits until it serves. */
    public void restart() {
        Path console = home.resolve("console.log");
        try {
            process = new ProcessBuilder(command)
                    .directory(home.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(console.toFile())
                    .start();
            driver = connect(password);
            while (!Files.readString(console).contains("Started.")) {
                if (process.waitFor(100, MILLISECONDS)) {
                    throw new IllegalStateException("Neo4j did not start:\n" + Files.readString(console));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Waits until something else ends the process. */
    public void join() {
        process.onExit().join();
    }

    /** Ends the process and deletes its files. */
    @Override
    public synchronized void close() {
        if (Files.exists(home)) {
            kill();
            try {
                PathUtils.deleteDirectory(home);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private Driver connect(String secret) {
        return GraphDatabase.driver(
                boltUrl(),
                secret == null ? AuthTokens.none() : AuthTokens.basic(USER, secret),
                Config.builder()
                        .withLogging(Logging.none())
                        .withTelemetryDisabled(true)
                        .build());
    }

    static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
