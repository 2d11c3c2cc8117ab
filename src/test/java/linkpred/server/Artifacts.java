package linkpred.server;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** The jars that a real server is made of. */
public final class Artifacts {
    private static final Path POM = Path.of("src", "test", "server", "pom.xml");

    private Artifacts() {}

    /** The plugin, as {@code mvn package} left it in a checkout. */
    public static Path plugin(Path checkout) {
        try (var jars = Files.newDirectoryStream(checkout.resolve("target"), "neo4j-linkpred-*.jar")) {
            return jars.iterator().next();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Path> server(String release) {
        return classPath(POM, "-Pserver", "-Dneo4j.version=" + release);
    }

    static List<Path> cypherShell() {
        return classPath(POM, "-Pshell");
    }

    /** The jars that a pom depends on. Maven is asked once for each text of the pom and each list of options. */
    public static List<Path> classPath(Path pom, String... options) {
        try {
            String name = Integer.toHexString(Objects.hash(Files.readString(pom), List.of(options)));
            Path list = Path.of("target", "class-paths", name).toAbsolutePath();
            if (Files.notExists(list)) {
                var arguments = new ArrayList<>(List.of(options));
                arguments.addAll(List.of("dependency:build-classpath", "-Dmdep.outputFile=" + list));
                Command.maven(pom.getParent(), arguments.toArray(String[]::new));
            }
            return Pattern.compile(File.pathSeparator)
                    .splitAsStream(Files.readString(list))
                    .map(Path::of)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
