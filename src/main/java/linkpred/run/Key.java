package linkpred.run;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one definition of a config key. Parsing, errors, {@code linkpred.help} and the reference all come from it.
 *
 * @param expects the values that it takes, to follow "must be"
 * @param fallback its value when a call leaves it out, if that is a constant
 * @param fallbackText its default, as the help says it
 * @param reader turns a Cypher value into the key's value, or into null if it is not as expected
 */
public record Key<T>(
        String name,
        String expects,
        @Nullable T fallback,
        String fallbackText,
        String description,
        Function<Object, @Nullable T> reader) {

    /** The value of a {@link #limit} that was given as Infinity. */
    public static final int UNLIMITED = Integer.MAX_VALUE;

    public static <T> Key<T> of(String name, String expects, String description, Function<Object, @Nullable T> reader) {
        return new Key<>(name, expects, null, "none", description, reader);
    }

    public static Key<Double> number(String name, String expects, DoublePredicate valid, String description) {
        return of(name, expects, description, value -> {
            double number = Spelling.number(value);
            return !Double.isNaN(number) && valid.test(number) ? number : null;
        });
    }

    /** A number above 0 and below 1. */
    public static Key<Double> fraction(String name, String description) {
        return number(name, "a number above 0 and below 1", number -> number > 0 && number < 1, description);
    }

    /** A whole number. One beyond the range of an int is more than any graph holds, and reads as {@link #UNLIMITED}. */
    public static Key<Integer> count(String name, int least, String description) {
        return whole(name, "a whole number from " + least, least, Double.MAX_VALUE, description);
    }

    /** A whole number from 1, or Infinity, which reads as {@link #UNLIMITED}. */
    public static Key<Integer> limit(String name, String description) {
        return whole(name, "a whole number from 1, or Infinity", 1, Double.POSITIVE_INFINITY, description);
    }

    private static Key<Integer> whole(String name, String expects, int least, double most, String description) {
        return of(name, expects, description, value -> {
            double number = Spelling.number(value);
            return number >= least && number <= most && number == Math.rint(number) ? (Integer) (int) number : null;
        });
    }

    public static Key<Long> seed(String name, String description) {
        return of(name, "a whole number", description, value -> {
            if (value instanceof Long exact) {
                return exact;
            }
            double number = Spelling.number(value);
            return Math.abs(number) < 0x1p63 && number == Math.rint(number) ? (Long) (long) number : null;
        });
    }

    public static Key<Boolean> flag(String name, String description) {
        Key<Boolean> key = of(name, "true or false", description, value -> {
            String text = value.toString().strip().toLowerCase(Locale.ROOT);
            return (text.equals("true") || text.equals("false")) ? Boolean.valueOf(text) : null;
        });
        return key.orElse(false);
    }

    public static Key<String> text(String name, String description) {
        return of(name, "a string that is not blank", description, Key::toName);
    }

    /** A name or a list of names, which reads as a sorted list without repeats. */
    public static Key<List<String>> names(String name, String description) {
        return of(name, "a string or a list of strings", description, value -> {
            Collection<?> items = value instanceof Collection<?> list ? list : List.of(value);
            return items.stream().allMatch(item -> toName(item) != null)
                    ? items.stream().map(String::valueOf).distinct().sorted().toList()
                    : null;
        });
    }

    /** This key with a constant default. */
    public Key<T> orElse(T value) {
        String text = value instanceof Double number
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : String.valueOf(value);
        return new Key<>(name, expects, value, text, description, reader);
    }

    /** This key with a default that depends on the call or the graph. */
    public Key<T> byDefault(String text) {
        return new Key<>(name, expects, null, text, description, reader);
    }

    T read(Object value) {
        T result = reader.apply(value);
        if (result == null) {
            throw new BadInput("`" + name + "` must be " + expects + ", but is " + Spelling.show(value) + ".");
        }
        return result;
    }

    private static @Nullable String toName(@Nullable Object value) {
        return value instanceof String text && !text.isBlank() ? text : null;
    }
}
