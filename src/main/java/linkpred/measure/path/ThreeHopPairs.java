package linkpred.measure.path;

import static linkpred.measure.path.DoubleDoubleVector.lostInProduct;
import static linkpred.measure.path.DoubleDoubleVector.lostInSum;

import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.Overlap;
import linkpred.linalg.Scatter;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;
import linkpred.score.Rounding;
import org.jspecify.annotations.Nullable;

/**
 * The final three-hop score of one pair at a time, summed in {@link DoubleDoubleVector double-double} arithmetic. A
 * source's first pairs intersect neighbourhoods, which costs little even beside a hub. Once they have cost as much as
 * it would to walk two steps from the source, it does that, and each further target costs its degree.
 */
final class ThreeHopPairs {
    /** In steps of a merge: one link walked into a double-double vector, and one search in a long row. */
    private static final int WALK_COST = 8;

    private static final int SEARCH_COST = 16;
    /** Given pairs come in runs of one source, so walking pays sooner for them than for a row's few close calls. */
    private static final int GIVEN_PAIR_FACTOR = 4;

    private final ThreeHopScorer scorer;
    private final Graph graph;
    private final Adjacency out;
    private final Adjacency in;
    private final Job job;
    private @Nullable DoubleDoubleVector twoSteps;
    private int source = -1;
    private long budget;
    private double high;
    private double low;

    ThreeHopPairs(ThreeHopScorer scorer, Job job) {
        this.scorer = scorer;
        this.graph = scorer.graph();
        this.out = graph.out();
        this.in = graph.in();
        this.job = job;
    }

    double score(int from, int target) {
        return score(from, target, null);
    }

    /** @param reached if it is at hand, a vector that is above 0 at the nodes two steps from the source */
    double score(int from, int target, @Nullable SparseVector reached) {
        if (from != source) {
            source = from;
            budget = WALK_COST * Scatter.twoStepCost(out, source);
        }
        if (budget >= 0) {
            budget -= reached == null ? GIVEN_PAIR_FACTOR * costByFirst(target) : costBySecond(target, reached);
            if (budget < 0) {
                walkTwoSteps();
            }
        }
        high = 0;
        low = 0;
        if (budget < 0 && twoSteps != null) {
            gather(twoSteps, target);
        } else if (reached == null) {
            intersectByFirst(target);
        } else {
            intersectBySecond(target, reached);
        }
        return high == 0 || Double.isInfinite(high)
                ? high
                : Rounding.exact(scorer.atTarget(target, high + low) / scorer.sourceDivisor(source));
    }

    private static long intersectionCost(long length, long otherLength) {
        return 1 + Math.min(length + otherLength, SEARCH_COST * Math.min(length, otherLength));
    }

    private long costByFirst(int target) {
        long cost = 0;
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            cost += intersectionCost(out.degree(out.target(entry)), in.degree(target));
        }
        return cost;
    }

    /** For each first middle node, finds the second ones. */
    private void intersectByFirst(int target) {
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            double first = firstLink(entry);
            for (Overlap both = new Overlap(out, out.target(entry), in, target); both.next(); ) {
                addWalk(first, out.weight(both.leftEntry()), both.rightEntry());
            }
        }
    }

    private long costBySecond(int target, SparseVector reached) {
        long cost = 0;
        for (int entry = in.begin(target); entry < in.end(target); entry++) {
            cost += reached.get(in.target(entry)) > 0
                    ? intersectionCost(out.degree(source), in.degree(in.target(entry)))
                    : 0;
        }
        return cost;
    }

    /** For each second middle node, finds the first ones. */
    private void intersectBySecond(int target, SparseVector reached) {
        for (int entry = in.begin(target); entry < in.end(target); entry++) {
            if (reached.get(in.target(entry)) > 0) {
                for (Overlap both = new Overlap(out, source, in, in.target(entry)); both.next(); ) {
                    addWalk(firstLink(both.leftEntry()), in.weight(both.rightEntry()), entry);
                }
            }
        }
    }

    private void addWalk(double first, double middle, int lastEntry) {
        addWalks(first * middle, lostInProduct(first, middle), lastEntry);
    }

    private void walkTwoSteps() {
        DoubleDoubleVector sums = twoSteps == null ? new DoubleDoubleVector(graph.nodeCount(), job) : twoSteps;
        twoSteps = sums;
        sums.clear();
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            int node = out.target(entry);
            double first = firstLink(entry);
            for (int next = out.begin(node), end = out.end(node); next < end; next++) {
                int slot = sums.slotOf(out.target(next));
                double middle = out.weight(next);
                sums.add(
                        slot == DoubleDoubleVector.ABSENT ? sums.insert(out.target(next)) : slot,
                        first * middle,
                        lostInProduct(first, middle));
            }
        }
    }

    private double firstLink(int entry) {
        job.checkAt(entry);
        return scorer.through(out.target(entry), out.weight(entry));
    }

    private void gather(DoubleDoubleVector sums, int target) {
        for (int entry = in.begin(target), end = in.end(target); entry < end; entry++) {
            int slot = sums.slotOf(in.target(entry));
            if (slot != DoubleDoubleVector.ABSENT) {
                addWalks(sums.high(slot), sums.low(slot), entry);
            }
        }
    }

    /** Adds walks of two steps, continued by one of the target's links. */
    private void addWalks(double walksHigh, double walksLow, int lastEntry) {
        double last = scorer.through(in.target(lastEntry), in.weight(lastEntry));
        double product = walksHigh * last;
        low += lostInSum(high, product) + lostInProduct(walksHigh, last) + walksLow * last;
        high += product;
    }
}
