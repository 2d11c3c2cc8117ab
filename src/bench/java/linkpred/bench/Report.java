package linkpred.bench;

import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The results. Each is printed and saved as soon as it is measured, so an interrupted run keeps what it has. */
final class Report {
    private static final Path SAVED = Path.of("target", "bench", "results.json");
    private static final Path MANUAL = Path.of("docs", "performance.md");

    private final List<Row> rows = new ArrayList<>();
    private final double start = Stopwatch.now();

    Report(boolean keepEarlier) throws IOException {
        Files.createDirectories(SAVED.getParent());
        if (keepEarlier && Files.exists(SAVED)) {
            rows.addAll(List.of(new Gson().fromJson(Files.readString(SAVED), Row[].class)));
        }
    }

    /** Drops an earlier run's rows. */
    void forget(Job job, String graph) {
        rows.removeIf(row -> row.job().equals(job.name()) && row.graph().equals(graph));
    }

    void add(Row row) {
        rows.add(row);
        System.out.printf("%4.0f s  %s%n", Stopwatch.now() - start, line(row));
        try {
            Files.writeString(SAVED, new Gson().toJson(rows));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> faults() {
        return rows.stream()
                .filter(row -> !row.fault().isEmpty())
                .map(Report::line)
                .toList();
    }

    private static String line(Row row) {
        return Stream.of(row.job(), row.graph(), row.label(), row.ours(), row.theirs(), row.ratio(), row.fault())
                .filter(part -> !part.isEmpty())
                .distinct()
                .collect(joining(" | "));
    }

    /** Replaces the suite's table in the manual, and leaves the rest of the page as it is. */
    void publish(Suite suite) throws IOException {
        List<Row> own = suite.jobs().stream()
                .flatMap(job -> job.graphs().stream()
                        .flatMap(graph -> rows.stream()
                                .filter(row -> row.job().equals(job.name())
                                        && row.graph().equals(graph))))
                .toList();
        if (!own.isEmpty()) {
            String marker = "<!-- table: " + suite.name() + " -->\n";
            Files.writeString(
                    MANUAL,
                    Files.readString(MANUAL)
                            .replaceFirst(
                                    Pattern.quote(marker) + "(\n(\\|.*\n)+)?",
                                    Matcher.quoteReplacement(marker + "\n" + suite.table(own))));
        }
    }

    /** A line for each row, without the columns that are empty in all. */
    static String table(List<Row> rows) {
        int width = rows.stream().anyMatch(row -> !row.ratio().isEmpty())
                ? 5
                : rows.stream().anyMatch(row -> !row.theirs().isEmpty()) ? 4 : 3;
        return markdown(
                List.of("Job", "Graph", "linkpred", "Peer", "Ratio").subList(0, width),
                rows.stream()
                        .map(row -> List.of(
                                        row.label(),
                                        row.graph(),
                                        ours(row),
                                        row.theirs(),
                                        row.fault().isEmpty() ? row.ratio() : "")
                                .subList(0, width)));
    }

    /** Our figure, unless it cannot be trusted. */
    static String ours(Row row) {
        return row.fault().isEmpty() ? row.ours() : "**failed**";
    }

    static String markdown(List<String> header, Stream<List<String>> lines) {
        return markdownLine(header) + "|" + "---|".repeat(header.size()) + "\n"
                + lines.map(Report::markdownLine).collect(joining());
    }

    private static String markdownLine(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
