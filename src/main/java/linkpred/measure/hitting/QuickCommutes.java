package linkpred.measure.hitting;

import linkpred.graph.Graph;
import linkpred.linalg.Components;
import linkpred.measure.laplacian.LaplacianSolver;
import linkpred.measure.laplacian.Mixing;
import linkpred.measure.laplacian.Resistances;
import linkpred.measure.walk.Precision;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/** One thread's commute times without direction or limit, as far as they need no factor of the Laplacian. */
final class QuickCommutes {
    /** An error below this share of the resistance is lost in rounding. */
    private static final double LEAST_ERROR = 1e-15;

    private final Graph graph;
    private final Precision precision;
    private final Job job;
    private @Nullable Resistances resistances;

    QuickCommutes(Graph graph, Precision precision, Job job) {
        this.graph = graph;
        this.precision = precision;
        this.job = job;
    }

    /** When a resistance in a component of this strength gives all the digits of the commute time. */
    static LaplacianSolver.Goal decided(double volume, Precision precision) {
        return (energy, error) ->
                error < LEAST_ERROR * energy || precision.decides(volume * (energy + error / 2), volume * error / 2);
    }

    /** Or NaN, if they do need it. */
    double steps(int source, int target) {
        Components components = Components.of(graph, job);
        if (components.containing(source) != components.containing(target)) {
            return Double.POSITIVE_INFINITY;
        }
        Mixing mixing = Mixing.of(graph, job);
        if (!mixing.isQuickAround(source)) {
            return Double.NaN;
        }
        resistances = resistances == null ? new Resistances(graph, mixing, job) : resistances;
        return mixing.volume() * resistances.between(source, target, decided(mixing.volume(), precision));
    }
}
