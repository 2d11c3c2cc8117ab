package linkpred.measure.laplacian;

import java.util.Arrays;
import linkpred.graph.Graph;
import linkpred.measure.laplacian.Laplacian.Range;
import linkpred.measure.walk.ConjugateGradient;
import linkpred.measure.walk.ConjugateGradient.Tracking;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Begins a {@link LaplacianSolver}'s solve without the factor, by {@link ConjugateGradient} in which each node passes on all that it gets. Such a
 * step is several times cheaper and runs on all threads. On a graph that mixes well these steps do nearly all of the work; they
 * end as soon as they gain less for their cost than the factor would.
 */
final class HeadStart {
    /** The steps go on while each shrinks the remaining energy at least this much, on average. */
    private static final double SLOWEST_SHRINKING = 0.7;
    /** One step may gain this many times more than that, as gains are uneven. */
    private static final double ALLOWANCE = 4;
    /** A longer stride shows a weak link, across which these steps would lose digits. */
    private static final double LONGEST_STRIDE = 30;
    /** The energy that is left is mostly less than this many times what the last step gained. */
    private static final double LEFT_PER_GAIN = 5;

    private final Laplacian laplacian;
    private final double[] shares;
    private final ConjugateGradient gradients;
    private double energy;

    HeadStart(Graph graph, Laplacian laplacian, Job job) {
        this.laplacian = laplacian;
        shares = graph.derived().get(HeadStart.class, job, step -> {
            double[] inverses = step.doubles(graph.nodeCount());
            Arrays.setAll(inverses, node -> graph.degree(node) == 0 ? 0 : 1 / graph.strength(node));
            return inverses;
        });
        gradients = new ConjugateGradient(graph, graph.out(), shares, job);
    }

    /** Turns a part of the currents into potentials, which are 0 before or null if unwanted. Returns that part's energy. */
    double run(Range range, LaplacianSolver.Goal goal, double[] currents, double @Nullable [] potentials) {
        // A step goes over the whole graph.
        if (range.size() < laplacian.size() / 2) {
            return 0;
        }
        energy = 0;
        gradients.support(() -> {
            gradients.start(1, potentials == null ? Tracking.WAITING : Tracking.PASSED);
            start(range, currents);
            step(goal);
        });
        for (int position = range.from(); position < range.to(); position++) {
            int node = laplacian.node(position);
            currents[position] = gradients.waiting(node);
            if (potentials != null) {
                potentials[position] = gradients.passed(node) * shares[node];
            }
        }
        return energy;
    }

    private void start(Range range, double[] currents) {
        for (int position = range.from(); position < range.to(); position++) {
            if (currents[position] != 0) {
                gradients.set(laplacian.node(position), 0, currents[position]);
            }
        }
    }

    private void step(LaplacianSolver.Goal goal) {
        double expected = Double.POSITIVE_INFINITY;
        while (gradients.step(LONGEST_STRIDE)) {
            double gain = gradients.gain();
            energy += gain;
            if (!(gain < ALLOWANCE * expected) || goal.isMet(energy, LaplacianSolver.SAFETY * LEFT_PER_GAIN * gain)) {
                return;
            }
            expected = SLOWEST_SHRINKING * Math.min(expected, gain);
        }
    }
}
