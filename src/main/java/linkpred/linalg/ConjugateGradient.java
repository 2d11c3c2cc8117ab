package linkpred.linalg;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.IntConsumer;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.linalg.DiffusionOperator.Norms;
import linkpred.run.Job;

/**
 * Solves x = b + AᵀD x by iterations over the whole matrix. For a symmetric A they are conjugate gradients with the
 * Jacobi preconditioner D, in the form of Chronopoulos and Gear ("s-step iterative methods for symmetric linear
 * systems", 1989), which needs one product with the {@link SlicedMatrix} and one pass over the {@link CgVectors}.
 * Otherwise they are Richardson iterations, extrapolated to the end of their geometric series whenever the residual has
 * become nearly an eigenvector. Sums are kept by block, so threads do not change them.
 */
public final class ConjugateGradient {
    /** An extrapolation must promise to leave at most this share of the residual. */
    private static final double LEFT_BY_EXTRAPOLATION = 0.2;

    /** What the iterations keep track of. Each includes those before it, and makes an iteration dearer. */
    public enum Tracking {
        /** The residual and its {@link Norms#l2}. */
        RESIDUAL,
        ESTIMATE,
        ALL_NORMS
    }

    private final boolean symmetric;
    private final SlicedMatrix matrix;
    private final ParallelProduct product;
    private final CgVectors vectors;
    private final Norms[] blockNorms = new Norms[RowPermutation.BLOCKS];
    private Tracking tracking = Tracking.RESIDUAL;

    /** The residual is counted in units of its first norm, so that its squares stay in range. */
    private double unit = 1;

    /** rᵀD r, now and an iteration ago. */
    private double rho;

    private double previousRho;

    /** pᵀD (I − AᵀD) p for the search direction p. */
    private double curvature;

    private double stepLength;
    private boolean extrapolates;

    /** A is the graph's matrix or its transpose. D, by node, must be kept with the graph. */
    public ConjugateGradient(Graph graph, Adjacency adjacency, double[] diagonal, Job job) {
        symmetric = !graph.directed();
        matrix = SlicedMatrix.of(graph, adjacency == graph.out() ? graph.in() : graph.out(), job);
        product = new ParallelProduct(matrix, job);
        double[] permuted = graph.derived()
                .get(List.of(matrix, diagonal), job, step -> matrix.permute(node -> diagonal[node], step));
        vectors = new CgVectors(matrix, permuted, job);
    }

    /** Runs a task that iterates, with the free threads at hand. */
    public void withThreads(Runnable task) {
        product.withThreads(task);
    }

    /** Begins with zeros. The residual that is then {@link #set} should have about this {@link Norms#l2}. */
    public void start(double norm, Tracking wanted) {
        tracking = wanted;
        product.forEachBlock(block -> vectors.clear(block, wanted));
        curvature = 0;
        stepLength = 1;
        extrapolates = true;
        unit = norm;
        rho = 0;
        previousRho = Double.POSITIVE_INFINITY;
    }

    /** At most once for each node, before the first iteration. */
    public void set(int node, double estimate, double residual) {
        rho += vectors.set(matrix.position(node), estimate, residual / unit);
    }

    /**
     * One iteration. Its step length is about 1 unless the system is ill-conditioned.
     *
     * @return false, and no more iterations may follow, if the residual is 0 or the step would be longer than this
     */
    public boolean iterate(double longestStep) {
        if (rho == 0) {
            return false;
        }
        double beta = symmetric ? rho / previousRho : 0;
        double quadraticForm = product.multiply(vectors.preconditioned, beta, vectors.residualChange);
        curvature = rho - quadraticForm - beta * beta * curvature;
        stepLength = symmetric || isWorthExtrapolating() ? rho / curvature : 1;
        if (!(stepLength > 0 && stepLength <= longestStep)) {
            return false;
        }
        product.forEachBlock(block -> blockNorms[block] = vectors.update(block, beta, stepLength, unit, tracking));
        previousRho = rho;
        rho = 0;
        for (Norms block : blockNorms) {
            rho += block.l2() * block.l2();
        }
        return true;
    }

    /** The residual is nearly an eigenvector if its Rayleigh quotient is what the last plain iteration shrank it by. */
    private boolean isWorthExtrapolating() {
        if (stepLength != 1) {
            extrapolates &= rho < previousRho;
            return false;
        }
        double eigenvalue = 1 - curvature / rho;
        double deviation = Math.sqrt(Math.abs(rho / previousRho - eigenvalue * eigenvalue));
        return extrapolates
                && eigenvalue > LEFT_BY_EXTRAPOLATION
                && deviation < LEFT_BY_EXTRAPOLATION * (1 - eigenvalue);
    }

    /** Of the residual after an iteration. A norm that is not tracked is infinite. */
    Norms norms() {
        double max = 0;
        double l1 = 0;
        for (Norms block : blockNorms) {
            max = Math.max(max, block.max());
            l1 += block.l1();
        }
        return new Norms(unit * max, unit * Math.sqrt(rho), unit * l1);
    }

    /** What the last iteration added to the energy bᵀD x. */
    public double energyGain() {
        return unit * unit * previousRho * stepLength;
    }

    /** Whether every residual is lost in the rounding of its estimate. */
    boolean hasConverged() {
        return vectors.hasConverged(unit);
    }

    public double estimate(int node) {
        return vectors.estimate[matrix.position(node)];
    }

    public double residual(int node) {
        return unit * vectors.residual[matrix.position(node)];
    }

    /** Visits the nodes whose estimate plus residual is at least this, which is above 0. */
    void forEachAtLeast(double least, IntConsumer visitor) {
        // Each thread looks through its own blocks: to read another's would take them out of its cache.
        IntList[] found = new IntList[RowPermutation.BLOCKS];
        product.forEachBlock(block -> found[block] = vectors.nodesAtLeast(block, least, unit));
        for (IntList nodes : found) {
            nodes.forEach(visitor);
        }
    }
}
