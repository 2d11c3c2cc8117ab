package linkpred.linalg.laplacian;

import java.util.Arrays;
import linkpred.graph.Graph;
import linkpred.linalg.ConjugateGradient;
import linkpred.linalg.ConjugateGradient.Tracking;
import linkpred.linalg.laplacian.Laplacian.Range;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Begins a {@link LaplacianSolver}'s solve with the Jacobi preconditioner in place of the Cholesky factor. Such a
 * {@link ConjugateGradient} iteration is several times cheaper and runs on all threads. On a graph that mixes well they
 * do nearly all of the work, which halves the time of an effective resistance; they end as soon as they gain less for
 * their cost than the factor would.
 */
final class JacobiPhase {
    /** The iterations go on while each shrinks the remaining energy at least this much, on average. */
    private static final double SLOWEST_REDUCTION = 0.7;
    /** One iteration may gain this many times more than that, as gains are uneven. */
    private static final double ALLOWANCE = 4;
    /** A longer step shows a bottleneck, across which these iterations would lose digits. */
    private static final double LONGEST_STEP = 30;
    /** The energy that is left is mostly less than this many times what the last iteration gained. */
    private static final double LEFT_PER_GAIN = 5;

    private final Laplacian laplacian;
    private final double[] inverseStrengths;
    private final ConjugateGradient cg;
    private double energy;

    JacobiPhase(Graph graph, Laplacian laplacian, Job job) {
        this.laplacian = laplacian;
        inverseStrengths = graph.derived().get(JacobiPhase.class, job, step -> {
            double[] inverses = step.doubles(graph.nodeCount());
            Arrays.setAll(inverses, node -> graph.degree(node) == 0 ? 0 : 1 / graph.strength(node));
            return inverses;
        });
        cg = new ConjugateGradient(graph, graph.out(), inverseStrengths, job);
    }

    /** Turns a part of the currents into potentials, which are 0 before or null if unwanted. Returns that part's energy. */
    double run(Range range, LaplacianSolver.Goal goal, double[] currents, double @Nullable [] potentials) {
        // An iteration goes over the whole graph.
        if (range.size() < laplacian.size() / 2) {
            return 0;
        }
        energy = 0;
        cg.withThreads(() -> {
            cg.start(1, potentials == null ? Tracking.RESIDUAL : Tracking.ESTIMATE);
            start(range, currents);
            iterate(goal);
        });
        for (int position = range.from(); position < range.to(); position++) {
            int node = laplacian.node(position);
            currents[position] = cg.residual(node);
            if (potentials != null) {
                potentials[position] = cg.estimate(node) * inverseStrengths[node];
            }
        }
        return energy;
    }

    private void start(Range range, double[] currents) {
        for (int position = range.from(); position < range.to(); position++) {
            if (currents[position] != 0) {
                cg.set(laplacian.node(position), 0, currents[position]);
            }
        }
    }

    private void iterate(LaplacianSolver.Goal goal) {
        double expected = Double.POSITIVE_INFINITY;
        while (cg.iterate(LONGEST_STEP)) {
            double gain = cg.energyGain();
            energy += gain;
            if (!(gain < ALLOWANCE * expected) || goal.isMet(energy, LaplacianSolver.SAFETY * LEFT_PER_GAIN * gain)) {
                return;
            }
            expected = SLOWEST_REDUCTION * Math.min(expected, gain);
        }
    }
}
