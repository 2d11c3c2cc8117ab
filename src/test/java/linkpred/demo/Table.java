package linkpred.demo;

import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.lang3.StringUtils;

/**
 * A file as rows of text. DuckDB finds the separator and splits the cells. It is given the file without its comments,
 * as it would also cut a name such as C# short, and with tabs in place of the spaces that it takes for no separator.
 *
 * @param rows those that are not empty
 * @param comments one cell each: the whole line
 */
record Table(List<Row> rows, List<Row> comments, String separator) {
    /** A spreadsheet's #N/A or #REF! is a missing name, and no comment. */
    private static final Pattern COMMENT = Pattern.compile("\\s*[#%](?!N/A|[A-Z/0]+[!?])");

    /** It has no other separator, or a space follows one of two numbers at its start. KONECT mixes tabs and spaces. */
    private static final Pattern SPACED = Pattern.compile("[^,;|\\t]*|\\s*\\d+( +\\d+(\\s.*)?|\\t\\d+ +\\S.*)");

    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*+\"|\\S)++");
    private static final String BLANKS = " \t\u00A0\u200B\uFEFF";

    /** Every cell stays text, so that the node 007 is not the node 7. */
    private static final String DIALECT = "quote = '\"', escape = '\"', comment = '', null_padding = true";

    static Table read(Path file) throws IOException {
        List<String> lines = lines(file);
        List<Row> comments = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (StringUtils.containsAny(line, '\uFFFD', '\0')) {
                throw Faults.refusal("Line " + (i + 1) + ": the text is not UTF-8. Save the file as CSV in UTF-8.");
            }
            boolean comment = COMMENT.matcher(line).lookingAt();
            if (comment) {
                comments.add(new Row(i + 1, List.of(line.strip())));
            }
            // An empty line in its place keeps the line numbers.
            if (comment || line.isBlank()) {
                lines.set(i, "");
            }
        }
        List<String> filled = lines.stream().filter(line -> !line.isEmpty()).toList();
        if (filled.isEmpty()) {
            throw Faults.refusal("The file has no rows.");
        }
        long spaced = filled.stream()
                .filter(line -> line.strip().contains(" "))
                .filter(SPACED.asMatchPredicate())
                .count();
        if (spaced > filled.size() / 2) {
            lines.replaceAll(
                    line -> WORD.matcher(line).results().map(MatchResult::group).collect(joining("\t")));
        }
        return split(lines, comments);
    }

    private static List<String> lines(Path file) throws IOException {
        try (InputStream stored = Files.newInputStream(file);
                var bytes = BOMInputStream.builder()
                        .setInputStream(file.toString().endsWith(".gz") ? new GZIPInputStream(stored) : stored)
                        .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                        .get()) {
            Charset charset = Charset.forName(Objects.requireNonNullElse(bytes.getBOMCharsetName(), "UTF-8"));
            return new ArrayList<>(new BufferedReader(new InputStreamReader(bytes, charset)).readAllLines());
        }
    }

    private static Table split(List<String> lines, List<Row> comments) throws IOException {
        Path copy = Files.createTempFile("linkpred-edges", ".csv");
        try (Connection duckDb = connect()) {
            Files.write(copy, lines);
            String separator = separator(duckDb, copy);
            return new Table(rows(duckDb, copy, separator, lines), comments, separator);
        } catch (SQLException e) {
            // The rest is advice on DuckDB's options.
            throw Faults.refusal(StringUtils.substringBefore(e.getMessage(), "Possible fixes")
                    .strip());
        } finally {
            Files.delete(copy);
        }
    }

    /** A DuckDB in memory that fetches no extension. */
    static Connection connect() throws SQLException {
        var settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        return DriverManager.getConnection("jdbc:duckdb:", settings);
    }

    private static String separator(Connection duckDb, Path file) throws SQLException {
        try (var sniff =
                duckDb.prepareStatement("SELECT Delimiter FROM sniff_csv(?, ignore_errors = true, " + DIALECT + ")")) {
            sniff.setString(1, file.toString());
            try (ResultSet found = sniff.executeQuery()) {
                found.next();
                return found.getString(1);
            }
        }
    }

    /** Reads as many columns as the widest line can have, since the sniffer would pass over rows of another width. */
    private static List<Row> rows(Connection duckDb, Path file, String separator, List<String> lines)
            throws SQLException {
        int width = 2
                + lines.stream()
                        .mapToInt(line -> StringUtils.countMatches(line, separator))
                        .max()
                        .orElseThrow();
        String columns =
                IntStream.range(0, width).mapToObj(i -> "c" + i + ": 'VARCHAR'").collect(joining(", ", "{", "}"));
        try (var read = duckDb.prepareStatement("FROM read_csv(?, delim = ?, auto_detect = false, header = false, "
                + "parallel = false, columns = " + columns + ", " + DIALECT + ")")) {
            read.setString(1, file.toString());
            read.setString(2, separator);
            List<Row> rows = new ArrayList<>();
            try (ResultSet found = read.executeQuery()) {
                int line = 0;
                while (found.next()) {
                    while (lines.get(line).isEmpty()) {
                        line++;
                    }
                    var row = new Row(line + 1, cells(found, width));
                    line += 1 + StringUtils.countMatches(String.join("", row.cells()), '\n');
                    if (!row.cells().isEmpty()) {
                        rows.add(row);
                    }
                }
            }
            return rows;
        }
    }

    private static List<String> cells(ResultSet row, int width) throws SQLException {
        List<String> cells = new ArrayList<>(width);
        for (int column = 1; column <= width; column++) {
            String cell = StringUtils.strip(Objects.requireNonNullElse(row.getString(column), ""), BLANKS);
            cells.add(Normalizer.normalize(cell, Normalizer.Form.NFC));
        }
        while (!cells.isEmpty() && cells.getLast().isEmpty()) {
            cells.removeLast();
        }
        return List.copyOf(cells);
    }
}
