package linkpred.feature;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.List;
import linkpred.graph.Moment;
import org.jspecify.annotations.Nullable;

/**
 * One node's value of a property, in each of the ways that it can be compared: as a number or date, as a set of categories,
 * and as a vector. A value is read in every way that fits it, so nobody has to say what a property means.
 *
 * @param number NaN if it is none
 * @param categories rising. Each is a hash of 52 bits, so a category is known by the same number in every call.
 * @param place for a geographic point, a longitude and a latitude in degrees, and perhaps a height in metres
 */
@SuppressWarnings("ArrayRecordComponent")
public record PropertyValue(double number, double[] categories, float @Nullable [] vector, double @Nullable [] place) {
    private static final double[] NO_CATEGORIES = {};
    private static final int BYTES_EACH = 80;
    private static final int UNUSED_BITS = 12;

    public static final PropertyValue MISSING = new PropertyValue(Double.NaN, NO_CATEGORIES, null, null);

    /** For null, a single value or a {@link List}. */
    public static PropertyValue of(@Nullable Object value) {
        return switch (value) {
            case null -> MISSING;
            case List<?> items -> new PropertyValue(Double.NaN, categories(items), vector(items), null);
            default -> new PropertyValue(number(value), categories(List.of(value)), null, null);
        };
    }

    /** The same as for a list of these numbers, which an embedding need not be turned into. */
    public static PropertyValue ofNumbers(double[] numbers) {
        float[] vector = new float[numbers.length];
        boolean whole = true;
        for (int i = 0; i < vector.length; i++) {
            vector[i] = (float) numbers[i];
            whole &= numbers[i] == Math.rint(numbers[i]);
        }
        return whole
                ? of(Arrays.stream(numbers).boxed().toList())
                : new PropertyValue(Double.NaN, NO_CATEGORIES, vector, null);
    }

    /** For a WGS-84 point. */
    public static PropertyValue ofPlace(double[] coordinates) {
        PropertyValue numbers = ofNumbers(coordinates);
        return new PropertyValue(Double.NaN, numbers.categories, numbers.vector, coordinates);
    }

    /** Most text is spared the attempt to read it as a date, which costs an exception. */
    private static double number(Object value) {
        boolean isWord = value instanceof String text && !text.isEmpty() && Character.isLetter(text.charAt(0));
        Moment moment = isWord ? null : Moment.of(value);
        return moment == null ? Double.NaN : moment.value();
    }

    private static float @Nullable [] vector(List<?> items) {
        float[] vector = new float[items.size()];
        for (int i = 0; i < vector.length; i++) {
            if (!(items.get(i) instanceof Number item)) {
                return null;
            }
            vector[i] = item.floatValue();
        }
        return items.isEmpty() ? null : vector;
    }

    /** Fractions are amounts and not categories. Whole numbers are both, whichever type holds them. */
    private static double[] categories(List<?> items) {
        double[] hashes = new double[items.size()];
        for (int i = 0; i < hashes.length; i++) {
            if (items.get(i) instanceof Number item && item.doubleValue() % 1 != 0) {
                return NO_CATEGORIES;
            }
            hashes[i] = (double) (hash(items.get(i)) >>> UNUSED_BITS);
        }
        return hashes.length == 1
                ? hashes
                : Arrays.stream(hashes).sorted().distinct().toArray();
    }

    private static long hash(Object item) {
        if (item instanceof Number whole) {
            return HashCommon.murmurHash3(whole.longValue());
        }
        long hash = HashCommon.murmurHash3((long) item.getClass().getName().hashCode());
        String text = item.toString();
        for (int i = 0; i < text.length(); i++) {
            hash = HashCommon.murmurHash3(hash + text.charAt(i));
        }
        return hash;
    }

    boolean isMissing() {
        return Double.isNaN(number) && categories.length == 0 && vector == null;
    }

    long bytes() {
        return BYTES_EACH
                + (long) Double.BYTES * categories.length
                + (vector == null ? 0L : (long) Float.BYTES * vector.length);
    }
}
