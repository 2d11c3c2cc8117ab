package linkpred.server;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

    /** The jars of some profiles of src/test/server/pom.xml. Maven is asked only when that file has changed. */
    static List<Path> classPath(String neo4jVersion, String profiles) {
        try {
            String name = profiles + "-" + neo4jVersion + "-"
                    + Integer.toHexString(Files.readString(POM).hashCode());
            Path list = Path.of("target", "class-paths", name).toAbsolutePath();
            if (Files.notExists(list)) {
                Command.maven(
                        POM.getParent(),
                        "dependency:build-classpath",
                        "-P" + profiles,
                        "-Dneo4j.version=" + neo4jVersion,
                        "-Dmdep.outputFile=" + list);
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
