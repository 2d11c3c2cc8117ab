package linkpred.server;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Lays out a Neo4j Community home as the tarball has it, with the plugin's jar in its plugins folder. */
public final class Installation {
    /** The release under test: the system property {@code server.version}, or the one that the pom compiles against. */
    public static final String VERSION = System.getProperty("server.version", "2026.08.1");

    public static final Path JDK = Path.of(System.getProperty("java.home"));

    private final Map<String, String> settings = new LinkedHashMap<>();
    private final List<String> jvmOptions = new ArrayList<>();
    private final List<Path> otherPlugins = new ArrayList<>();
    private final List<Path> libraries = new ArrayList<>();
    private Supplier<Stream<Path>> plugin = () -> Stream.of(Artifacts.plugin(Path.of(".")));
    private String release = VERSION;
    private String password;

    Installation() {
        setting("server.default_listen_address", Server.HOST);
        setting("server.default_advertised_address", Server.HOST);
        setting("server.bolt.enabled", "true");
        setting("server.http.enabled", "true");
        setting("server.directories.import", "import");
        setting("server.memory.pagecache.size", "512m");
        setting("db.tx_log.preallocate", "false");
        setting("dbms.security.auth_enabled", "false");
        setting("dbms.usage_report.enabled", "false");
        setting("client.allow_telemetry", "false");
    }

    /** Another release of Neo4j, such as the 5.26.30 that a peer in the benchmark needs. */
    public Installation release(String version) {
        release = version;
        return this;
    }

    /** A line of neo4j.conf. */
    public Installation setting(String name, String value) {
        settings.put(name, value);
        return this;
    }

    /** The largest heap, such as "256m". */
    public Installation heap(String size) {
        return jvmOption("-Xmx" + size);
    }

    public Installation jvmOption(String option) {
        jvmOptions.add(option);
        return this;
    }

    /** Turns authentication on, with this password for the user neo4j. */
    public Installation password(String password) {
        this.password = password;
        return setting("dbms.security.auth_enabled", "true");
    }

    /** Takes this jar in place of the one that {@code mvn package} left in this checkout. */
    public Installation plugin(Path jar) {
        plugin = () -> Stream.of(jar);
        return this;
    }

    public Installation withoutPlugin() {
        plugin = Stream::empty;
        return this;
    }

    /** More jars for the plugins folder, which Neo4j searches for procedures. */
    public Installation otherPlugins(List<Path> jars) {
        otherPlugins.addAll(jars);
        return this;
    }

    /** More jars for the class path, after Neo4j's own. */
    public Installation libraries(List<Path> jars) {
        libraries.addAll(jars);
        return this;
    }

    public Server start() {
        if (hasFleetManagement()) {
            setting("dbms.fleet_manager.enabled", "false");
            setting("server.fleet_discovery.enabled", "false");
        }
        try {
            Path home = Files.createTempDirectory("linkpred-neo4j");
            int boltPort = Server.freePort();
            int httpPort = Server.freePort();
            for (String kind : List.of("listen", "advertised")) {
                setting("server.bolt." + kind + "_address", ":" + boltPort);
                setting("server.http." + kind + "_address", ":" + httpPort);
            }
            Files.createDirectory(home.resolve("import"));
            Path conf = Files.createDirectory(home.resolve("conf"));
            Files.write(
                    conf.resolve("neo4j.conf"),
                    settings.entrySet().stream().map(Object::toString).toList());
            return new Server(home, command(home, installPlugins(home)), boltPort, httpPort, password);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the server's class path, which starts with the plugin as it does under bin/neo4j. */
    private List<Path> installPlugins(Path home) throws IOException {
        Path folder = Files.createDirectory(home.resolve("plugins"));
        List<Path> classPath = new ArrayList<>();
        for (Path jar : plugin.get().toList()) {
            classPath.add(Files.copy(jar, folder.resolve(jar.getFileName())));
        }
        classPath.addAll(Artifacts.server(release));
        classPath.addAll(libraries);
        for (Path jar : otherPlugins) {
            classPath.add(Files.copy(jar, folder.resolve(jar.getFileName())));
        }
        return classPath;
    }

    private List<String> command(Path home, List<Path> classPath) throws IOException {
        var command = new ArrayList<>(java(home.resolve("server.args"), classPath));
        command.addAll(jvmOptions);
        for (String internals : List.of("java.nio", "java.io", "sun.nio.ch")) {
            command.add("--add-opens=java.base/" + internals + "=ALL-UNNAMED");
        }
        command.add(
                release.startsWith("5.") ? "org.neo4j.server.CommunityEntryPoint" : "org.neo4j.server.Neo4jCommunity");
        command.addAll(List.of("--home-dir=" + home, "--config-dir=" + home.resolve("conf"), "--console-mode"));
        return command;
    }

    /** The start of a java command. Its class path goes through a file, being too long for a Windows command line. */
    public static List<String> java(Path argumentFile, List<Path> classPath) throws IOException {
        String jars = classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
        Files.writeString(argumentFile, "-cp \"" + jars.replace('\\', '/') + "\"");
        return List.of(JDK.resolve("bin").resolve("java").toString(), "@" + argumentFile);
    }

    /** A release that lacks a setting refuses to start with it. */
    private boolean hasFleetManagement() {
        return !release.startsWith("5.") && !release.startsWith("2025.10.");
    }
}
