package linkpred.learn.boost;

import java.util.Arrays;

/**
 * One feature's term of a {@link LogisticRegression}: {@code weight × (symlog(x / scale) − centre)}. Counts and degrees
 * act by their ratios, hence the symmetric logarithm, which is a logarithm away from 0 and a straight line through it.
 *
 * @param scale where the line turns into the logarithm
 * @param low with {@code high}, the range that x is clipped to
 */
public record Term(double weight, double centre, float scale, float low, float high) {
    private static final int SAMPLE_SIZE = 4096;
    private static final long ONE = Double.doubleToRawLongBits(1);

    /** A term of weight 1 that is 0 on average over a column, and clipped to its range. */
    static Term standardising(float[] column, int size) {
        float low = Float.MAX_VALUE;
        float high = -Float.MAX_VALUE;
        float[] magnitudes = new float[SAMPLE_SIZE];
        int count = 0;
        int stride = size / SAMPLE_SIZE + 1;
        for (int row = 0; row < size; row++) {
            float magnitude = Math.abs(column[row]);
            if (magnitude < Float.MAX_VALUE) {
                low = Math.min(low, column[row]);
                high = Math.max(high, column[row]);
                if (magnitude > 0 && row % stride == 0) {
                    magnitudes[count++] = magnitude;
                }
            }
        }
        Arrays.sort(magnitudes, 0, count);
        Term raw = new Term(1, 0, count == 0 ? 1 : magnitudes[count / 4], Math.min(low, high), high);
        double sum = 0;
        for (int row = 0; row < size; row++) {
            sum += raw.of(column[row]);
        }
        return new Term(1, sum / Math.max(1, size), raw.scale, raw.low, raw.high);
    }

    public Term withWeight(double other) {
        return new Term(other, centre, scale, low, high);
    }

    /** The same term with no clipping, which keeps the order of all values. */
    public Term unclipped() {
        return new Term(weight, centre, scale, -Float.MAX_VALUE, Float.MAX_VALUE);
    }

    /** Whether a higher value always gives more. */
    public boolean isIncreasing() {
        return weight > 0 && equals(unclipped());
    }

    public double of(float value) {
        double scaled = (value < low ? low : value > high ? high : value) * (1.0 / scale);
        // A double's bits are its binary logarithm, joined by straight lines between the powers of two.
        double logarithm = (Double.doubleToRawLongBits(1 + Math.abs(scaled)) - ONE) * 0x1p-52;
        return weight * (Math.copySign(logarithm, scaled) - centre);
    }
}
