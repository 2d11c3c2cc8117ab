package linkpred.evaluate;

import java.util.function.IntToDoubleFunction;
import linkpred.graph.Order;
import linkpred.run.Job;

/**
 * The distinct places that some positives take, best first. They cut a ranking into buckets: an odd one for each level,
 * and even ones above, between and below. Every metric follows from the number of negatives in each bucket, so negatives
 * are only counted, never kept or sorted.
 */
final class Levels {
    private static final int SLICES_PER_LEVEL = 2;

    private final Scores levels;
    private final int[] positives;
    /** Cuts the scores into slices by their leading bits, and holds each slice's first level: a search is then short. */
    private final int[] slices;

    private final long highest;
    private final int shift;

    Levels(Scores places, Job job) {
        this(places, places.size(), job);
    }

    /** Only the first places are those of positives. The others just get a bucket. */
    Levels(Scores places, int positiveCount, Job job) {
        levels = new Scores(job);
        positives = job.ints(places.size());
        job.reserve((long) places.size() * 2 * Curve.BYTES_PER_STEP);
        int[] order = Order.falling(places.size(), places::tie, job);
        Order.sortFalling(order, place -> places.score(place) + 0.0, job);
        for (int place : order) {
            if (levels.size() == 0 || levels.compare(levels.size() - 1, places.score(place), places.tie(place)) != 0) {
                levels.addFrom(places, place);
            }
            positives[levels.size() - 1] += place < positiveCount ? 1 : 0;
        }
        highest = bits(levels.score(0));
        slices = job.ints(SLICES_PER_LEVEL * (long) levels.size() + 2);
        // The last level is often that of no evidence, far below the others, and shares the last slice.
        long span = highest - bits(levels.score(Math.max(0, levels.size() - 2)));
        shift = Long.SIZE - Long.numberOfLeadingZeros(span / (slices.length - 2));
        for (int level = 0; level < levels.size(); level++) {
            slices[slice(levels.score(level)) + 1]++;
        }
        for (int slice = 1; slice < slices.length; slice++) {
            slices[slice] += slices[slice - 1];
        }
    }

    /** Rises with the score. Halved, so that a difference cannot overflow. */
    private static long bits(double score) {
        long bits = Double.doubleToRawLongBits(score + 0.0);
        return (bits ^ (bits >> 63 >>> 1)) >> 1;
    }

    private int slice(double score) {
        return (int) Math.min(slices.length - 2, Math.max(0, highest - bits(score)) >> shift);
    }

    /** One level, whose bucket is 1. */
    static Levels at(double score, int tie, Job job) {
        Scores place = new Scores(job);
        place.add(score, tie);
        return new Levels(place, job);
    }

    int bucketCount() {
        return 2 * levels.size() + 1;
    }

    int bucket(double score, int tie) {
        int slice = slice(score);
        int low = slices[slice];
        int high = slices[slice + 1];
        while (low < high) {
            int middle = (low + high) >>> 1;
            int order = levels.compare(middle, score, tie);
            if (order == 0) {
                return 2 * middle + 1;
            } else if (order > 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return 2 * low;
    }

    /** Adds each place to its bucket. A row's scores come in runs of equal ones, and a run needs one search. */
    void count(Scores places, long each, long[] buckets) {
        for (int from = 0, to; from < places.size(); from = to) {
            double score = places.score(from);
            int tie = places.tie(from);
            to = from + 1;
            while (to < places.size() && places.score(to) == score && places.tie(to) == tie) {
                to++;
            }
            buckets[bucket(score, tie)] += each * (to - from);
        }
    }

    /** Appends a step for each bucket, with each of the positives standing for {@code each}. */
    Curve extend(Curve curve, double each, IntToDoubleFunction negatives) {
        for (int bucket = 0; bucket < bucketCount(); bucket++) {
            curve.add(bucket % 2 == 0 ? 0 : each * positives[bucket / 2], negatives.applyAsDouble(bucket));
        }
        return curve;
    }

    Curve curve(long[] negatives) {
        return extend(new Curve(), 1, bucket -> (double) negatives[bucket]);
    }
}
