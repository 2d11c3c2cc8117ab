package linkpred.graph;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import linkpred.run.BadInput;
import linkpred.run.Key;
import linkpred.run.Spelling;
import org.jspecify.annotations.Nullable;

/**
 * A time as users store or type it: a plain number, or a date as seconds since 1970. A date without a zone is in UTC, and
 * one without a time of day is at its start.
 */
public record Moment(double value, boolean date) {
    public static final String EXPECTED =
            "a number, a date or a datetime, or text such as '2015' or '2015-03-01 10:00:00'";

    /** Only with the year first: in '03/01/2015' nothing tells the day from the month. */
    private static final DateTimeFormatter YEAR_FIRST = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("uuuu[-M-d][/M/d][.M.d][['T'][' ']")
            .append(ISO_LOCAL_TIME)
            .appendPattern("[' '][XXX][XX][X]['['VV']']['UTC']]")
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    public static Key<Moment> key(String name, String description) {
        return Key.of(name, EXPECTED, description, Moment::of);
    }

    /** Null if the value is no time, or an ambiguous one. */
    public static @Nullable Moment of(Object value) {
        return switch (value) {
            case Number number ->
                Double.isFinite(number.doubleValue()) ? new Moment(number.doubleValue(), false) : null;
            case String text -> parse(text);
            case LocalDate day -> of(day.atStartOfDay());
            case LocalDateTime local -> at(local.toInstant(ZoneOffset.UTC));
            case ZonedDateTime zoned -> at(zoned.toInstant());
            case OffsetDateTime offset -> at(offset.toInstant());
            default -> null;
        };
    }

    private static @Nullable Moment parse(String text) {
        double number = Spelling.number(text);
        try {
            return Double.isNaN(number)
                    ? of(YEAR_FIRST.parseBest(text.strip(), ZonedDateTime::from, LocalDateTime::from))
                    : of(number);
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static Moment at(Instant instant) {
        return new Moment(instant.getEpochSecond() + instant.getNano() / 1e9, true);
    }

    /** The value of a key, to compare with times that are or are not dates. */
    public double comparedWith(boolean dates, Key<Moment> key) {
        if (date != dates) {
            String kind = dates ? "date" : "number";
            throw new BadInput("`" + key.name() + "` is " + this + ", but the relationships' times are " + kind
                    + "s. Give it as a " + kind + ".");
        }
        return value;
    }

    /** A number or a datetime that reads back as this moment. */
    public Object toCypher() {
        if (date) {
            long seconds = (long) Math.floor(value);
            return Instant.ofEpochSecond(seconds, Math.round((value - seconds) * 1e9))
                    .atZone(ZoneOffset.UTC);
        }
        return value == Math.rint(value) && Math.abs(value) < 0x1p63 ? (Object) (long) value : (Object) value;
    }

    @Override
    public String toString() {
        return date
                ? toCypher().toString()
                : BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
