package linkpred.score;

import java.util.stream.IntStream;
import linkpred.run.Config;
import linkpred.run.Key;

/**
 * Rounds scores to significant digits, so that those which differ only by rounding errors tie. It keeps their order, so a
 * rounded bound bounds the rounded scores. A closed formula is rounded by {@link #exact}. An iterative score is rounded by
 * an instance, to the digits of its tolerance: the solver goes on until all that the true score could be rounds to one
 * number, so the result does not depend on how it was found.
 */
public final class Rounding {
    public static final int ITERATIVE_DIGITS = 7;
    /** A bound times this is safe against the errors of a long sum and of rounding it by {@link #exact}. */
    public static final double SLACK = 1 + 1e-9;
    /** A smaller iterative score is reported as 0, as its last digits would have underflowed. */
    public static final double TINIEST = 1e-280;

    private static final double FINEST_TOLERANCE = 1e-10;
    public static final Key<Double> TOLERANCE = Key.number(
                    "tolerance",
                    "a number from 1e-10 and below 1",
                    tolerance -> tolerance >= FINEST_TOLERANCE && tolerance < 1,
                    "The largest relative error of a score.")
            .orElse(1e-6);

    private static final int EXACT_DIGITS = 13;
    private static final int LEAST_DIGITS = 3;
    private static final int LARGEST_POWER = 308;
    private static final double LOG10_OF_2 = Math.log10(2);
    private static final double[] POWERS_OF_TEN = IntStream.rangeClosed(-LARGEST_POWER, LARGEST_POWER)
            .mapToDouble(exponent -> Double.parseDouble("1e" + exponent))
            .toArray();

    private final int digits;
    private final double step;
    private final double nudge;

    private Rounding(int digits) {
        this.digits = digits;
        this.step = Math.pow(10, 1 - digits);
        // Sums of round numbers often lie exactly halfway between two results, where no accuracy could decide.
        this.nudge = 1 + step * Math.PI / 1000;
    }

    /** To the config's {@link #TOLERANCE}. */
    public static Rounding of(Config config) {
        return new Rounding(Math.max(LEAST_DIGITS, 1 + (int) Math.ceil(-Math.log10(config.get(TOLERANCE)))));
    }

    public double round(double score) {
        return Math.abs(score) < TINIEST ? 0 : toDigits(score * nudge, digits);
    }

    /** Whether everything within the error of this score rounds as it does. */
    public boolean decides(double score, double error) {
        return error == 0 || (error <= step * Math.abs(score) && round(score - error) == round(score + error));
    }

    /** The rounded score if the error {@link #decides} it, and otherwise NaN. */
    public double ifDecided(double score, double error) {
        return decides(score, error) ? round(score) : Double.NaN;
    }

    /** Nothing below the result rounds to this score or above. */
    public double justBelow(double score) {
        return score - 2 * step * Math.abs(score);
    }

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
