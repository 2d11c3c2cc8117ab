package linkpred.linalg.laplacian;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.linalg.laplacian.DirichletBound.Potentials;
import linkpred.linalg.laplacian.Laplacian.Range;
import linkpred.run.Job;
import linkpred.score.Rounding;
import org.jspecify.annotations.Nullable;

/**
 * The Green's function G of a {@link Laplacian}, by positions (Chung and Yau, "Discrete Green's functions", 2000). Its
 * entry G(s, t) is the potential at t when a unit current flows from s to all nodes in proportion to their strengths,
 * less the mean potential. An exact factor gives its whole diagonal at once. Otherwise each entry of that is a solve,
 * which is done when it is first needed and kept with the graph.
 */
public final class GreensFunction {
    private final Laplacian laplacian;
    /** The bits of each entry; until it is known, those of a lower bound negated, or 0. */
    private final AtomicLongArray diagonal;

    /** The potentials when all nodes feed the ground in proportion to their strengths. At t that is G(g, g) − G(g, t). */
    private final double[] fromAll;
    /** Without an exact factor, the bound of each entry before it is tightened. */
    private final double[] firstBounds;

    private final CholeskyFactor.@Nullable SelectedInverse inverse;

    private GreensFunction(Graph graph, Laplacian laplacian, Function<Job, LaplacianSolver> solvers, Job job) {
        this.laplacian = laplacian;
        fromAll = job.doubles(laplacian.size());
        firstBounds = job.doubles(laplacian.isExact() ? 0 : laplacian.size());
        diagonal = new AtomicLongArray(job.reserveArray(laplacian.size(), Long.BYTES));
        inverse = laplacian.isExact() ? laplacian.factor.invert(job) : null;
        try (Job step = job.step()) {
            LaplacianSolver solver = solvers.apply(step);
            for (int from = 0;
                    from < laplacian.size();
                    from = laplacian.componentOf(from).to()) {
                fillComponent(graph.out(), laplacian.componentOf(from), solver);
            }
        }
    }

    /** Kept with the graph. */
    public static GreensFunction of(Graph graph, Laplacian laplacian, Function<Job, LaplacianSolver> solvers, Job job) {
        return graph.derived()
                .get(GreensFunction.class, job, step -> new GreensFunction(graph, laplacian, solvers, step));
    }

    /** With an exact factor only. */
    public LocalResistance localResistance(Job job) {
        return new LocalResistance(laplacian.factor, Objects.requireNonNull(inverse), job);
    }

    /** With g the ground, G(t, t) is the resistance from t to g, plus 2 G(g, t) − G(g, g). */
    private void fillComponent(Adjacency matrix, Range range, LaplacianSolver solver) {
        int ground = range.ground();
        if (range.size() == 1) {
            keep(ground, 0);
            return;
        }
        double[] potentials = solver.greensRow(ground);
        double atGround = 0;
        for (int position = range.from(); position < ground; position++) {
            fromAll[position] = potentials[ground] - potentials[position];
            atGround += fromAll[position] * (laplacian.strength(position) / range.volume());
        }
        keep(ground, atGround);
        for (int position = range.from(); position < ground; position++) {
            if (inverse != null) {
                keep(position, inverse.diagonal()[position] - 2 * fromAll[position] + atGround);
            } else {
                double toGround = matrix.weightBetween(laplacian.node(position), laplacian.node(ground));
                firstBounds[position] =
                        bound(position, range, Potentials.atOne(laplacian.strength(position), toGround));
            }
        }
    }

    /** The second bound sees what weakly connected parts add to every entry. */
    private double bound(int position, Range range, Potentials potentials) {
        double toGround = potentials.toGround(laplacian.strength(range.ground()));
        double viaGround = (toGround + diagonalAtLeast(range.ground())) / Rounding.SLACK - 2 * fromAll[position];
        return Math.max(potentials.toAll(range.volume()) / Rounding.SLACK, viaGround);
    }

    private void keep(int position, double entry) {
        diagonal.set(position, Double.doubleToRawLongBits(Math.max(entry, Double.MIN_NORMAL)));
    }

    public boolean isKnown(int position) {
        return diagonal.get(position) > 0;
    }

    /** G(t, t) if it {@link #isKnown}, and otherwise a lower bound, which is close for a hub. */
    public double diagonalAtLeast(int position) {
        long bits = diagonal.get(position);
        return bits == 0 ? firstBounds[position] : Math.abs(Double.longBitsToDouble(bits));
    }

    /** Raises the bound of an entry that is not known. */
    public void tighten(int position, DirichletBound dirichlet) {
        if (diagonal.get(position) == 0) {
            Range range = laplacian.componentOf(position);
            Potentials potentials = dirichlet.around(laplacian.node(position), laplacian.node(range.ground()));
            double local = bound(position, range, potentials);
            double plain = firstBounds[position];
            diagonal.compareAndSet(position, 0, Double.doubleToRawLongBits(local > plain ? -local : -plain));
        }
    }

    /** Makes an entry known, unless it turns out to be {@code tooHigh}: then it only raises the bound. */
    public void solveDiagonal(int position, LaplacianSolver solver, DoublePredicate tooHigh) {
        long before = diagonal.get(position);
        if (before <= 0) {
            double energy = solver.greensDiagonal(position, tooHigh);
            if (!tooHigh.test(energy)) {
                keep(position, energy);
            } else if (energy > -Double.longBitsToDouble(before)) {
                diagonal.compareAndSet(position, before, Double.doubleToRawLongBits(-energy));
            }
        }
    }

    /**
     * Puts G(source, ·) into {@code row}. Returns the size of the numbers that it was the difference of, apart from those of
     * the diagonal, so that the caller can tell which digits are sound.
     */
    public double row(int source, LaplacianSolver solver, double[] row) {
        Range range = laplacian.componentOf(source);
        // A current to the ground touches little of the factor on its way there.
        double[] potentials = laplacian.isExact() ? solver.toGround(source) : solver.greensRow(source);
        double mean = 0;
        for (int position = range.from(); position < range.to(); position++) {
            row[position] = potentials[position] - (laplacian.isExact() ? fromAll[position] : 0);
            mean += row[position] * laplacian.strength(position);
        }
        mean /= range.volume();
        for (int position = range.from(); position < range.to(); position++) {
            row[position] -= mean;
        }
        if (!isKnown(source)) {
            keep(source, row[source]);
        }
        return Math.abs(mean) + diagonalAtLeast(range.ground());
    }
}
