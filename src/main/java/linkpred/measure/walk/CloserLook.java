package linkpred.measure.walk;

import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import linkpred.graph.Adjacency;
import linkpred.linalg.Ball;
import linkpred.linalg.Scatter;
import linkpred.linalg.SparseRows;
import linkpred.linalg.SparseVector;
import linkpred.linalg.Walks;
import linkpred.run.Job;

/**
 * Decides the last few Katz scores by going to meet what waits, a hop or two back from each target. That mostly spares
 * the {@link ConjugateGradient} their last step. With B the matrix times β, ρ its norm and r what waits, the walks that are yet
 * to go add y (I − B)⁻¹ r to a score, where y is the walks back from the target. That inverse is within ρ / (1 − ρ²) of
 * the number 1 / (1 − ρ²), and each hop makes y shorter.
 */
final class CloserLook {
    /** Following this fraction of the links back takes half as long as a step. */
    private static final int HALF_STEP_DIVISOR = 20;
    /** The second hop mostly shrinks an error by ρ times this. */
    private static final double SECOND_SHRINKING = 0.25;

    private final KatzOperator spread;
    private final Adjacency back;
    private final double budget;
    private final Walks walks;
    private final IntList undecided = new IntArrayList();
    private final Int2DoubleMap decided = new Int2DoubleOpenHashMap();

    CloserLook(KatzOperator spread, Job job) {
        this.spread = spread;
        back = spread.graph().in();
        budget = Ball.sweepCost(back) / HALF_STEP_DIVISOR;
        walks = new Walks(back.nodeCount(), job);
    }

    /** For another root. */
    void forget() {
        decided.clear();
    }

    /** The reported score, or NaN unless a look has decided it. */
    double decided(int node) {
        return decided.getOrDefault(node, Double.NaN);
    }

    /** Whether all these scores are decided afterwards. It looks only if that is likely, and quicker than a step. */
    boolean decidesAll(IntList nodes, Approximation scores, ConjugateGradient gradients, Precision precision) {
        double byOneHop = spread.rate() / (1 + spread.rate());
        double byTwoHops = byOneHop * spread.rate() * SECOND_SHRINKING;
        double cost = 0;
        undecided.clear();
        for (int i = 0; i < nodes.size(); i++) {
            int node = nodes.getInt(i);
            if (Double.isNaN(scores.decided(node, precision))) {
                double estimate = scores.estimate(node);
                double error = scores.error(node);
                if (!precision.decides(estimate, byTwoHops * error)) {
                    return false;
                }
                cost += SparseRows.NODE_COST
                        + (precision.decides(estimate, byOneHop * error)
                                ? back.degree(node)
                                : Scatter.twoStepCost(back, node));
                if (cost > budget) {
                    return false;
                }
                undecided.add(node);
            }
        }
        return undecided.intStream().allMatch(node -> decides(node, scores.estimate(node), gradients, precision));
    }

    private boolean decides(int node, double estimate, ConjugateGradient gradients, Precision precision) {
        double centre = 1 / (1 - spread.rate() * spread.rate());
        double errorPerLength = spread.rate() * centre * gradients.size().length() / Math.sqrt(spread.beta());
        double sum = estimate;
        walks.start(node);
        for (int hop = 0; hop == 0 || (hop == 1 && Scatter.twoStepCost(back, node) <= budget); hop++) {
            SparseVector before = walks.ends();
            walks.step(back, end -> spread.beta() * before.get(end));
            double met = meet(walks.ends(), gradients);
            double score = precision.ifDecided(sum + centre * met, errorPerLength * length(walks.ends()));
            if (!Double.isNaN(score)) {
                decided.put(node, score);
                return true;
            }
            sum += met;
        }
        return false;
    }

    private static double meet(SparseVector ends, ConjugateGradient gradients) {
        double sum = 0;
        for (int i = 0; i < ends.size(); i++) {
            sum += ends.get(ends.node(i)) * gradients.waiting(ends.node(i));
        }
        return sum;
    }

    /** Scaled by the sum, as the squares could underflow. */
    private static double length(SparseVector ends) {
        double sum = Double.MIN_NORMAL;
        for (int i = 0; i < ends.size(); i++) {
            sum += ends.get(ends.node(i));
        }
        double scale = 1 / sum;
        double squares = 0;
        for (int i = 0; i < ends.size(); i++) {
            double share = ends.get(ends.node(i)) * scale;
            squares += share * share;
        }
        return sum * Math.sqrt(squares);
    }
}
