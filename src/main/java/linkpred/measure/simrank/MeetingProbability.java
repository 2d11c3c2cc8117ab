package linkpred.measure.simrank;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.Long2DoubleMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleMaps;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.SplittableRandom;
import linkpred.graph.Adjacency;
import linkpred.graph.Pairs;
import linkpred.run.Job;

/**
 * Estimates, without bias, the decayed chance that two walks from one node part at their first step and meet later. The
 * pair of walks is followed exactly wherever much of its chance lies, and only the rest is sampled, which cuts the
 * variance by the square of what was followed, as in ExactSim (Wang et al., 2020). A pilot sample finds how rare
 * meetings are, and so how large the second must be.
 */
final class MeetingProbability {
    /** A step to a pair is followed exactly if its chance is this many times the variance: then sampling it costs more. */
    private static final double FOLLOWED_VARIANCES = 200;

    /** The most steps to pairs that one level follows, at any tolerance. */
    static final double MOST_FOLLOWED = 5e5;

    private static final int LEAST_WALKS = 8;
    /** Added to the meetings of the first sample, so that having seen few does not understate the variance. */
    private static final int UNSEEN_MEETINGS = 4;

    private static final int STEPS_PER_STEP = 20;
    private static final int BYTES_PER_PAIR = 64;

    private final SeriesScorer scorer;
    private final Adjacency in;
    private final ReverseTransitions transitions;
    private final double decay;
    private final Job job;
    /** The pairs that were not followed further, and the chance that each is reached and takes another step. */
    private final LongArrayList restPairs = new LongArrayList();

    private final DoubleArrayList restChances = new DoubleArrayList();
    private double rest;
    private long reservedPairs;

    MeetingProbability(SeriesScorer scorer, ReverseTransitions transitions, Job job) {
        this.scorer = scorer;
        this.in = scorer.graph().in();
        this.transitions = transitions;
        this.decay = scorer.decay();
        this.job = job;
    }

    double estimate(int node, double variance, SplittableRandom random) {
        double followed = follow(node, FOLLOWED_VARIANCES * variance);
        if (rest == 0) {
            return followed;
        }
        double walksPerVariance = rest * rest / variance;
        double walks = walksPerVariance / 4;
        double pilot = Math.ceil(Math.sqrt(UNSEEN_MEETINGS * walksPerVariance));
        if (2 * pilot < walks) {
            walks = Math.min(walks, walksPerVariance * (meetingRate(pilot, random) + UNSEEN_MEETINGS / pilot));
        }
        return followed + rest * meetingRate(Math.max(LEAST_WALKS, Math.ceil(walks)), random);
    }

    /** Returns the chance of the meetings on the way. */
    private double follow(int node, double worthFollowing) {
        restPairs.clear();
        restChances.clear();
        rest = 0;
        double met = 0;
        Long2DoubleMap pairs = Long2DoubleMaps.singleton(Pairs.pack(node, node), 1);
        while (!pairs.isEmpty()) {
            double leastChance =
                    Math.max(worthFollowing, pairs.values().doubleStream().sum() / MOST_FOLLOWED);
            // A new map, as the order of a used one depends on what it held before.
            Long2DoubleOpenHashMap next = new Long2DoubleOpenHashMap(0);
            for (Long2DoubleMap.Entry pair : Long2DoubleMaps.fastIterable(pairs)) {
                int a = Pairs.sourceOf(pair.getLongKey());
                int b = Pairs.targetOf(pair.getLongKey());
                double chance = pair.getDoubleValue() * decay;
                long ways = (long) in.degree(a) * in.degree(b);
                if (chance >= leastChance * ways) {
                    reserve(pairs.size() + restPairs.size() + next.size() + ways);
                    met += stepBoth(a, b, chance, next);
                } else {
                    restPairs.add(pair.getLongKey());
                    restChances.add(chance);
                    rest += chance;
                }
            }
            pairs = next;
            job.check();
        }
        return met;
    }

    private void reserve(long pairs) {
        if (pairs > reservedPairs) {
            job.reserve(BYTES_PER_PAIR * (pairs + pairs / 2 - reservedPairs));
            reservedPairs = pairs + pairs / 2;
        }
    }

    private double stepBoth(int a, int b, double chance, Long2DoubleOpenHashMap next) {
        double met = 0;
        for (int ofA = in.begin(a); ofA < in.end(a); ofA++) {
            int x = in.target(ofA);
            double reachingX = chance * transitions.probability(a, ofA);
            for (int ofB = in.begin(b); ofB < in.end(b); ofB++) {
                int y = in.target(ofB);
                if (x != y) {
                    next.addTo(Pairs.pack(Math.min(x, y), Math.max(x, y)), reachingX * transitions.probability(b, ofB));
                } else if (a != b) {
                    met += reachingX * transitions.probability(b, ofB);
                }
            }
        }
        return met;
    }

    /** The share of so many pairs of walks that meet. They start at even intervals of the rest's chances. */
    private double meetingRate(double walks, SplittableRandom random) {
        job.requireWithinReach(walks * STEPS_PER_STEP / (1 - decay), scorer.advice());
        double due = random.nextDouble();
        long walked = 0;
        long meetings = 0;
        for (int i = 0; i < restPairs.size(); i++) {
            long pair = restPairs.getLong(i);
            for (due += restChances.getDouble(i) / rest * walks; due >= 1; due--) {
                meetings += meet(Pairs.sourceOf(pair), Pairs.targetOf(pair), random) ? 1 : 0;
                job.checkAt((int) ++walked);
            }
        }
        return meetings / walks;
    }

    private boolean meet(int a, int b, SplittableRandom random) {
        boolean parted = a != b;
        do {
            a = transitions.sample(a, random);
            b = transitions.sample(b, random);
            if (a == ReverseTransitions.NOWHERE || b == ReverseTransitions.NOWHERE) {
                return false;
            }
            if (a == b) {
                return parted;
            }
            parted = true;
        } while (random.nextDouble() < decay);
        return false;
    }
}
