package linkpred.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;

/** The graphs by name: the generated ones, and a folder's edge lists. */
record Datasets(Path folder) {
    static final String SMALL = "arxiv";
    static final String LARGE = "loc-gowalla";
    static final String SHOP = "shops/gowalla";
    static final List<String> SMALL_AND_LARGE = List.of(SMALL, LARGE);

    private static final Map<String, Supplier<Dataset>> GENERATED = Map.of(
            "star",
            () -> tree("star", 600_001, node -> node == 1 ? 0 : 1),
            "path",
            () -> tree("path", 100_000, node -> node - 1),
            "sparse",
            Datasets::sparse);

    boolean has(String name) {
        return GENERATED.containsKey(name) || Files.exists(file(name));
    }

    Dataset get(String name) {
        return GENERATED.containsKey(name) ? GENERATED.get(name).get() : read(name);
    }

    private Path file(String name) {
        return folder.resolve(name + ".csv.gz");
    }

    /** A file with times keeps every row. Of a shop's rows, those marked for testing are left out. */
    private Dataset read(String name) {
        Map<String, Integer> ids = new HashMap<>();
        ToIntFunction<String> id = node -> ids.computeIfAbsent(node, _ -> ids.size());
        var sources = new IntArrayList();
        var targets = new IntArrayList();
        var times = new LongArrayList();
        forEachRow(file(name), row -> {
            if (row.apply("user") == null) {
                sources.add(id.applyAsInt(row.apply("source")));
                targets.add(id.applyAsInt(row.apply("target")));
            } else if (row.apply("test").equals("0")) {
                sources.add(id.applyAsInt("user " + row.apply("user")));
                targets.add(id.applyAsInt("item " + row.apply("item")));
            }
            if (row.apply("time") != null) {
                times.add(Math.round(Double.parseDouble(row.apply("time"))));
            }
        });
        List<int[]> splits = new ArrayList<>();
        if (has("splits/" + name)) {
            forEachRow(
                    file("splits/" + name),
                    row -> splits.add(new int[] {
                        Integer.parseInt(row.apply("split")),
                        id.applyAsInt(row.apply("source")),
                        id.applyAsInt(row.apply("target")),
                        Integer.parseInt(row.apply("label"))
                    }));
        }
        return times.isEmpty()
                ? Dataset.simple(name, ids.size(), sources.toIntArray(), targets.toIntArray(), splits)
                : new Dataset(
                        name, ids.size(), sources.toIntArray(), targets.toIntArray(), times.toLongArray(), splits);
    }

    /** A row is a function from a column's name to its cell, or to null if there is no such column. */
    private static void forEachRow(Path file, Consumer<UnaryOperator<String>> action) {
        try (var reader =
                new BufferedReader(new InputStreamReader(new GZIPInputStream(Files.newInputStream(file)), UTF_8))) {
            List<String> header = List.of(reader.readLine().split(",", -1));
            if (!header.containsAll(List.of("source", "target"))
                    && !header.containsAll(List.of("user", "item", "test"))) {
                throw new IllegalArgumentException(
                        file + " needs the columns source,target or user,item,test, not " + header);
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

    private static Dataset tree(String name, int nodes, IntUnaryOperator parent) {
        return Dataset.simple(
                name,
                nodes,
                IntStream.range(1, nodes).toArray(),
                IntStream.range(1, nodes).map(parent).toArray(),
                List.of());
    }

    /** 2,000 links among 400 nodes that lie scattered in a store of a million. */
    private static Dataset sparse() {
        var random = new Random(1);
        Supplier<int[]> ends =
                () -> random.ints(2_000, 0, 400).map(node -> 2_500 * node).toArray();
        return Dataset.simple("sparse", 1_000_000, ends.get(), ends.get(), List.of());
    }
}
