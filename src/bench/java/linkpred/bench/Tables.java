package linkpred.bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import linkpred.bench.Report.Cell;

/** The results as Markdown: first where we lose, then a table for each suite, then the matrix. */
final class Tables {
    static final String CHART = "performance.svg";

    /** A suite with more rows than this gets a column for each graph. */
    private static final int LONG = 60;

    private Tables() {}

    static String markdown(Map<Suite, List<Row>> suites, List<Cell> cells, boolean charted) {
        List<Row> all = suites.values().stream().flatMap(List::stream).toList();
        List<Row> lost = all.stream().filter(Row::lost).toList();
        long targets = all.stream()
                .filter(row -> row.compared() && row.target() != Row.NO_TARGET)
                .count();
        long met = all.stream().filter(row -> row.verdict().equals("met")).count();

        List<String> parts = new ArrayList<>(List.of("## Results\n", met + " of " + targets + " targets are met.\n"));
        if (charted) {
            parts.add("![How many times faster we are than each peer, by job and graph](" + CHART + ")\n");
        }
        if (!lost.isEmpty()) {
            parts.add("### Where we lose or miss a target\n\n" + rowByRow(lost));
        }
        suites.forEach((suite, rows) -> {
            if (!rows.isEmpty()) {
                parts.add("### " + suite.title() + "\n\n" + (rows.size() > LONG ? graphByGraph(rows) : rowByRow(rows)));
            }
        });
        groups(cells, Cell::table).forEach((title, ofTable) -> parts.add(matrix(title, ofTable)));
        return String.join("\n", parts);
    }

    private static String rowByRow(List<Row> rows) {
        return table(
                List.of("Job", "Graph", "Ours", "Against", "Theirs", "Ratio", "Target", "Result"),
                groups(rows, Row::label).values().stream()
                        .flatMap(List::stream)
                        .map(row -> List.of(
                                row.job(),
                                row.graph(),
                                Objects.toString(row.ours(), ""),
                                row.peer(),
                                Objects.toString(row.theirs(), ""),
                                row.ratioText(),
                                row.targetText(),
                                row.verdict())));
    }

    private static String graphByGraph(List<Row> rows) {
        Collection<String> graphs = groups(rows, Row::graph).keySet();
        return "A cell has the ratio and the result, then our time and the peer's.\n\n"
                + table(
                        concat(List.of("Job", "Against", "Target"), graphs.stream()),
                        groups(rows, Row::label).values().stream()
                                .map(line -> concat(
                                        List.of(line.get(0).job(), line.get(0).peer(), targets(line)),
                                        graphs.stream()
                                                .map(graph -> line.stream()
                                                        .filter(row ->
                                                                row.graph().equals(graph))
                                                        .map(Tables::cell)
                                                        .collect(joining())))));
    }

    /** The first row's target, then each one that differs. */
    private static String targets(List<Row> line) {
        Stream<String> others = line.stream()
                .filter(row -> row.target() != line.get(0).target())
                .map(row -> row.graph() + ": " + (row.target() == Row.NO_TARGET ? "none" : row.targetText()));
        return String.join("; ", concat(List.of(line.get(0).targetText()), others));
    }

    private static String cell(Row row) {
        return row.compared()
                ? row.ratioText() + " " + row.verdict() + "<br>" + row.ours() + ", " + row.theirs()
                : (Objects.toString(row.ours(), "") + " " + row.verdict()).strip();
    }

    private static String matrix(String title, List<Cell> cells) {
        Collection<String> shapes = groups(cells, Cell::shape).keySet();
        String variants = String.join(" / ", groups(cells, Cell::variant).keySet());
        return "### " + title + "\n\nMilliseconds: " + variants + ".\n\n"
                + table(
                        concat(List.of(""), shapes.stream()),
                        groups(cells, Cell::measure).entrySet().stream()
                                .map(line -> concat(
                                        List.of(line.getKey()),
                                        shapes.stream()
                                                .map(shape -> line.getValue().stream()
                                                        .filter(cell ->
                                                                cell.shape().equals(shape))
                                                        .map(Cell::text)
                                                        .collect(joining(" / "))))));
    }

    private static String table(List<String> header, Stream<List<String>> lines) {
        List<String> rule = header.stream().map(column -> "---").toList();
        return Stream.concat(Stream.of(header, rule), lines)
                .map(line -> line.stream().map(cell -> cell.replace("|", "\\|")).collect(joining(" | ", "| ", " |\n")))
                .collect(joining());
    }

    private static List<String> concat(List<String> first, Stream<String> rest) {
        return Stream.concat(first.stream(), rest).toList();
    }

    private static <T> Map<String, List<T>> groups(List<T> items, Function<T, String> key) {
        return items.stream().collect(groupingBy(key, LinkedHashMap::new, toList()));
    }
}
