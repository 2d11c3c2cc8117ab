package linkpred.demo;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import linkpred.demo.Header.Ends;

/**
 * Which rows of a table are links, and which columns hold what.
 *
 * @param declaresTwoSides the file's format says that its two columns number different things
 */
record Layout(
        List<Row> links,
        Optional<Header> header,
        Ends ends,
        OptionalInt weight,
        OptionalInt time,
        boolean declaresTwoSides) {
    private static final Pattern MATRIX_MARKET = Pattern.compile("(?i)%+\\s*MatrixMarket");
    private static final Pattern KONECT_BIPARTITE = Pattern.compile("%\\s*bip\\b");

    /** Seconds or milliseconds since 1970, which SNAP puts where others put a weight. */
    private static final Pattern EPOCH = Pattern.compile("\\d{9,13}(\\.\\d*)?");

    static Layout of(Table table) {
        List<Row> rows = table.rows();
        if (rows.stream().allMatch(row -> row.cells().size() < 2)) {
            throw Faults.refusal(
                    "No row has two cells, between commas, semicolons, tabs, bars or spaces. Is a quote left open?");
        }
        if (says(table, MATRIX_MARKET)) {
            Row size = rows.getFirst();
            return byPosition(rows.subList(1, rows.size()), !size.cell(0).equals(size.cell(1)));
        }
        return Header.find(rows)
                .map(header -> new Layout(
                        rows.subList(rows.indexOf(header.row()) + 1, rows.size()),
                        Optional.of(header),
                        header.ends(),
                        header.weight(),
                        header.time(),
                        false))
                .orElseGet(() -> byPosition(rows, says(table, KONECT_BIPARTITE)));
    }

    private static boolean says(Table table, Pattern banner) {
        return table.comments().stream()
                .anyMatch(line -> banner.matcher(line.cell(0)).lookingAt());
    }

    /** Source, target, weight and time, unless the third column holds times. */
    private static Layout byPosition(List<Row> rows, boolean twoSides) {
        Optional<String> third = firstValue(rows, 2);
        boolean timeFirst = third.filter(cell -> EPOCH.matcher(cell).matches() || Cells.isDate(cell))
                .isPresent();
        if (!timeFirst && third.filter(cell -> !Cells.isNumber(cell)).isPresent()) {
            throw Faults.refusal("The third column holds " + third.get() + ", which is no weight and no time. "
                    + "Add a header that names the columns source and target.");
        }
        OptionalInt early = third.isPresent() ? OptionalInt.of(2) : OptionalInt.empty();
        OptionalInt late = firstValue(rows, 3).isPresent() ? OptionalInt.of(3) : OptionalInt.empty();
        return new Layout(
                rows, Optional.empty(), new Ends(0, 1), timeFirst ? late : early, timeFirst ? early : late, twoSides);
    }

    private static Optional<String> firstValue(List<Row> rows, int column) {
        return rows.stream()
                .map(row -> row.cell(column))
                .filter(cell -> !Cells.isMissing(cell))
                .findFirst();
    }

    /** Finds what shows that the rows are not what the header says. */
    void check(Faults faults) {
        if (links.isEmpty()) {
            throw Faults.refusal("There are no rows below the header.");
        }
        header.map(Header::row).ifPresent(names -> {
            if (used().mapToObj(names::cell)
                            .anyMatch(name -> names.cells().stream()
                                            .filter(name::equalsIgnoreCase)
                                            .count()
                                    > 1)
                    && !names.cell(ends.source()).equals(names.cell(ends.target()))) {
                faults.add(names, "the header names a column twice.");
            }
            for (Row row : links) {
                if (row.cells().equals(names.cells())) {
                    faults.add(row, "the header is repeated.");
                } else if (row.cells().size() > names.cells().size()) {
                    faults.add(
                            row,
                            "there are more cells than the header has. Put quotes round a value that holds the separator.");
                }
            }
        });
    }

    /** Every choice that was made for the user, and all that was left out. */
    List<String> notes(Table table) {
        List<String> notes = new ArrayList<>();
        notes.add((header.isPresent() ? "Columns: " : "No header. Columns: ")
                + name(ends.source()) + " -> " + name(ends.target())
                + weight.stream()
                        .mapToObj(column -> ", weight from " + name(column))
                        .collect(joining())
                + time.stream()
                        .mapToObj(column -> ", time from " + name(column))
                        .collect(joining())
                + ".");
        int width = header.map(names -> names.row().cells().size())
                .orElseGet(() ->
                        links.stream().mapToInt(row -> row.cells().size()).max().orElseThrow());
        List<String> unused = IntStream.range(0, width)
                .filter(column -> used().noneMatch(other -> other == column))
                .mapToObj(this::name)
                .toList();
        if (!unused.isEmpty()) {
            notes.add("Columns not used: " + String.join(", ", unused) + ".");
        }
        header.map(names -> table.rows().indexOf(names.row()))
                .filter(above -> above > 0)
                .ifPresent(above -> notes.add("Rows skipped above the header: " + above + "."));
        int start = table.rows().getFirst().line();
        long comments = table.comments().stream()
                .filter(comment -> comment.line() > start)
                .count();
        if (comments > 0) {
            notes.add("Comments skipped among the rows: " + comments
                    + ". Put quotes round a name that starts with # or %.");
        }
        return notes;
    }

    private IntStream used() {
        return IntStream.concat(
                IntStream.of(ends.source(), ends.target()), IntStream.concat(weight.stream(), time.stream()));
    }

    private String name(int column) {
        return header.map(names -> names.row().cell(column))
                .filter(name -> !name.isEmpty())
                .orElse("column " + (column + 1));
    }
}
