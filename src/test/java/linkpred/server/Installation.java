package linkpred.server;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Lays out a Neo4j Community home as the tarball has it, with the plugin's jar in its plugins folder. The system
 * properties {@code server.version} and {@code server.jdk} choose the Neo4j release and the JDK that runs it.
 */
public final class Installation {
    /** The release that the plugin is compiled against. */
    public static final String LTS = "5.26.30";

    public static final String VERSION = System.getProperty("server.version", LTS);

    public static final Path JDK = Path.of(System.getProperty("server.jdk", System.getProperty("java.home")));

    public static final boolean IS_LTS = VERSION.equals(LTS);

    /** Other plugins, for the LTS release. Their jars that hold no procedure go on the class path only. */
    public enum Neighbour {
        APOC("apoc-.*"),
        GDS("(proc-|alpha-proc|cypher-aggregation).*");

        private final String procedureJars;

        Neighbour(String procedureJars) {
            this.procedureJars = procedureJars;
        }

        private String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Map<String, String> settings = new LinkedHashMap<>();
    private final List<String> jvmOptions = new ArrayList<>();
    private final Set<Neighbour> neighbours = EnumSet.noneOf(Neighbour.class);
    private Optional<Path> checkout = Optional.of(Path.of("."));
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
        if (!isFive()) {
            setting("dbms.fleet_manager.enabled", "false");
            setting("server.fleet_discovery.enabled", "false");
        }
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

    public Installation beside(Neighbour neighbour) {
        neighbours.add(neighbour);
        return setting(
                "dbms.security.procedures.unrestricted",
                neighbours.stream().map(other -> other.id() + ".*").collect(joining(",")));
    }

    /** Takes the jar that was built in another checkout. */
    public Installation builtIn(Path checkout) {
        this.checkout = Optional.of(checkout);
        return this;
    }

    public Installation withoutPlugin() {
        checkout = Optional.empty();
        return this;
    }

    public Server start() {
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
        Path plugins = Files.createDirectory(home.resolve("plugins"));
        List<Path> classPath = new ArrayList<>();
        if (checkout.isPresent()) {
            Path plugin = Artifacts.plugin(checkout.get());
            classPath.add(Files.copy(plugin, plugins.resolve(plugin.getFileName())));
        }
        classPath.addAll(Artifacts.classPath(VERSION, "server"));
        for (Neighbour neighbour : neighbours) {
            for (Path jar : Artifacts.classPath(VERSION, neighbour.id())) {
                classPath.add(jar);
                if (jar.getFileName().toString().matches(neighbour.procedureJars)) {
                    Files.copy(jar, plugins.resolve(jar.getFileName()));
                }
            }
        }
        return classPath;
    }

    private List<String> command(Path home, List<Path> classPath) throws IOException {
        var command = new ArrayList<>(java(home.resolve("server.args"), classPath));
        command.addAll(jvmOptions);
        for (String internals : List.of("java.nio", "java.io", "sun.nio.ch")) {
            command.add("--add-opens=java.base/" + internals + "=ALL-UNNAMED");
        }
        command.add(isFive() ? "org.neo4j.server.CommunityEntryPoint" : "org.neo4j.server.Neo4jCommunity");
        command.addAll(List.of("--home-dir=" + home, "--config-dir=" + home.resolve("conf"), "--console-mode"));
        return command;
    }

    /** The start of a java command. Its class path goes through a file, being too long for a Windows command line. */
    static List<String> java(Path argumentFile, List<Path> classPath) throws IOException {
        String jars = classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
        Files.writeString(argumentFile, "-cp \"" + jars.replace('\\', '/') + "\"");
        return List.of(JDK.resolve("bin").resolve("java").toString(), "@" + argumentFile, "-Dfile.encoding=UTF-8");
    }

    private static boolean isFive() {
        return VERSION.startsWith("5.");
    }
}
