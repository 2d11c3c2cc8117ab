package linkpred.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.util.Locale;

/**
 * One result, as text. Without a peer, {@code theirs} and {@code ratio} are empty.
 *
 * @param theirs the peer's name and its figure
 * @param ratio how many times better we are
 * @param fault why the row cannot be trusted, or empty
 */
record Row(String job, String graph, String label, String ours, String theirs, String ratio, String fault) {
    static String time(double seconds) {
        return seconds >= 1
                ? digits(seconds, 3) + " s"
                : seconds >= 1e-3 ? digits(seconds * 1e3, 3) + " ms" : digits(seconds * 1e6, 3) + " µs";
    }

    static String score(double score) {
        return String.format(Locale.ROOT, "%.4f", score);
    }

    static String ratio(double ratio) {
        return digits(ratio, 3) + "×";
    }

    static String digits(double value, int significant) {
        NumberFormat format = NumberFormat.getInstance(Locale.US);
        format.setMaximumFractionDigits(8);
        return Double.isFinite(value)
                ? format.format(BigDecimal.valueOf(value).round(new MathContext(significant)))
                : format.format(value);
    }
}
