package linkpred.run;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Reads what users type, and quotes it back to them in errors. */
public final class Spelling {
    private static final int LONGEST_QUOTE = 80;
    private static final int MOST_ITEMS = 5;
    private static final int LETTERS_PER_EDIT = 3;
    private static final int SHORTEST_WORD = 4;

    private static final Pattern NUMBER =
            Pattern.compile("[+-]?+(Infinity|(\\d++\\.?+\\d*+|\\.\\d++)([eE][+-]?+\\d++)?+)");

    private Spelling() {}

    /** The number that a value is or spells, or NaN. Java alone would also take '5d' and '0x1p3'. */
    public static double number(Object value) {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        String bare = value instanceof String text ? text.strip() : "";
        return NUMBER.matcher(bare).matches() ? Double.parseDouble(bare) : Double.NaN;
    }

    /** A value as Cypher would write it, cut short. */
    public static String show(@Nullable Object value) {
        return show(value, 2);
    }

    private static String show(@Nullable Object value, int depth) {
        if (value != null && value.getClass().isArray()) {
            return show(
                    IntStream.range(0, Math.min(Array.getLength(value), MOST_ITEMS + 1))
                            .mapToObj(i -> Array.get(value, i))
                            .toList(),
                    depth);
        }
        if (value instanceof Collection<?> list) {
            return depth == 0
                    ? "[...]"
                    : list.stream()
                            .limit(MOST_ITEMS)
                            .map(item -> show(item, depth - 1))
                            .collect(Collectors.joining(", ", "[", list.size() > MOST_ITEMS ? ", ...]" : "]"));
        }
        if (value instanceof Map<?, ?> map) {
            return "a map with the keys " + show(map.keySet(), 1);
        }
        String text = StringUtils.abbreviate(String.valueOf(value), LONGEST_QUOTE);
        return value instanceof String ? "'" + text + "'" : text;
    }

    /** A sentence, with a space before it, that offers the known name nearest to a wrong one. Empty if none is near. */
    public static String suggest(String wrong, Collection<String> known) {
        String typed = bare(wrong);
        return known.stream()
                .filter(name -> isNear(typed, bare(name)))
                .min(Comparator.comparingInt((String name) -> distance(typed, bare(name)))
                        .thenComparing(Comparator.naturalOrder()))
                .map(name -> " Did you mean " + show(name) + "?")
                .orElse("");
    }

    /** Without what naming styles differ in. */
    private static String bare(String name) {
        return StringUtils.replaceChars(StringUtils.left(name, LONGEST_QUOTE), "_- ", "")
                .toLowerCase(Locale.ROOT);
    }

    private static boolean isNear(String typed, String name) {
        return holds(name, typed)
                || (holds(typed, name) && typed.length() <= 2 * name.length())
                || edits(typed, name) * LETTERS_PER_EDIT <= Math.max(typed.length(), name.length());
    }

    /** A name that holds the typed word, as 'relationshipWeightProperty' holds 'weight', lies between one slip and two. */
    private static int distance(String typed, String name) {
        return Math.min(2 * edits(typed, name), holds(name, typed) ? 3 : Integer.MAX_VALUE);
    }

    private static boolean holds(String name, String word) {
        return word.length() >= SHORTEST_WORD && name.contains(word);
    }

    private static int edits(String one, String other) {
        return new DamerauLevenshteinDistance().apply(one, other);
    }
}
