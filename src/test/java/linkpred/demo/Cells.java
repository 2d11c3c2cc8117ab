package linkpred.demo;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads a column as names, weights or times. The whole column decides its format: one 31/03/2015 settles what
 * 01/03/2015 means. Where nothing settles it, DuckDB's sniffer would guess, and this refuses.
 */
final class Cells {
    /** Reads a cell, or gives null if it is written another way. */
    private interface Format {
        Object read(String cell);
    }

    /** What R, pandas, NetworkX, databases and spreadsheets write for no value. */
    private static final Predicate<String> MISSING = Pattern.compile(
                    "|NA|N/A|n/a|<NA>|NaN|nan|NaT|NULL|null|None|\\\\N|\\{}|#N/A")
            .asMatchPredicate();

    private static final Predicate<String> SPREADSHEET_ERROR =
            Pattern.compile("#[A-Z/0]+[!?]").asMatchPredicate();

    /** An id, also as 2.0 or 1e+05. With three zeros, 2.000 may be two thousand. */
    private static final Predicate<String> WHOLE =
            Pattern.compile("-?\\d+([.,](00?|0{4,})|(\\.\\d+)?[eE]\\+\\d\\d?)?").asMatchPredicate();

    /** The digits that a spreadsheet keeps of a long number. */
    private static final int ROUNDED_DIGITS = 5;

    private static final int SAMPLE = 1000;
    private static final Format DECIMAL_POINT = number('.', ',');
    private static final Format DECIMAL_COMMA = number(',', '.');
    private static final List<Format> DATES =
            List.of(date("[d/M/uuuu][d-M-uuuu][d.M.uuuu]"), date("[M/d/uuuu][M-d-uuuu]"));

    private final List<Row> rows;
    private final String separator;
    private final Faults faults;

    Cells(List<Row> rows, String separator, Faults faults) {
        this.rows = rows;
        this.separator = separator;
        this.faults = faults;
    }

    static boolean isMissing(String cell) {
        return MISSING.test(cell);
    }

    static boolean isNumber(String cell) {
        return DECIMAL_POINT.read(cell) != null || DECIMAL_COMMA.read(cell) != null;
    }

    static boolean isDate(String cell) {
        return DATES.stream().anyMatch(format -> format.read(cell) != null);
    }

    List<String> names(int column, String end) {
        boolean ids = filled(column).allMatch(WHOLE);
        List<String> names = new ArrayList<>(rows.size());
        for (Row row : rows) {
            String name = row.cell(column);
            if (name.isEmpty()) {
                faults.add(row, "the " + end + " is missing.");
            } else if (isMissing(name) || SPREADSHEET_ERROR.test(name)) {
                faults.add(
                        row,
                        "the " + end + " is " + name + ", which stands for a missing value. "
                                + "Delete the row, or rename the node if it is one.");
            } else if (name.contains("\n")) {
                faults.add(row, "a name runs over several lines. Close its quotes.");
            } else if (ids && StringUtils.containsAny(name, ".,eE")) {
                name = id(row, name);
            }
            names.add(name);
        }
        return names;
    }

    private String id(Row row, String name) {
        var number = new BigDecimal(name.replace(',', '.'));
        if (number.scale() < 0 && number.precision() >= ROUNDED_DIGITS) {
            faults.add(row, name + " is an id that was rounded. Save the column as text.");
        }
        return number.stripTrailingZeros().toPlainString();
    }

    /** Doubles, with null for a missing one. */
    List<Object> weights(int column) {
        List<Object> weights = values(column, numberFormats(column), "the weight is not a number such as 1234.5");
        weights.replaceAll(weight -> weight instanceof Long whole ? (Object) whole.doubleValue() : weight);
        return weights;
    }

    /** Numbers, or dates and instants, with null for a missing one. */
    List<Object> times(int column) {
        var formats = Stream.concat(numberFormats(column).stream(), DATES.stream());
        return values(
                column, formats.toList(), "the time is not a number, or a date such as 2015-03-31 or 2015-03-31 14:30");
    }

    private List<Format> numberFormats(int column) {
        return separator.equals(";") || filled(column).anyMatch(cell -> cell.contains(","))
                ? List.of(DECIMAL_POINT, DECIMAL_COMMA)
                : List.of(DECIMAL_POINT);
    }

    private List<Object> values(int column, List<Format> formats, String unreadable) {
        List<Format> fitting = formats.stream()
                .filter(format -> filled(column).map(format::read).allMatch(Objects::nonNull))
                .toList();
        Format format = fitting.isEmpty() ? closest(column, formats) : fitting.getFirst();
        if (fitting.size() > 1) {
            refuseAmbiguity(column, format, fitting.getLast());
        }
        List<Object> values = new ArrayList<>(rows.size());
        for (Row row : rows) {
            String cell = row.cell(column);
            Object value = isMissing(cell) ? null : format.read(cell);
            if (value == null && !isMissing(cell)) {
                boolean mixed = formats.stream().anyMatch(other -> other.read(cell) != null);
                faults.add(row, mixed ? cell + " is not written as the rest of its column is." : unreadable + ".");
            }
            values.add(value);
        }
        return values;
    }

    private Format closest(int column, List<Format> formats) {
        return formats.stream()
                .max(Comparator.comparingLong(format -> filled(column)
                        .limit(SAMPLE)
                        .filter(cell -> format.read(cell) != null)
                        .count()))
                .orElseThrow();
    }

    private void refuseAmbiguity(int column, Format one, Format other) {
        Optional<Row> first = rows.stream()
                .filter(row -> !isMissing(row.cell(column)))
                .filter(row -> !one.read(row.cell(column)).equals(other.read(row.cell(column))))
                .findFirst();
        first.ifPresent(row -> {
            String cell = row.cell(column);
            String remedy = DATES.contains(one)
                    ? "Write dates with the year first."
                    : "Write numbers without a thousands separator, or with a fourth decimal.";
            faults.add(row, cell + " may be " + one.read(cell) + " or " + other.read(cell) + ". " + remedy);
        });
    }

    private Stream<String> filled(int column) {
        return rows.stream().map(row -> row.cell(column)).filter(MISSING.negate());
    }

    private static Format number(char decimal, char thousands) {
        String grouping = thousands + " \u00A0\u202F'’";
        var shape = Pattern.compile("[-+−]?(?=[.,]?\\d)(\\d*|[1-9]\\d{0,2}([" + grouping + "]\\d{3})+)([" + decimal
                + "]\\d*)?([eE][-+]?\\d{1,2})?");
        return cell -> {
            if (!shape.matcher(cell).matches()) {
                return null;
            }
            String plain = StringUtils.replaceChars(cell, "−" + decimal + grouping, "-.");
            BigDecimal number = new BigDecimal(plain).stripTrailingZeros();
            boolean whole = number.scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE;
            return whole ? (Object) number.longValue() : (Object) number.doubleValue();
        };
    }

    /** Reads these patterns, and those in which day and month cannot be confused. A time without a zone is in UTC. */
    private static Format date(String patterns) {
        DateTimeFormatter formatter = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern("[uuuu-M-d][uuuu/M/d][uuuu.M.d]" + patterns)
                .appendPattern("[d MMM uuuu][d-MMM-uuuu][d MMMM uuuu][MMM d, uuuu][MMMM d, uuuu]")
                .appendPattern("[[,][ ]['T'][h:mm[:ss] a][H:mm[:ss")
                .appendFraction(NANO_OF_SECOND, 0, 9, true)
                .appendPattern("]][ ][XXX][XX][X][VV]]")
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
        return cell -> {
            try {
                TemporalAccessor time =
                        formatter.parseBest(cell, ZonedDateTime::from, LocalDateTime::from, LocalDate::from);
                return time instanceof LocalDateTime local ? local.atZone(ZoneOffset.UTC) : time;
            } catch (DateTimeParseException _) {
                return null;
            }
        };
    }
}
