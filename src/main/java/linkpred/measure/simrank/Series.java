package linkpred.measure.simrank;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import linkpred.graph.Graph;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * One source's row of S = Σ cˡ Pˡ D (Pᵀ)ˡ, the linear form of SimRank by Maehara, Kusumoto and Kawarabayashi (2014). It
 * follows the source's walk exactly, keeps the visits that matter, weighs them by the {@link Diagonal}, and carries them back
 * to all targets at once by Horner's rule. As in ExactSim (Wang et al., 2020), the diagonal is sampled only where the walk
 * goes, and the better the more often it is there.
 *
 * <p>The tolerance is shared out so that it holds for every target. P averages, so an amount that is dropped or misjudged
 * changes no score by more than itself. The late levels and the small amounts that are dropped lower a score by at most 35%
 * of the tolerance; the diagonal that is not sampled raises it by at most 35%; the other 65% is 3.5 standard deviations of
 * the sampling.
 */
final class Series {
    private static final double LATE_LEVELS = 0.25;
    private static final double SMALL_VISITS = 0.06;
    private static final double SMALL_RETURNS = 0.04;
    private static final double UNSAMPLED = 0.35;
    private static final double DEVIATION = 0.65 / 3.5;
    /** In a rough sum, levels cost more than samples, so the late levels get all of the error but this. */
    private static final double ROUGH_REST = 0.25;

    private final Graph graph;
    private final double decay;
    private final BackSteps steps;
    private final Ceilings ceilings;
    private final @Nullable Smoothing smoothing;
    private final Diagonal diagonal;
    private final Frontier wave;
    /** The walk's decayed chance of being at each node, level after level from the first step. */
    private final Amounts visits;

    private final IntArrayList levelEnds = new IntArrayList();
    private final Amounts variances;
    private final SparseVector sampled;
    private final SparseVector totals;

    Series(SeriesScorer scorer, Job job) {
        graph = scorer.graph();
        decay = scorer.decay();
        steps = BackSteps.of(graph, job);
        ceilings = Ceilings.of(graph, decay, job);
        smoothing = graph.directed() ? null : Smoothing.of(graph, job);
        diagonal = new Diagonal(scorer, steps, job);
        wave = new Frontier(graph, job);
        visits = new Amounts(job);
        variances = new Amounts(job);
        sampled = SparseVector.borrow(graph.nodeCount(), job);
        totals = SparseVector.borrow(graph.nodeCount(), job);
    }

    static double mostLevels(double decay, double tolerance) {
        return Math.ceil(Math.log(LATE_LEVELS * tolerance) / Math.log(decay));
    }

    /** The last sum, by target. */
    Frontier scores() {
        return wave;
    }

    void sum(int source, double tolerance) {
        walk(source, tolerance, LATE_LEVELS * tolerance);
        sampleDiagonal(tolerance);
        carryBack(tolerance);
    }

    /** Sums few levels, and returns how much higher a true score can be: about {@code error} at most. */
    double sumRoughly(int source, double error) {
        double tolerance = ROUGH_REST * error;
        double late = walk(source, tolerance, error - tolerance);
        sampleDiagonal(tolerance);
        carryBack(tolerance);
        return late + (1 - LATE_LEVELS) * tolerance;
    }

    /** A level's part of an error that all levels share. The parts add up to 1. */
    private double part(int level) {
        return (1 - Math.sqrt(decay)) * Math.pow(decay, (level - 1) / 2.0);
    }

    /** Returns the most that the levels which were left out add to a score. The wave holds visits over their divisors. */
    private double walk(int source, double tolerance, double lateLimit) {
        visits.clear();
        levelEnds.size(1);
        wave.clear();
        wave.add(source, 1 / wave.divisor(source));
        for (int level = 1; ; level++) {
            wave.stepAgainstArrows(decay);
            double late = keepVisits(level, level == 1 ? 0 : SMALL_VISITS * tolerance * part(level), lateLimit / 2);
            if (late <= lateLimit) {
                return late;
            }
        }
    }

    /**
     * Keeps the visits above {@code least}, and returns the most that the walk can yet add to a score. Without direction,
     * visits below some multiple of each node's strength stay below it and decay, and the multiple is such that they add at
     * most {@code ofDiffuse}. The excess counts by its node's ceiling, but for the one node where the target's walk is.
     */
    private double keepVisits(int level, double least, double ofDiffuse) {
        double multiple = smoothing == null ? 0 : ofDiffuse * (1 - decay) / decay / smoothing.largestAfter(level + 1);
        double ofExcess = 0;
        double inPlace = 0;
        for (int i = 0, size = wave.size(); i < size; i++) {
            int node = wave.node(i);
            double divisor = wave.divisor(node);
            double visit = wave.get(node) * divisor;
            if (visit > least) {
                visits.add(node, visit);
            }
            double ceiling = ceilings.get(node);
            double excess = visit - multiple * divisor;
            ofExcess += (excess + Math.abs(excess)) / 2 * ceiling;
            if (excess * (decay - ceiling) > inPlace) {
                inPlace = excess * (decay - ceiling);
            }
        }
        levelEnds.add(visits.size());
        return (smoothing == null ? 0 : ofDiffuse) + ofExcess + inPlace;
    }

    /**
     * Let π be a node's total of visits x, and q the largest chance of a step to it. With a variance of v / (q π^1.5) for each
     * node's diagonal, a score's variance is at most v times the sum, over the levels, of the largest x / √π.
     */
    private void sampleDiagonal(double tolerance) {
        totals.clear();
        for (int i = 0; i < visits.size(); i++) {
            totals.add(visits.node(i), visits.amount(i));
        }
        sampled.clear();
        for (int level = 1; level < levelEnds.size(); level++) {
            double negligible = UNSAMPLED * tolerance * part(level);
            for (int i = levelEnds.getInt(level - 1); i < levelEnds.getInt(level); i++) {
                if (visits.amount(i) > negligible && visits.amount(i) * diagonal.gap(visits.node(i)) > negligible) {
                    sampled.add(visits.node(i), 1);
                }
            }
        }
        double variance = Math.pow(DEVIATION * tolerance, 2) / exposure();
        variances.clear();
        for (int i = 0; i < sampled.size(); i++) {
            int node = sampled.node(i);
            double total = totals.get(node);
            variances.add(node, variance / (steps.largestShareTo(node) * total * Math.sqrt(total)));
        }
        diagonal.sample(variances);
        sampled.clear();
        for (int i = 0; i < variances.size(); i++) {
            sampled.add(variances.node(i), variances.amount(i));
        }
    }

    private double exposure() {
        double exposure = 0;
        for (int level = 1; level < levelEnds.size(); level++) {
            double largest = 0;
            for (int i = levelEnds.getInt(level - 1); i < levelEnds.getInt(level); i++) {
                if (sampled.get(visits.node(i)) > 0) {
                    largest = Math.max(largest, visits.amount(i) / Math.sqrt(totals.get(visits.node(i))));
                }
            }
            exposure += largest;
        }
        return exposure;
    }

    private void carryBack(double tolerance) {
        int levels = levelEnds.size() - 1;
        wave.clear();
        for (int level = levels; level >= 1; level--) {
            for (int i = levelEnds.getInt(level - 1); i < levelEnds.getInt(level); i++) {
                int node = visits.node(i);
                double known = sampled.get(node);
                wave.add(node, visits.amount(i) * (known > 0 ? known : diagonal.upperBound(node)));
            }
            wave.stepAlongArrows(level == 1 ? 0 : SMALL_RETURNS * tolerance / (levels - 1));
        }
    }
}
