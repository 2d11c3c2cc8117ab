package linkpred.feature;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.graph.Order;
import linkpred.graph.Relationships;

/**
 * Tells time by the graph's own growth: an age is the share of the dated links that have appeared since. It has no unit,
 * a stray date cannot stretch it, and it means the same at every cut of the past as it does today.
 */
final class Clock {
    /** Sums of multiples of this are exact, whatever the order of the relationships. */
    private static final double GRAIN = 0x1p-28;

    private final FeatureArrays evidence;
    /** From 0 to 1, for each relationship. */
    private final double[] ages;

    private Clock(FeatureArrays evidence) {
        this.evidence = evidence;
        Relationships all = evidence.relationships;
        double[] times = linkTimes();
        ages = evidence.job.doubles(all.size());
        evidence.job.forEachOfMany(ages.length, r -> {
            // Links that appeared at the same time count as half gone by.
            double before = countBelow(times, all.time(r)) + countBelow(times, Math.nextUp(all.time(r)));
            ages[r] = 1 - before / Math.max(1, 2.0 * times.length);
        });
    }

    static Clock of(FeatureArrays evidence) {
        return evidence.once(Clock.class, () -> new Clock(evidence));
    }

    private double[] linkTimes() {
        Adjacency links = evidence.links;
        DoubleArrayList dated = new DoubleArrayList(evidence.job.reserveArray(links.entryCount(), Double.BYTES));
        double[] earliest = extreme(r -> true, r -> -evidence.relationships.time(r));
        for (int node = 0; node < links.nodeCount(); node++) {
            for (int entry = links.begin(node); entry < links.end(node); entry++) {
                if (node < links.target(entry) && -earliest[entry] != Relationships.UNDATED) {
                    dated.add(-earliest[entry]);
                }
            }
        }
        double[] times = dated.toDoubleArray();
        Arrays.sort(times);
        return times;
    }

    private static int countBelow(double[] sorted, double time) {
        return Order.firstWhere(0, sorted.length, place -> sorted[place] >= time);
    }

    private double[] extreme(IntPredicate passes, IntToDoubleFunction value) {
        double[] most = EdgeValues.blank(evidence.links, evidence.job);
        Arrays.fill(most, Double.NEGATIVE_INFINITY);
        evidence.forEachRelationship(passes, (r, forward, backward) -> {
            most[forward] = Math.max(most[forward], value.applyAsDouble(r));
            most[backward] = most[forward];
        });
        return most;
    }

    /** The age of each link's first relationship. */
    double[] firstAges() {
        return evidence.once("first ages", () -> extreme(r -> true, r -> ages[r]));
    }

    /** The {@link #freshness} of each link's latest relationship. */
    double[] lastFreshness() {
        return evidence.once("last freshness", () -> extreme(r -> true, r -> freshness(ages[r])));
    }

    /** Falls from 1000 to 1 with age, and leaves 0 for what has never happened. */
    static double freshness(double age) {
        return 1.001 / (age + 0.001);
    }

    /** For the entry from u to v, the freshness of what would still join them if the link to predict were absent. */
    double[] freshnessOfEvidence() {
        double[] most = EdgeValues.blank(evidence.links, evidence.job);
        evidence.forEachRelationship(r -> true, (r, forward, backward) -> {
            boolean isEvidence = !evidence.relationships.role(r).predicted();
            most[forward] = Math.max(most[forward], isEvidence ? freshness(ages[r]) : 0);
            most[backward] = Math.max(most[backward], isEvidence || evidence.graph.directed() ? freshness(ages[r]) : 0);
        });
        return most;
    }

    /** For each link, the logarithm of 1 plus its relationships, each of which counts less by e for each span of its age. */
    double[] contacts(double span) {
        return evidence.once("contacts " + span, () -> {
            double[] sums = EdgeValues.blank(evidence.links, evidence.job);
            evidence.forEachRelationship(r -> true, (r, forward, backward) -> {
                sums[forward] += Math.rint(Math.exp(-ages[r] / span) / GRAIN) * GRAIN;
                sums[backward] = sums[forward];
            });
            Arrays.setAll(sums, entry -> Math.log1p(sums[entry]));
            return sums;
        });
    }
}
