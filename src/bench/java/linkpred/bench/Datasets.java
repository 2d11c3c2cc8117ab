package linkpred.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;

/** The graphs by name: a folder's edge lists, and the generated ones. */
final class Datasets {
    static final String TINY = "ten-nodes";
    static final String GRID = "grid";
    static final String SMALL = "skewed-small";
    static final String SKEWED = "skewed";
    static final String HUGE = "skewed-huge";

    static final Map<String, Supplier<Dataset>> GENERATED = Map.of(
            TINY, () -> skewed(TINY, 10, 20),
            GRID, () -> grid(300),
            SMALL, () -> skewed(SMALL, 3_000, 15_000),
            SKEWED, () -> skewed(SKEWED, 100_000, 1_000_000),
            HUGE, () -> skewed(HUGE, 1_000_000, 10_000_000));

    private final Map<String, Path> files = new TreeMap<>();

    Datasets(Path folder) throws IOException {
        try (var found = Files.newDirectoryStream(folder, "*.{csv,csv.gz}")) {
            found.forEach(file -> files.put(file.getFileName().toString().replaceFirst("\\.csv(\\.gz)?$", ""), file));
        }
    }

    Set<String> inFolder() {
        return files.keySet();
    }

    boolean has(String name) {
        return GENERATED.containsKey(name) || files.containsKey(name);
    }

    Dataset get(String name) {
        return GENERATED.containsKey(name) ? GENERATED.get(name).get() : read(name, files.get(name));
    }

    private static Dataset read(String name, Path file) {
        Map<String, Integer> ids = new HashMap<>();
        ToIntFunction<String> id = node -> ids.computeIfAbsent(node, unused -> ids.size());
        var sources = new IntArrayList();
        var targets = new IntArrayList();
        var times = new LongArrayList();
        forEachLine(file, line -> {
            sources.add(id.applyAsInt(line.apply("source")));
            targets.add(id.applyAsInt(line.apply("target")));
            if (line.apply("time") != null) {
                times.add(Math.round(Double.parseDouble(line.apply("time"))));
            }
        });
        List<int[]> splits = new ArrayList<>();
        Path splitFile = file.resolveSibling("splits").resolve(file.getFileName());
        if (Files.exists(splitFile)) {
            forEachLine(
                    splitFile,
                    line -> splits.add(new int[] {
                        Integer.parseInt(line.apply("split")),
                        id.applyAsInt(line.apply("source")),
                        id.applyAsInt(line.apply("target")),
                        Integer.parseInt(line.apply("label"))
                    }));
        }
        long[] dates = times.isEmpty() ? null : times.toLongArray();
        return new Dataset(name, ids.size(), sources.toIntArray(), targets.toIntArray(), dates, splits);
    }

    /** A line is a function from a column's name to its cell, or to null if there is no such column. */
    private static void forEachLine(Path file, Consumer<UnaryOperator<String>> action) {
        try (InputStream bytes = Files.newInputStream(file);
                var reader = new BufferedReader(new InputStreamReader(
                        file.toString().endsWith(".gz") ? new GZIPInputStream(bytes) : bytes, UTF_8))) {
            List<String> header =
                    List.of(reader.readLine().toLowerCase(Locale.ROOT).split(",", -1));
            if (!header.containsAll(List.of("source", "target"))) {
                throw new IllegalArgumentException(file + " needs a header with source and target, not " + header);
            }
            reader.lines()
                    .filter(line -> !line.isBlank())
                    .map(line -> line.split(",", -1))
                    .forEach(cells ->
                            action.accept(column -> header.contains(column) ? cells[header.indexOf(column)] : null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Dataset grid(int side) {
        var random = new Random(1);
        var sources = new IntArrayList();
        var targets = new IntArrayList();
        for (int node = 0; node < side * side; node++) {
            for (int next : new int[] {(node + 1) % side == 0 ? side * side : node + 1, node + side}) {
                if (next < side * side) {
                    boolean forward = random.nextBoolean();
                    sources.add(forward ? node : next);
                    targets.add(forward ? next : node);
                }
            }
        }
        return new Dataset(GRID, side * side, sources.toIntArray(), targets.toIntArray(), null, List.of());
    }

    /** Chung and Lu's random graph, in which the i-th largest expected degree falls as 1 / √i. Ids tell nothing. */
    private static Dataset skewed(String name, int nodes, int draws) {
        var random = new Random(1);
        int[] ids = IntArrays.shuffle(IntStream.range(0, nodes).toArray(), random);
        Supplier<int[]> ends = () -> random.doubles(draws)
                .mapToInt(uniform -> ids[(int) (nodes * uniform * uniform)])
                .toArray();
        return new Dataset(name, nodes, ends.get(), ends.get(), null, List.of()).simple();
    }
}
