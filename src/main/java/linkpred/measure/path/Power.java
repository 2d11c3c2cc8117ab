package linkpred.measure.path;

import java.util.concurrent.atomic.AtomicLongArray;

/** Raises strengths to one exponent. That takes as long as fifty steps of a walk, so it remembers small whole numbers. */
final class Power {
    private static final int MOST_REMEMBERED = 1024;

    private final double exponent;
    /** The bits of each power, or 0 until some thread has needed it. */
    private final AtomicLongArray remembered;

    Power(double exponent, int nodeCount) {
        this.exponent = exponent;
        remembered = new AtomicLongArray(exponent == 0 || exponent == 0.5 ? 0 : Math.min(nodeCount, MOST_REMEMBERED));
    }

    boolean isZero() {
        return exponent == 0;
    }

    double of(double base) {
        if (exponent == 0 || exponent == 0.5) {
            return exponent == 0 ? 1 : Math.sqrt(base);
        }
        int whole = (int) base;
        if (whole != base || whole >= remembered.length()) {
            return StrictMath.pow(base, exponent);
        }
        long bits = remembered.getOpaque(whole);
        if (bits == 0) {
            bits = Double.doubleToRawLongBits(StrictMath.pow(base, exponent));
            remembered.setOpaque(whole, bits);
        }
        return Double.longBitsToDouble(bits);
    }
}
