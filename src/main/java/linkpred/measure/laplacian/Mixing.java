package linkpred.measure.laplacian;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import linkpred.graph.Graph;
import linkpred.linalg.Components;
import linkpred.measure.walk.ConjugateGradient;
import linkpred.run.Job;

/**
 * Whether a walk mixes quickly in the component that holds most of a graph without direction, and if so a lower bound
 * of its spectral gap: the least eigenvalue above 0 of the Laplacian scaled by the strengths.
 *
 * <p>Conjugate gradients are run on random currents, which have a standard normal part along each eigenvector. The
 * steps multiply that part by a polynomial of its eigenvalue, which falls from 1 at 0 to its first root. So once all
 * that is left is tiny beside the polynomial at some gap, no eigenvalue lies below that gap, unless its part was as
 * tiny from the start.
 */
public final class Mixing {
    /** The chance, at most, that the bound is wrong. */
    private static final double RISK = 1e-7;
    /** Below this gap, or beyond these steps, the factor of the {@link Laplacian} is the better way. */
    private static final double LEAST_GAP = 1.0 / 1024;

    private static final int MOST_STEPS = 400;
    private static final double RUNG = Math.sqrt(2);
    /** The steps end with a bound that is at most this many rungs below the highest that may still hold. */
    private static final int RUNGS_GIVEN_UP = 1;

    private static final long SEED = 42;

    private final Components components;
    private final int main;
    private final double volume;
    private final double gap;

    /** Kept with the graph. */
    public static Mixing of(Graph graph, Job job) {
        Components components = Components.of(graph, job);
        return graph.derived().get(Mixing.class, job, step -> new Mixing(graph, components, step));
    }

    private Mixing(Graph graph, Components components, Job job) {
        this.components = components;
        // A step goes over the whole graph.
        main = IntStream.range(0, components.count())
                .filter(component -> components.size(component) > Math.max(1, graph.nodeCount() / 2))
                .findAny()
                .orElse(-1);
        volume = main < 0 ? 0 : sum(graph::strength);
        try (Job step = job.step("Finding how quickly a walk mixes")) {
            gap = main < 0 ? 0 : findGap(graph, step);
        }
    }

    private double sum(IntToDoubleFunction value) {
        double sum = 0;
        for (int place = 0; place < components.size(main); place++) {
            sum += value.applyAsDouble(components.member(main, place));
        }
        return sum;
    }

    private double findGap(Graph graph, Job job) {
        SplittableRandom random = new SplittableRandom(SEED);
        double[] currents = job.doubles(graph.nodeCount());
        Arrays.setAll(currents, node -> random.nextGaussian() * Math.sqrt(graph.strength(node)));
        double surplus = sum(node -> currents[node]) / volume;
        ConjugateGradient gradients = Resistances.gradients(graph, job);
        Ladder ladder = new Ladder();
        gradients.support(() -> {
            gradients.start(1, ConjugateGradient.Tracking.WAITING);
            for (int place = 0; place < components.size(main); place++) {
                int node = components.member(main, place);
                gradients.set(node, 0, currents[node] - surplus * graph.strength(node));
            }
            for (int step = 0; step < MOST_STEPS && ladder.isOpen() && gradients.step(1 / LEAST_GAP); step++) {
                ladder.follow(gradients);
            }
        });
        return ladder.shownGap();
    }

    /** Whether the node is in the main component, and the gap is known. */
    public boolean isQuickAround(int node) {
        return gap > 0 && components.containing(node) == main;
    }

    /** The sum of the main component's strengths. */
    public double volume() {
        return volume;
    }

    double gap() {
        return gap;
    }

    /** Follows the steps' polynomial at a series of gaps, each lower than the one before. */
    private static final class Ladder {
        private static final int RUNGS = (int) Math.round(Math.log(LEAST_GAP) / -Math.log(RUNG)) + 1;

        private final double[] values = new double[RUNGS];
        private final double[] directions = new double[RUNGS];
        private double kept;
        /** The first rung that no root has passed, and the first that is shown to be a bound. */
        private int possible;

        private int shown = RUNGS;

        Ladder() {
            Arrays.fill(values, 1);
        }

        private static double gap(int rung) {
            return Math.pow(RUNG, -rung);
        }

        void follow(ConjugateGradient gradients) {
            double left = Math.sqrt(gradients.squares());
            for (int rung = shown - 1; rung >= possible; rung--) {
                directions[rung] = values[rung] + kept * directions[rung];
                values[rung] -= gradients.stride() * gap(rung) * directions[rung];
                if (values[rung] <= 0) {
                    possible = rung + 1;
                } else if (left < RISK * values[rung]) {
                    shown = rung;
                }
            }
            kept = gradients.shrinking();
        }

        boolean isOpen() {
            return possible < RUNGS && (shown == RUNGS || shown > possible + RUNGS_GIVEN_UP);
        }

        /** Or 0. */
        double shownGap() {
            return shown == RUNGS ? 0 : gap(shown);
        }
    }
}
