package linkpred.bench;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The results. Each is printed and saved as soon as it is measured, so an interrupted run keeps what it has. */
final class Report {
    /** What a measure did with one shape of question on one variant of a graph. */
    record Cell(String table, String measure, String shape, String variant, String text) {
        String key() {
            return String.join(", ", table, measure, shape, variant);
        }
    }

    private record Saved(Map<String, Row> rows, Map<String, Cell> cells) {}

    private record Point(String label, String graph, double ratio, double target) {}

    private static final Gson JSON =
            new GsonBuilder().serializeSpecialFloatingPointValues().create();
    private static final Path FOLDER = Path.of("target", "bench");
    private static final Path SAVED = FOLDER.resolve("results.json");
    private static final Path TABLES = FOLDER.resolve("results.md");
    private static final Path CHART = FOLDER.resolve(Tables.CHART);
    private static final Path MANUAL = Path.of("docs", "performance.md");
    private static final String MARKER = "<!-- src/bench/run --publish writes the rest of this page. -->\n";

    private final List<Suite> suites;
    private final Saved saved;
    private final double start = Stopwatch.now();

    Report(List<Suite> suites, boolean keepEarlier) throws IOException {
        this.suites = suites;
        Files.createDirectories(FOLDER);
        saved = keepEarlier
                ? JSON.fromJson(Files.readString(SAVED), Saved.class)
                : new Saved(new LinkedHashMap<>(), new LinkedHashMap<>());
    }

    void add(Row row) {
        saved.rows().put(row.key(), row);
        String target = row.compared() && row.target() != Row.NO_TARGET ? "target " + row.targetText() : "";
        String theirs = row.theirs() == null ? "" : row.peer() + " " + row.theirs();
        print(row.graph(), row.job(), Objects.toString(row.ours(), ""), theirs, row.ratioText(), target, row.verdict());
    }

    void add(Cell cell) {
        saved.cells().put(cell.key(), cell);
        print(cell.key(), cell.text());
    }

    /** Drops the row that says that a job failed in an earlier run. */
    void forget(String suite, String job, String graph) {
        saved.rows().remove(new Row(suite, job, graph, null, "", null, Row.NO_TARGET, null).key());
    }

    boolean hasFault() {
        return saved.rows().values().stream().anyMatch(row -> row.fault() != null);
    }

    private void print(String... parts) {
        String line = String.join(
                " | ", Stream.of(parts).filter(part -> !part.isEmpty()).toList());
        System.out.printf("%4.0f s  %s%n", Stopwatch.now() - start, line);
        try {
            Files.writeString(SAVED, JSON.toJson(saved));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes the tables and the chart, and puts them into the manual if asked. */
    void finish(boolean publish) throws IOException {
        Map<Suite, List<Row>> tables = new LinkedHashMap<>();
        for (Suite suite : suites) {
            List<Row> rows = new ArrayList<>(saved.rows().values());
            rows.removeIf(row -> !row.suite().equals(suite.name()));
            rows.addAll(suite.summaries(rows));
            tables.put(suite, rows);
        }
        List<Point> points = saved.rows().values().stream()
                .filter(row -> row.suite().equals(suites.get(0).name()) && row.compared() && row.fault() == null)
                .map(row -> new Point(row.label(), row.graph(), row.ratio(), row.target()))
                .toList();
        boolean charted = !points.isEmpty();
        if (charted) {
            Path file = Files.writeString(FOLDER.resolve("points.json"), JSON.toJson(points));
            if (Python.script("chart.py", file, CHART).start().onExit().join().exitValue() != 0) {
                throw new IOException("The chart could not be drawn");
            }
        }
        String markdown = Tables.markdown(tables, List.copyOf(saved.cells().values()), charted);
        System.out.println("The tables are in " + Files.writeString(TABLES, markdown));
        if (publish) {
            String manual = Files.readString(MANUAL);
            Files.writeString(MANUAL, manual.substring(0, manual.indexOf(MARKER)) + MARKER + "\n" + markdown);
            if (charted) {
                Files.copy(CHART, MANUAL.resolveSibling(Tables.CHART), StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }
}
