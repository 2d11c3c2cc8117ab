package linkpred.demo;

import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import linkpred.server.Installation;

/**
 * Runs the demo from Maven in a JVM of its own, because Maven's would warn of DuckDB's native code. Maven's own way to
 * start one, exec:exec, would drown the demo's messages in a stack trace.
 */
public final class Launcher {
    private static final List<String> PROPERTIES =
            List.of("edges", "sides", "config", "keep", "server.version", "stdout.encoding", "stderr.encoding");

    private Launcher() {}

    public static void main(String[] args) throws IOException, URISyntaxException {
        List<Path> classPath = new ArrayList<>();
        for (URL entry : ((URLClassLoader) Launcher.class.getClassLoader()).getURLs()) {
            classPath.add(Path.of(entry.toURI()));
        }
        var command = new ArrayList<>(Installation.java(Path.of("target", "demo.args"), classPath));
        command.add("--enable-native-access=ALL-UNNAMED");
        PROPERTIES.stream()
                .filter(System.getProperties()::containsKey)
                .forEach(name -> command.add("-D" + name + "=" + System.getProperty(name)));
        command.add(Demo.class.getName());

        Process demo = new ProcessBuilder(command).inheritIO().start();
        Runtime.getRuntime().addShutdownHook(new Thread(demo::destroy));
        int status = demo.onExit().join().exitValue();
        if (status != 0) {
            System.exit(status);
        }
    }
}
