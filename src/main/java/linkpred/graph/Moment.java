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
import java.util.List;
import java.util.Locale;
import linkpred.run.BadInput;
import linkpred.run.Key;
import linkpred.run.Spelling;
import org.jspecify.annotations.Nullable;

/**
 * A time as users store or type it: a plain number, or a date as seconds since 1970. A date without a zone is in UTC, and
 * one without a time of day is at its start, unless it is a {@link #key limit}.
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
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private static final int SECONDS_PER_DAY = 86_400;

    /** What a time counts, going by its size. Each epoch unit covers the years 1979 to 2128. */
    public enum Unit {
        DATE("dates"),
        /** A year, a counter or any other number. */
        NUMBER("numbers"),
        /** A number in the middle between two epoch units. */
        BETWEEN("numbers"),
        SECONDS("epoch seconds"),
        MILLISECONDS("epoch milliseconds"),
        MICROSECONDS("epoch microseconds"),
        NANOSECONDS("epoch nanoseconds");

        private static final List<Unit> EPOCH = List.of(SECONDS, MILLISECONDS, MICROSECONDS, NANOSECONDS);

        private final String plural;

        Unit(String plural) {
            this.plural = plural;
        }

        private static Unit of(double number) {
            for (Unit unit : EPOCH) {
                if (number < 3e8) {
                    return NUMBER;
                } else if (number < 5e9) {
                    return unit;
                } else if (number >= 1e10 && number < 1e11) {
                    return BETWEEN;
                }
                number /= 1000;
            }
            return NUMBER;
        }

        public boolean isEpoch() {
            return EPOCH.contains(this);
        }

        @Override
        public String toString() {
            return plural;
        }
    }

    /** A key for an inclusive upper limit. A date without a time of day takes in all of that day. */
    public static Key<Moment> key(String name, String description) {
        return Key.of(name, EXPECTED, description, Moment::ofLimit);
    }

    private static @Nullable Moment ofLimit(Object value) {
        Object time = value instanceof String text ? parse(text) : value;
        return switch (time) {
            case null -> null;
            case LocalDate day -> new Moment(Math.nextDown((day.toEpochDay() + 1.0) * SECONDS_PER_DAY), true);
            default -> of(time);
        };
    }

    /** Null if the value is no time, or an ambiguous one. */
    public static @Nullable Moment of(Object value) {
        return switch (value) {
            case Number number ->
                Double.isFinite(number.doubleValue()) ? new Moment(number.doubleValue(), false) : null;
            case String text -> {
                Object time = parse(text);
                yield time == null ? null : of(time);
            }
            case LocalDate day -> of(day.atStartOfDay());
            case LocalDateTime local -> at(local.toInstant(ZoneOffset.UTC));
            case ZonedDateTime zoned -> at(zoned.toInstant());
            case OffsetDateTime offset -> at(offset.toInstant());
            default -> null;
        };
    }

    /** The number, date or datetime that some text spells, or null. */
    private static @Nullable Object parse(String text) {
        double number = Spelling.number(text);
        try {
            return Double.isNaN(number)
                    ? YEAR_FIRST.parseBest(text.strip(), ZonedDateTime::from, LocalDateTime::from, LocalDate::from)
                    : (Object) number;
        } catch (DateTimeException _) {
            return null;
        }
    }

    private static Moment at(Instant instant) {
        return new Moment(instant.getEpochSecond() + instant.getNano() / 1e9, true);
    }

    public Unit unit() {
        return date ? Unit.DATE : Unit.of(value);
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

    /** A number, date or datetime that reads back as this moment when it is given as a limit. */
    public Object toCypher() {
        if (date) {
            long seconds = (long) Math.floor(value);
            if (Math.nextUp(value) % SECONDS_PER_DAY == 0) {
                return LocalDate.ofEpochDay(Math.floorDiv(seconds, SECONDS_PER_DAY));
            }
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
