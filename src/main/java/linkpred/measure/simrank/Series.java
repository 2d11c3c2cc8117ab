package linkpred.measure.simrank;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.measure.Scatter;
import linkpred.measure.SparseVector;
import linkpred.run.Job;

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
    private static final double SMALL_VISITS = 0.02;
    private static final double SMALL_RETURNS = 0.08;
    private static final double UNSAMPLED = 0.35;
    private static final double DEVIATION = 0.65 / 3.5;
    /** In a rough sum, levels cost more than samples, so the late levels get all of the error but this. */
    private static final double ROUGH_REST = 0.25;

    private final Graph graph;
    private final Adjacency in;
    private final double decay;
    private final BackSteps steps;
    private final Ceilings ceilings;
    private final Diagonal diagonal;
    private final Wave wave;
    private final Amounts moving;
    /** The walk's decayed chance of being at each node, level after level from the first step. */
    private final Amounts visits;

    private final IntArrayList levelEnds = new IntArrayList();
    private final Amounts variances;
    private final SparseVector sampled;
    /** Holds each node's total of visits until the scores take its place. */
    private final SparseVector sums;

    Series(SeriesScorer scorer, Job job) {
        graph = scorer.graph();
        in = graph.in();
        decay = scorer.decay();
        steps = BackSteps.of(graph, job);
        ceilings = Ceilings.of(graph, decay, job);
        diagonal = new Diagonal(scorer, steps, job);
        wave = new Wave(graph.nodeCount(), job);
        moving = new Amounts(job);
        visits = new Amounts(job);
        variances = new Amounts(job);
        sampled = SparseVector.borrow(graph.nodeCount(), job);
        sums = SparseVector.borrow(graph.nodeCount(), job);
    }

    static double mostLevels(double decay, double tolerance) {
        return Math.ceil(Math.log(LATE_LEVELS * tolerance) / Math.log(decay));
    }

    /** The last sum, by target. */
    SparseVector scores() {
        return sums;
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

    /** Returns the most that the levels which were left out add to a score. */
    private double walk(int source, double tolerance, double lateLimit) {
        visits.clear();
        levelEnds.size(1);
        moving.clear();
        moving.add(source, 1);
        for (int level = 1; ; level++) {
            for (int i = 0; i < moving.size(); i++) {
                double strength = in.strength(moving.node(i));
                moving.set(i, strength == 0 ? 0 : decay * moving.amount(i) / strength);
            }
            wave.step(moving, in, graph.out());
            keepVisits(level == 1 ? 0 : SMALL_VISITS * tolerance * part(level));
            double late = laterLevels(lateLimit / 2);
            if (late <= lateLimit) {
                return late;
            }
        }
    }

    /**
     * The most that the moving amounts can yet add to a score: each by its node's ceiling, but for the one node where the
     * target's walk is. Without direction there is a second bound, as amounts below some multiple of each node's strength
     * stay below it and decay; the multiple is chosen so that they add at most {@code ofDiffuse}.
     */
    private double laterLevels(double ofDiffuse) {
        double multiple = graph.directed() ? 0 : ofDiffuse * (1 - decay) / decay / steps.largestStrength();
        double ofAll = 0;
        double ofExcess = 0;
        double largest = 0;
        for (int i = 0; i < moving.size(); i++) {
            double amount = moving.amount(i);
            double ceiling = ceilings.get(moving.node(i));
            double excess = amount - multiple * in.strength(moving.node(i));
            ofAll += amount * ceiling;
            ofExcess += (excess + Math.abs(excess)) / 2 * ceiling;
            double inPlace = amount * (decay - ceiling);
            largest = inPlace > largest ? inPlace : largest;
        }
        return largest + Math.min(ofAll, ofDiffuse + ofExcess);
    }

    private void keepVisits(double least) {
        for (int i = 0; i < moving.size(); i++) {
            if (moving.amount(i) > least) {
                visits.add(moving.node(i), moving.amount(i));
            }
        }
        levelEnds.add(visits.size());
    }

    /**
     * Let π be a node's total of visits x, and q the largest chance of a step to it. With a variance of v / (q π^1.5) for each
     * node's diagonal, a score's variance is at most v times the sum, over the levels, of the largest x / √π.
     */
    private void sampleDiagonal(double tolerance) {
        sums.clear();
        for (int i = 0; i < visits.size(); i++) {
            sums.add(visits.node(i), visits.amount(i));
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
            double total = sums.get(node);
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
                    largest = Math.max(largest, visits.amount(i) / Math.sqrt(sums.get(visits.node(i))));
                }
            }
            exposure += largest;
        }
        return exposure;
    }

    private void carryBack(double tolerance) {
        moving.clear();
        for (int level = levelEnds.size() - 1; level >= 1; level--) {
            moving.dropBelow(SMALL_RETURNS * tolerance / Math.max(1, levelEnds.size() - 2));
            for (int i = levelEnds.getInt(level - 1); i < levelEnds.getInt(level); i++) {
                int node = visits.node(i);
                moving.add(
                        node,
                        visits.amount(i) * (sampled.get(node) > 0 ? sampled.get(node) : diagonal.upperBound(node)));
            }
            wave.step(moving, graph.out(), in);
            for (int i = 0; i < moving.size(); i++) {
                moving.set(i, moving.amount(i) / in.strength(moving.node(i)));
            }
        }
        sums.clear();
        for (int i = 0; i < moving.size(); i++) {
            sums.add(moving.node(i), Scatter.positive(moving.amount(i)));
        }
    }
}
