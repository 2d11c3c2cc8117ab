package linkpred.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.neo4j.cli.AdminTool;
import org.neo4j.cli.ExecutionContext;
import org.neo4j.io.fs.DefaultFileSystemAbstraction;

/**
 * Neo4j stores, made once by the batch importer and kept in the cache folder. A graph is
 * {@code (:Left|Right)-[:LINK {weight, time}]->(:Left|Right)}. Weights are random, from 1 to 5.
 */
final class Stores {
    private Stores() {}

    /** Copies the store to a new data folder, which a job is free to write to. */
    static Path copy(Dataset data, Path dataFolder) {
        int content = Arrays.deepHashCode(new Object[] {data.nodeCount, data.sources, data.targets, data.times});
        Path cached = Benchmark.CACHE.resolve("stores").resolve(data.name + "-" + Integer.toHexString(content));
        try {
            if (Files.notExists(cached)) {
                Path home = Files.createTempDirectory(Files.createDirectories(cached.getParent()), "importing");
                importInto(home, data);
                Files.move(home.resolve("data"), cached);
                PathUtils.deleteDirectory(home);
            }
            PathUtils.copyDirectory(cached, dataFolder);
            return dataFolder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void importInto(Path home, Dataset data) throws IOException {
        IntPredicate left = data.left();
        Path nodes = write(
                home.resolve("nodes.csv"),
                ":ID,:LABEL",
                data.nodeCount,
                node -> node + (left.test(node) ? ",Left" : ",Right"));
        Path links = write(
                home.resolve("links.csv"),
                ":START_ID,:END_ID,weight:double,time:long",
                data.size(),
                link -> data.sources[link] + "," + data.targets[link] + ","
                        + (1 + Math.floorMod(HashCommon.murmurHash3(link), 5)) + "," + data.time(link));
        Files.writeString(home.resolve("neo4j.conf"), "db.tx_log.preallocate=false");
        var output = new ByteArrayOutputStream();
        var console = new PrintStream(output, true, UTF_8);
        int status = AdminTool.execute(
                new ExecutionContext(home, home, console, console, new DefaultFileSystemAbstraction()),
                "database",
                "import",
                "full",
                "--id-type=actual",
                "--nodes=" + nodes,
                "--relationships=LINK=" + links,
                "--report-file=" + home.resolve("report"),
                "neo4j");
        if (status != 0) {
            throw new IllegalStateException("The import of " + data.name + " failed:\n" + output.toString(UTF_8));
        }
    }

    private static Path write(Path file, String header, int count, IntFunction<String> line) throws IOException {
        Iterable<String> lines = () -> IntStream.rangeClosed(0, count)
                .mapToObj(i -> i == 0 ? header : line.apply(i - 1))
                .iterator();
        return Files.write(file, lines);
    }
}
