package linkpred.learn.boost;

import java.util.Arrays;

/**
 * One feature's smooth part of the log-odds: {@code weight × (squash(x) − centre)}. Counts and degrees act by their
 * ratios, so the squashing is a logarithm away from 0 and a straight line through it.
 *
 * @param scale where the line turns into the logarithm
 * @param low with {@code high}, the range beyond which the term stays level
 */
public record Term(double weight, double centre, float scale, float low, float high) {
    private static final int SAMPLE = 4096;
    private static final long ONE = Double.doubleToRawLongBits(1);

    /** A term of weight 1 that is 0 on average over a column, and level outside the column's range. */
    static Term over(float[] column) {
        float low = Float.MAX_VALUE;
        float high = -Float.MAX_VALUE;
        float[] sizes = new float[SAMPLE];
        int count = 0;
        int stride = column.length / SAMPLE + 1;
        for (int row = 0; row < column.length; row++) {
            float size = Math.abs(column[row]);
            if (size < Float.MAX_VALUE) {
                low = Math.min(low, column[row]);
                high = Math.max(high, column[row]);
                if (size > 0 && row % stride == 0) {
                    sizes[count++] = size;
                }
            }
        }
        Arrays.sort(sizes, 0, count);
        Term raw = new Term(1, 0, count == 0 ? 1 : sizes[count / 4], Math.min(low, high), high);
        double sum = 0;
        for (float value : column) {
            sum += raw.of(value);
        }
        return new Term(1, sum / Math.max(1, column.length), raw.scale, raw.low, raw.high);
    }

    public Term weighing(double other) {
        return new Term(other, centre, scale, low, high);
    }

    /** The same term with no level part, which keeps the order of all values. */
    public Term unbounded() {
        return new Term(weight, centre, scale, -Float.MAX_VALUE, Float.MAX_VALUE);
    }

    /** Whether a higher value always gives more. */
    public boolean keepsOrder() {
        return weight > 0 && equals(unbounded());
    }

    public double of(float value) {
        double scaled = (value < low ? low : value > high ? high : value) * (1.0 / scale);
        // A double's bits are its binary logarithm, joined by straight lines between the powers of two.
        double logarithm = (Double.doubleToRawLongBits(1 + Math.abs(scaled)) - ONE) * 0x1p-52;
        return weight * (Math.copySign(logarithm, scaled) - centre);
    }
}
