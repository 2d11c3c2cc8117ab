package linkpred.score;

import java.util.stream.IntStream;

/** Rounds scores to significant digits, so that those which differ only by rounding errors tie. It keeps their order. */
public final class Rounding {
    public static final int EXACT_DIGITS = 13;
    public static final int ITERATIVE_DIGITS = 7;

    /** A bound times this is safe against the errors of a long sum and of rounding it to {@link #EXACT_DIGITS}. */
    public static final double SLACK = 1 + 1e-9;

    private static final int LARGEST_POWER = 308;
    private static final double LOG10_OF_2 = Math.log10(2);
    private static final double[] POWERS_OF_TEN = IntStream.rangeClosed(-LARGEST_POWER, LARGEST_POWER)
            .mapToDouble(exponent -> Double.parseDouble("1e" + exponent))
            .toArray();

    private Rounding() {}

    /** For a sum of fractions, which is exact but for the errors of floating point. */
    public static double exact(double score) {
        return toDigits(score, EXACT_DIGITS);
    }

    public static double toDigits(double score, int digits) {
        double size = Math.abs(score);
        if (!(size > 1e-290 && size < 1e290)) {
            return score;
        }
        int exponent = (int) Math.floor(Math.getExponent(size) * LOG10_OF_2);
        int shift = digits - 1 - (size >= powerOfTen(exponent + 1) ? exponent + 1 : exponent);
        double scale = powerOfTen(Math.abs(shift));
        return shift >= 0 ? Math.rint(score * scale) / scale : Math.rint(score / scale) * scale;
    }

    private static double powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent + LARGEST_POWER];
    }
}
