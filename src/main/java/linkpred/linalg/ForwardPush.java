package linkpred.linalg;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.linalg.DiffusionOperator.Norms;
import linkpred.run.Job;
import linkpred.run.ScratchPool;

/**
 * The estimate and the residual of a {@link DiffusionSolver} while they are sparse. A push moves a node's residual into
 * its estimate, and adds a multiple of its row to the residual (Andersen, Chung and Lang, "Local graph partitioning
 * using PageRank vectors", 2006). Each round pushes only the residuals that are large for their cost, so work stays
 * near the root while it can.
 */
final class ForwardPush {

    private static final double UNDERFLOW = 1e-300;
    private static final double SAFE_TO_SQUARE = 1e50;
    /** A round pushes a node whose squared residual, for its cost, is above this share of the mean. */
    private static final double PUSHED_SHARE = 0.25;
    /** A round that reads this fraction of the matrix takes as long as an iteration of conjugate gradients. */
    private static final int CG_DIVISOR = 32;
    /** Rounds that grow this many times will soon cover the graph, so they give way that much sooner. */
    private static final int QUICK_GROWTH = 4;

    private static final int LEAST_DENSE_COST = 500;
    private static final int NOISE_PER_REPLACEMENT = 16;
    private static final Norms ONE = new Norms(1, 1, 1);

    private static final ScratchPool<Scratch> POOL =
            new ScratchPool<>(Scratch.BYTES_PER_NODE, Scratch::new, Scratch::clear);

    /** Between two uses, nothing is listed and all numbers are 0. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Scratch(double[] estimate, double[] residual, boolean[] listed, int[] reached) {
        static final int BYTES_PER_NODE = 2 * Double.BYTES + 1 + Integer.BYTES;

        Scratch(int capacity) {
            // One more, as a node is written to the list before it is known to be new.
            this(new double[capacity], new double[capacity], new boolean[capacity], new int[capacity + 1]);
        }

        /** What follows the reached nodes in their list is never listed once they are cleared. */
        void clear() {
            for (int i = 0; i < listed.length && listed[reached[i]]; i++) {
                estimate[reached[i]] = 0;
                residual[reached[i]] = 0;
                listed[reached[i]] = false;
            }
        }
    }

    private final DiffusionOperator operator;
    private final Adjacency matrix;
    private final double[] diagonal;
    private final Job job;
    private final Scratch scratch;
    private final double[] estimate;
    private final double[] residual;
    private final boolean[] listed;
    private final int[] reached;

    private int count;
    private Norms norms = ONE;
    private double reachedCost;
    private double roundCost;
    private boolean converged;
    private int replacements;

    ForwardPush(DiffusionOperator operator, Job job) {
        this.operator = operator;
        this.matrix = operator.matrix();
        this.diagonal = operator.diagonal();
        this.job = job;

        scratch = POOL.borrow(matrix.nodeCount(), job);
        estimate = scratch.estimate;
        residual = scratch.residual;
        listed = scratch.listed;
        reached = scratch.reached;
    }

    static boolean isSignificant(double nodeResidual, double nodeEstimate) {
        return Math.abs(nodeResidual) >= Walks.ROUNDING_ERROR * Math.abs(nodeEstimate) + UNDERFLOW;
    }

    void startAt(int root) {
        clear();
        residual[root] = 1;
        listed[root] = true;
        reached[count++] = root;
        updateNorms();
    }

    void startEverywhere(IntToDoubleFunction rightHandSide) {
        clear();
        reachAll();
        for (int node = 0; node < count; node++) {
            residual[node] = rightHandSide.applyAsDouble(node);
        }
        updateNorms();
    }

    private void reachAll() {
        count = matrix.nodeCount();
        Arrays.setAll(reached, node -> node);
        Arrays.fill(listed, 0, count, true);
    }

    private void clear() {
        scratch.clear();
        count = 0;
        norms = ONE;
        replacements = 0;
    }

    Norms norms() {
        return norms;
    }

    /** Whether every residual is lost in the rounding of its estimate. */
    boolean hasConverged() {
        return converged;
    }

    int reachedCount() {
        return count;
    }

    int reached(int index) {
        return reached[index];
    }

    double solution(int node) {
        return estimate[node] + residual[node];
    }

    /** Whether conjugate gradients would be quicker than the next round. */
    boolean isDense() {
        double cgCost = Ball.sweepCost(matrix) / CG_DIVISOR;
        double ifGrowing = Math.max(cgCost / QUICK_GROWTH, QUICK_GROWTH * roundCost);
        double limit = Math.max(LEAST_DENSE_COST, Math.min(cgCost, ifGrowing));
        if (reachedCost <= limit) {
            return false;
        }
        double cost = count;
        for (int i = 0; i < count && cost <= limit; i++) {
            cost += isLarge(reached[i], 1 / norms.l2(), PUSHED_SHARE / reachedCost)
                    ? SparseRows.cost(matrix, reached[i])
                    : 0;
        }
        return cost > limit;
    }

    private boolean isLarge(int node, double scale, double leastSquarePerCost) {
        double value = residual[node] * scale;
        return value * (value * diagonal[node]) >= leastSquarePerCost * SparseRows.cost(matrix, node);
    }

    /** One round, in which a push moves this multiple of a residual. */
    void pushLarge(double relaxation) {
        pushRound(relaxation, PUSHED_SHARE / reachedCost, 0);
    }

    /** One round over the nodes whose entry of |D r| is at least this. */
    void pushAtLeast(double threshold) {
        pushRound(1, 0, threshold);
    }

    private void pushRound(double relaxation, double leastSquarePerCost, double threshold) {
        job.check();
        double scale = 1 / norms.l2();
        roundCost = count;
        for (int i = 0; i < count; i++) {
            int node = reached[i];
            double value = residual[node];
            double preconditioned = value * diagonal[node];
            if (isLarge(node, scale, leastSquarePerCost)
                    && Math.abs(preconditioned) >= threshold
                    && isSignificant(value, estimate[node])) {
                roundCost += SparseRows.cost(matrix, node);
                estimate[node] += relaxation * value;
                residual[node] -= relaxation * value;
                requireFinite(estimate[node]);
                SparseRows.addRow(matrix, node, relaxation * preconditioned, residual);
                if (count < matrix.nodeCount()) {
                    listNeighbours(node);
                }
            }
        }
        updateNorms();
    }

    private void requireFinite(double value) {
        if (value == Double.POSITIVE_INFINITY) {
            throw operator.overflow();
        }
    }

    private void listNeighbours(int node) {
        int[] targets = matrix.targets();
        int listedCount = count;
        for (int entry = matrix.begin(node), end = matrix.end(node); entry < end; entry++) {
            int target = targets[entry];
            reached[listedCount] = target;
            listedCount += listed[target] ? 0 : 1;
            listed[target] = true;
        }
        count = listedCount;
    }

    void copyTo(ConjugateGradient cg) {
        for (int i = 0; i < count; i++) {
            int node = reached[i];
            cg.set(node, estimate[node], isNoise(node, 0) ? 0 : residual[node]);
        }
    }

    /** {@link #replaceResidual} must follow. */
    void copyEstimateFrom(ConjugateGradient cg) {
        reachAll();
        for (int node = 0; node < count; node++) {
            estimate[node] = cg.estimate(node);
        }
    }

    /** Recomputes the residual from the estimate, so that later pushes correct the rounding errors so far. */
    void replaceResidual(IntToDoubleFunction rightHandSide) {
        for (int i = 0; i < count; i++) {
            residual[reached[i]] = rightHandSide.applyAsDouble(reached[i]) - estimate[reached[i]];
        }
        for (int i = 0; i < count; i++) {
            int node = reached[i];
            if (estimate[node] != 0) {
                SparseRows.addRow(matrix, node, estimate[node] * diagonal[node], residual);
            }
        }
        // The margin grows, so that what was dropped as noise once never comes back.
        replacements++;
        for (int i = 0; i < count; i++) {
            if (isNoise(reached[i], NOISE_PER_REPLACEMENT * replacements)) {
                residual[reached[i]] = 0;
            }
        }
        updateNorms();
    }

    /** Whether a residual is within so many rounding errors of its estimate, beside those of summing its row. */
    private boolean isNoise(int node, double errors) {
        return !isSignificant(residual[node], estimate[node] * (errors + SparseRows.cost(matrix, node) / 4));
    }

    private void updateNorms() {
        double scale = 1 / norms.l1();
        double largest = 0;
        double squares = 0;
        double sum = 0;
        double cost = 0;
        for (int i = 0; i < count; i++) {
            int node = reached[i];
            cost += SparseRows.cost(matrix, node);
            double value = isSignificant(residual[node], estimate[node]) ? Math.abs(residual[node]) : 0;
            double preconditioned = value * diagonal[node];
            largest = preconditioned > largest ? preconditioned : largest;
            squares += (value * scale) * (preconditioned * scale);
            sum += value;
        }
        requireFinite(sum);
        reachedCost = cost;
        converged = largest < Double.MIN_NORMAL;
        if (!converged) {
            norms = new Norms(largest, Math.sqrt(squares) / scale, sum);
            if (sum * scale > SAFE_TO_SQUARE || sum * scale < 1 / SAFE_TO_SQUARE) {
                updateNorms();
            }
        }
    }
}
