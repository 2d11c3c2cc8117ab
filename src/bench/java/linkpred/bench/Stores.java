package linkpred.bench;

import static java.util.stream.Collectors.joining;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import linkpred.server.Artifacts;
import linkpred.server.Installation;
import org.apache.commons.io.file.PathUtils;

/**
 * Neo4j stores, made once by each release's importer and kept in the cache folder. A link is
 * {@code -[:LINK {weight, time}]->}, with a random weight from 1 to 5.
 */
final class Stores {
    private Stores() {}

    /** A new temporary folder, whose {@code data} is a copy of the store. */
    static Path home(Dataset data, String release) {
        int content = Arrays.deepHashCode(new Object[] {data.nodeCount, data.sources, data.targets, data.times});
        Path cached = Benchmark.CACHE.resolve(release).resolve(data.name + "-" + Integer.toHexString(content));
        try {
            if (Files.notExists(cached)) {
                Path work = Files.createTempDirectory(Files.createDirectories(cached.getParent()), "importing");
                importInto(work, data, release);
                Files.move(work.resolve("data"), cached);
                delete(work);
            }
            Path home = Files.createTempDirectory("linkpred-bench");
            PathUtils.copyDirectory(cached, home.resolve("data"));
            return home;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void delete(Path folder) {
        try {
            PathUtils.deleteDirectory(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void importInto(Path home, Dataset data, String release) throws IOException {
        IntFunction<String> label = data.labels();
        write(home.resolve("nodes.csv"), ":ID,:LABEL", data.nodeCount, node -> node + "," + label.apply(node));
        write(
                home.resolve("links.csv"),
                ":START_ID,:END_ID,weight:double,time:long",
                data.size(),
                link -> data.sources[link] + "," + data.targets[link] + ","
                        + (1 + Math.floorMod(HashCommon.murmurHash3(link), 5)) + "," + data.times[link]);
        Files.writeString(home.resolve("neo4j.conf"), "db.tx_log.preallocate=false");
        List<Path> jars =
                Artifacts.classPath(Path.of("src/test/server/pom.xml"), "-Pserver", "-Dneo4j.version=" + release);
        var importer = new ProcessBuilder(
                Installation.JDK.resolve("bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "org.neo4j.cli.AdminTool",
                "database",
                "import",
                "full",
                "neo4j",
                "--id-type=actual",
                "--nodes=" + home.resolve("nodes.csv"),
                "--relationships=LINK=" + home.resolve("links.csv"));
        importer.environment()
                .put("CLASSPATH", jars.stream().map(Path::toString).collect(joining(File.pathSeparator)));
        importer.environment().put("NEO4J_HOME", home.toString());
        importer.environment().put("NEO4J_CONF", home.toString());
        Path log = home.resolve("import.log");
        importer.directory(home.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
        if (importer.start().onExit().join().exitValue() != 0) {
            throw new IOException("The import of " + data.name + " failed: see " + log);
        }
    }

    private static void write(Path file, String header, int count, IntFunction<String> line) throws IOException {
        try (var out = Files.newBufferedWriter(file)) {
            out.append(header).append('\n');
            for (int i = 0; i < count; i++) {
                out.append(line.apply(i)).append('\n');
            }
        }
    }
}
