package linkpred.feature;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;
import linkpred.feature.cache.SortedIndex;

/**
 * A {@link Clock} that holds still: it moves about once in a percent of the graph's growth, and seldom when an old link
 * comes or goes. It is a pure function of the graph, and never of what was cached.
 *
 * <p>It is a sketch of some quantiles of the links' times, with straight lines between them. A quantile is not the time at
 * one rank, which each commit would shift, but the time with the shortest binary expansion within a window of ranks. That
 * stays until it leaves the window or a shorter one enters. The first window holds the newest links, and gives the
 * horizon. The other ranks count back from there, so a link that is newer than the horizon moves none of them.
 */
final class RoundedClock {
    /** A graph with no more dated links has every time as a quantile, and so the exact clock. */
    private static final int FEW_LINKS = 2048;

    /** The horizon's window is this fraction of the largest power of two in the number of links. */
    private static final int HORIZON_DIVISOR = 64;

    /** Each quantile is older than the last by this fraction of its age. */
    private static final int SPACING_DIVISOR = 16;

    private static final int BITS_OF_COUNT = 7;

    /** Falling. */
    private final double[] times;

    private final double[] ages;
    private final boolean exact;

    private RoundedClock(double[] times, double[] ages, boolean exact) {
        this.times = times;
        this.ages = ages;
        this.exact = exact;
    }

    static RoundedClock of(Clock clock) {
        SortedIndex links = clock.linkTimes();
        if (links.size() <= FEW_LINKS) {
            double[] times = new double[links.size()];
            double[] ages = new double[times.length];
            Arrays.setAll(times, links::key);
            Arrays.setAll(ages, rank -> (rank + 0.5) / times.length);
            return new RoundedClock(times, ages, true);
        }
        int window = Integer.highestOneBit(links.size()) / HORIZON_DIVISOR;
        double horizon = simplest(links, 0, window);
        int newer = links.countAbove(horizon);
        int older = links.size() - newer;
        int grain = Integer.highestOneBit(older) >> BITS_OF_COUNT;
        int count = older / grain * grain + grain / 2;
        // Over the horizon's life, a third of its window is newer than it.
        double expected = window / 3.0;
        DoubleArrayList times = DoubleArrayList.of(horizon);
        DoubleArrayList ages = DoubleArrayList.of(expected / (count + expected));
        // The windows end short of the oldest links, which may be strays.
        for (int rank = 0, last = count - 2 * grain; rank < last; ) {
            int step = Math.max(count / FEW_LINKS + 1, rank / SPACING_DIVISOR);
            rank = Math.min(last, rank + step);
            int reach = Math.min(step / 2, count - grain - rank);
            times.add(Math.min(times.topDouble(), simplest(links, newer + rank - reach, newer + rank + reach)));
            ages.add((rank + expected) / (count + expected));
        }
        return new RoundedClock(times.toDoubleArray(), ages.toDoubleArray(), false);
    }

    /** The number with the most trailing zero bits between the times at two ranks. */
    private static double simplest(SortedIndex links, int first, int last) {
        long high = ordered(Double.doubleToLongBits(links.key(first)));
        long low = ordered(Double.doubleToLongBits(links.key(last)));
        return Double.longBitsToDouble(ordered(high == low ? high : high & -Long.highestOneBit(high ^ low)));
    }

    /** Between a double's bits and a long of the same order, either way. */
    private static long ordered(long bits) {
        return bits < 0 ? Long.MIN_VALUE - bits : bits;
    }

    /** From 0 to 1, within about a twentieth of itself and a percent of the links. */
    double age(double time) {
        int above = SortedIndex.countAbove(times, times.length, time);
        if (above == times.length) {
            return 1;
        }
        if (times[above] == time) {
            int last = SortedIndex.countAbove(times, times.length, Math.nextDown(time)) - 1;
            return (ages[above] + ages[last]) / 2;
        }
        if (exact) {
            return (double) above / times.length;
        }
        if (above == 0) {
            return ages[0] / 2;
        }
        // Halved first, so that no difference overflows.
        double part = (times[above - 1] / 2 - time / 2) / (times[above - 1] / 2 - times[above] / 2);
        return ages[above - 1] + (ages[above] - ages[above - 1]) * (part >= 0 ? part : 0);
    }

    /** It cannot tell later times apart. */
    double horizon() {
        return exact ? Double.POSITIVE_INFINITY : times[0];
    }

    /** What the ages up to the horizon lack of those of the clock. It may be negative. */
    double lag(Clock clock) {
        return exact
                ? 0
                : (double) clock.linkTimes().countAbove(times[0])
                                / clock.linkTimes().size()
                        - ages[0];
    }

    boolean agreesWith(RoundedClock other) {
        return exact == other.exact && Arrays.equals(times, other.times) && Arrays.equals(ages, other.ages);
    }
}
