package linkpred.measure.simrank;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import linkpred.graph.Graph;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * One source's row of S = Σ cˡ Pˡ D (Pᵀ)ˡ (Maehara, Kusumoto and Kawarabayashi, "Efficient SimRank computation via
 * linearization", 2014). It follows the source's walk exactly, keeps the visits that matter, weighs them by the {@link
 * DiagonalCorrection}, and carries them back to all targets at once by Horner's rule. As in ExactSim (Wang et al.,
 * "Exact single-source SimRank computation on large graphs", 2020), the diagonal is sampled only where the walk goes,
 * and the better the more often it is there.
 *
 * <p>The tolerance is shared out so that it holds for every target. P averages, so a value that is dropped or misjudged
 * changes no score by more than itself. The truncated tail and the small values that are dropped lower a score by at
 * most 35% of the tolerance; the diagonal that is not sampled raises it by at most 35%; the other 65% is 3.5 standard
 * deviations of the sampling.
 */
final class LinearizedSeries {
    private static final double TAIL = 0.25;
    private static final double SMALL_VISITS = 0.06;
    private static final double SMALL_RETURNS = 0.04;
    private static final double UNSAMPLED = 0.35;
    private static final double DEVIATION = 0.65 / 3.5;
    /** In a rough sum, levels cost more than samples, so the tail gets all of the error but this. */
    private static final double ROUGH_REST = 0.25;

    private final Graph graph;
    private final double decay;
    private final ReverseTransitions transitions;
    private final UpperBounds upperBounds;
    private final @Nullable MeanStrengths meanStrengths;
    private final DiagonalCorrection diagonal;
    private final Frontier frontier;
    /** The walk's decayed chance of being at each node, level after level from the first step. */
    private final NodeValues visits;

    private final IntArrayList levelEnds = new IntArrayList();
    private final NodeValues variances;
    private final SparseVector sampled;
    private final SparseVector totals;

    LinearizedSeries(SeriesScorer scorer, Job job) {
        graph = scorer.graph();
        decay = scorer.decay();
        transitions = ReverseTransitions.of(graph, job);
        upperBounds = UpperBounds.of(graph, decay, job);
        meanStrengths = graph.directed() ? null : MeanStrengths.of(graph, job);
        diagonal = new DiagonalCorrection(scorer, transitions, job);
        frontier = new Frontier(graph, job);
        visits = new NodeValues(job);
        variances = new NodeValues(job);
        sampled = SparseVector.borrow(graph.nodeCount(), job);
        totals = SparseVector.borrow(graph.nodeCount(), job);
    }

    static double mostLevels(double decay, double tolerance) {
        return Math.ceil(Math.log(TAIL * tolerance) / Math.log(decay));
    }

    /** The last sum, by target. */
    Frontier scores() {
        return frontier;
    }

    void sum(int source, double tolerance) {
        walk(source, tolerance, TAIL * tolerance);
        sampleDiagonal(tolerance);
        carryBack(tolerance);
    }

    /** Sums few levels, and returns how much higher a true score can be: about {@code error} at most. */
    double sumRoughly(int source, double error) {
        double tolerance = ROUGH_REST * error;
        double tail = walk(source, tolerance, error - tolerance);
        sampleDiagonal(tolerance);
        carryBack(tolerance);
        return tail + (1 - TAIL) * tolerance;
    }

    /** A level's part of an error that all levels share. The parts add up to 1. */
    private double part(int level) {
        return (1 - Math.sqrt(decay)) * Math.pow(decay, (level - 1) / 2.0);
    }

    /** Returns the most that the truncated tail adds to a score. The frontier holds visits over their divisors. */
    private double walk(int source, double tolerance, double tailLimit) {
        visits.clear();
        levelEnds.size(1);
        frontier.clear();
        frontier.add(source, 1 / frontier.divisor(source));
        for (int level = 1; ; level++) {
            frontier.stepAgainstArrows(decay);
            double tail = keepVisits(level, level == 1 ? 0 : SMALL_VISITS * tolerance * part(level), tailLimit / 2);
            if (tail <= tailLimit) {
                return tail;
            }
        }
    }

    /**
     * Keeps the visits above {@code least}, and returns the most that the walk can yet add to a score. Without
     * direction, visits below some multiple of each node's strength stay below it and decay, and the multiple is such
     * that they add at most {@code ofDiffuse}. The excess counts by its node's upper bound, but for the one node where
     * the target's walk is.
     */
    private double keepVisits(int level, double least, double ofDiffuse) {
        double multiple =
                meanStrengths == null ? 0 : ofDiffuse * (1 - decay) / decay / meanStrengths.largestAfter(level + 1);
        double ofExcess = 0;
        double inPlace = 0;
        for (int i = 0, size = frontier.size(); i < size; i++) {
            int node = frontier.node(i);
            double divisor = frontier.divisor(node);
            double visit = frontier.get(node) * divisor;
            if (visit > least) {
                visits.add(node, visit);
            }
            double upperBound = upperBounds.get(node);
            double excess = visit - multiple * divisor;
            ofExcess += (excess + Math.abs(excess)) / 2 * upperBound;
            if (excess * (decay - upperBound) > inPlace) {
                inPlace = excess * (decay - upperBound);
            }
        }
        levelEnds.add(visits.size());
        return (meanStrengths == null ? 0 : ofDiffuse) + ofExcess + inPlace;
    }

    /**
     * Let π be a node's total of visits x, and q the largest chance of a step to it. With a variance of v / (q π^1.5) for each
     * node's diagonal, a score's variance is at most v times the sum, over the levels, of the largest x / √π.
     */
    private void sampleDiagonal(double tolerance) {
        totals.clear();
        for (int i = 0; i < visits.size(); i++) {
            totals.add(visits.node(i), visits.value(i));
        }
        sampled.clear();
        for (int level = 1; level < levelEnds.size(); level++) {
            double negligible = UNSAMPLED * tolerance * part(level);
            for (int i = levelEnds.getInt(level - 1); i < levelEnds.getInt(level); i++) {
                if (visits.value(i) > negligible && visits.value(i) * diagonal.gap(visits.node(i)) > negligible) {
                    sampled.add(visits.node(i), 1);
                }
            }
        }
        double variance = Math.pow(DEVIATION * tolerance, 2) / varianceFactor();
        variances.clear();
        for (int i = 0; i < sampled.size(); i++) {
            int node = sampled.node(i);
            double total = totals.get(node);
            variances.add(node, variance / (transitions.largestProbabilityTo(node) * total * Math.sqrt(total)));
        }
        diagonal.sample(variances);
        sampled.clear();
        for (int i = 0; i < variances.size(); i++) {
            sampled.add(variances.node(i), variances.value(i));
        }
    }

    private double varianceFactor() {
        double varianceFactor = 0;
        for (int level = 1; level < levelEnds.size(); level++) {
            double largest = 0;
            for (int i = levelEnds.getInt(level - 1); i < levelEnds.getInt(level); i++) {
                if (sampled.get(visits.node(i)) > 0) {
                    largest = Math.max(largest, visits.value(i) / Math.sqrt(totals.get(visits.node(i))));
                }
            }
            varianceFactor += largest;
        }
        return varianceFactor;
    }

    private void carryBack(double tolerance) {
        int levels = levelEnds.size() - 1;
        frontier.clear();
        for (int level = levels; level >= 1; level--) {
            for (int i = levelEnds.getInt(level - 1); i < levelEnds.getInt(level); i++) {
                int node = visits.node(i);
                double known = sampled.get(node);
                frontier.add(node, visits.value(i) * (known > 0 ? known : diagonal.upperBound(node)));
            }
            frontier.stepAlongArrows(level == 1 ? 0 : SMALL_RETURNS * tolerance / (levels - 1));
        }
    }
}
