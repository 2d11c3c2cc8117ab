package linkpred.measure.path;

import static linkpred.measure.path.DoubleDoubleVector.lostInProduct;
import static linkpred.measure.path.DoubleDoubleVector.lostInSum;

import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.Overlap;
import linkpred.linalg.Scatter;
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
    private static final int WALK_COST = 2;

    private static final int SEARCH_COST = 16;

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
        if (from != source) {
            source = from;
            budget = WALK_COST * Scatter.twoStepCost(out, source);
        }
        if (budget >= 0) {
            budget -= intersectionCost(target);
            if (budget < 0) {
                walkTwoSteps();
            }
        }
        high = 0;
        low = 0;
        if (budget < 0 && twoSteps != null) {
            gather(twoSteps, target);
        } else {
            intersect(target);
        }
        return Double.isInfinite(high) ? high : Rounding.exact(scorer.atTarget(target, high + low));
    }

    private long intersectionCost(int target) {
        long cost = 0;
        long last = in.degree(target);
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            long middle = out.degree(out.target(entry));
            cost += 1 + Math.min(middle + last, SEARCH_COST * Math.min(middle, last));
        }
        return cost;
    }

    private void intersect(int target) {
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            double first = firstLink(entry);
            for (Overlap both = new Overlap(out, out.target(entry), in, target); both.next(); ) {
                double middle = out.weight(both.leftEntry());
                addWalks(first * middle, lostInProduct(first, middle), both.rightEntry());
            }
        }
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
