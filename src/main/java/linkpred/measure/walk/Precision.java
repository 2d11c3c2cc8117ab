package linkpred.measure.walk;

import linkpred.run.Config;
import linkpred.run.Key;
import linkpred.score.Rounding;

/**
 * The digits to which an iterative score is reported. A solver goes on until all that the true score could be rounds to
 * one number, so the result does not depend on how it was found.
 */
public final class Precision {
    private static final double FINEST = 1e-10;
    private static final int LEAST_DIGITS = 3;

    public static final Key<Double> TOLERANCE = Key.number(
                    "tolerance",
                    "a number from 1e-10 and below 1",
                    tolerance -> tolerance >= FINEST && tolerance < 1,
                    "The largest relative error of a score.")
            .orElse(1e-6);

    /** For estimates of cost: a score is decided once its error has shrunk about this much. */
    public static final double USUAL_SHRINKING = 1e-9;

    /** A smaller score is reported as 0, as its last digits would have underflowed. */
    static final double TINIEST = 1e-280;

    private final int digits;
    private final double step;
    private final double nudge;

    private Precision(int digits) {
        this.digits = digits;
        this.step = Math.pow(10, 1 - digits);
        // Sums of round numbers often lie exactly halfway between two results, where no accuracy could decide.
        this.nudge = 1 + step * Math.PI / 1000;
    }

    public static Precision of(Config config) {
        return new Precision(Math.max(LEAST_DIGITS, 1 + (int) Math.ceil(-Math.log10(config.get(TOLERANCE)))));
    }

    /** Keeps the order of scores, so a rounded bound bounds the rounded scores. */
    public double round(double score) {
        return Math.abs(score) < TINIEST ? 0 : Rounding.toDigits(score * nudge, digits);
    }

    /** The rounded score if the error {@link #decides} it, and otherwise NaN. */
    double ifDecided(double score, double error) {
        return decides(score, error) ? round(score) : Double.NaN;
    }

    /** Whether everything within the error of this score rounds as it does. */
    public boolean decides(double score, double error) {
        return error == 0 || (error <= step * Math.abs(score) && round(score - error) == round(score + error));
    }

    /** Nothing below the result rounds to this score or above. */
    public double justBelow(double score) {
        return score - 2 * step * Math.abs(score);
    }
}
