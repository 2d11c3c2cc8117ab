package linkpred.measure.laplacian;

import java.util.Arrays;
import linkpred.graph.Graph;
import linkpred.measure.walk.ConjugateGradient;
import linkpred.run.Job;

/**
 * One thread's effective resistances where the {@link Mixing} is quick, by {@link ConjugateGradient} alone. The steps' gains
 * add up to the resistance from below, and the spectral gap bounds what is missing, by the Gauss–Radau rule (Meurant
 * and Tichý, "Error Norm Estimation in the Conjugate Gradient Algorithm").
 */
public final class Resistances {
    /** The rule loses its digits if the bound is close to the true gap. */
    private static final double GAP_SHARE = 0.9;

    private final double gap;
    private final ConjugateGradient gradients;
    private double energy;

    public Resistances(Graph graph, Mixing mixing, Job job) {
        gap = GAP_SHARE * mixing.gap();
        gradients = gradients(graph, job);
    }

    /** Steps in which each node passes on all that it gets, so that what waits are currents. */
    static ConjugateGradient gradients(Graph graph, Job job) {
        return new ConjugateGradient(graph, graph.out(), shares(graph, job), job);
    }

    /** What turns the amount that a node has passed on into its potential. */
    static double[] shares(Graph graph, Job job) {
        return graph.derived().get(Resistances.class, job, step -> {
            double[] inverses = step.doubles(graph.nodeCount());
            Arrays.setAll(inverses, node -> graph.degree(node) == 0 ? 0 : 1 / graph.strength(node));
            return inverses;
        });
    }

    /** Between two nodes of the main component, or NaN if rounding errors stop the steps before the goal. */
    public double between(int first, int second, LaplacianSolver.Goal goal) {
        gradients.support(() -> {
            gradients.start(1, ConjugateGradient.Tracking.WAITING);
            gradients.set(first, 0, 1);
            gradients.set(second, 0, -1);
            energy = stepTo(goal);
        });
        return energy;
    }

    private double stepTo(LaplacianSolver.Goal goal) {
        double sum = 0;
        double longestStride = 1 / gap;
        while (gradients.step(longestStride)) {
            sum += gradients.gain();
            double spare = longestStride - gradients.stride();
            longestStride = spare / (gap * spare + gradients.shrinking());
            if (goal.isMet(sum, longestStride * gradients.squares())) {
                return sum;
            }
        }
        return Double.NaN;
    }
}
