package linkpred.linalg;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import linkpred.linalg.ConjugateGradient.Tracking;
import linkpred.linalg.DiffusionOperator.Norms;
import linkpred.run.Job;
import linkpred.run.ScratchPool;

/** The vectors of a {@link ConjugateGradient}, by position, and the loops over a block of them. */
final class CgVectors {
    private final SlicedMatrix matrix;
    private final double[] diagonal;
    final double[] estimate;
    /** From here on, vectors count in units of the first residual's norm. */
    final double[] residual;
    /** D r. */
    final double[] preconditioned;
    /** The search direction, and what a step of length 1 along it adds to the residual. */
    private final double[] direction;

    final double[] residualChange;

    CgVectors(SlicedMatrix matrix, double[] diagonal, Job job) {
        this.matrix = matrix;
        this.diagonal = diagonal;
        estimate = ScratchPool.doubles(matrix.size(), job);
        residual = ScratchPool.doubles(matrix.size(), job);
        preconditioned = ScratchPool.doubles(matrix.size(), job);
        direction = ScratchPool.doubles(matrix.size(), job);
        residualChange = ScratchPool.doubles(matrix.size(), job);
    }

    void clear(int block, Tracking tracking) {
        List<double[]> vectors = tracking == Tracking.RESIDUAL
                ? List.of(residual, preconditioned, residualChange)
                : List.of(residual, preconditioned, residualChange, estimate, direction);
        for (double[] vector : vectors) {
            Arrays.fill(vector, matrix.begin(block), matrix.begin(block + 1), 0);
        }
    }

    /** Returns what this adds to rᵀD r. */
    double set(int position, double x, double r) {
        estimate[position] = x;
        residual[position] = r;
        preconditioned[position] = r * diagonal[position];
        return r * preconditioned[position];
    }

    /**
     * Ends an iteration whose product is in {@link #residualChange}. The loops are apart so that two are vectorised.
     */
    Norms update(int block, double beta, double stepLength, double unit, Tracking tracking) {
        int from = matrix.begin(block);
        int to = matrix.begin(block + 1);
        if (tracking != Tracking.RESIDUAL) {
            updateEstimate(from, to, beta, unit * stepLength);
        }
        updateResidual(from, to, stepLength);
        double l2 = Math.sqrt(sumOfSquares(from, to));
        return tracking == Tracking.ALL_NORMS
                ? allNorms(from, to, l2)
                : new Norms(Double.POSITIVE_INFINITY, l2, Double.POSITIVE_INFINITY);
    }

    private void updateEstimate(int from, int to, double beta, double stepLength) {
        for (int i = from; i < to; i++) {
            double p = residual[i] + beta * direction[i];
            direction[i] = p;
            estimate[i] += stepLength * p;
        }
    }

    private void updateResidual(int from, int to, double stepLength) {
        for (int i = from; i < to; i++) {
            double change = residualChange[i] - residual[i];
            double r = residual[i] + stepLength * change;
            residualChange[i] = change;
            residual[i] = r;
            preconditioned[i] = r * diagonal[i];
        }
    }

    private double sumOfSquares(int from, int to) {
        double even = 0;
        double odd = 0;
        for (int i = from; i < to; i += 4) {
            even += residual[i] * preconditioned[i] + residual[i + 2] * preconditioned[i + 2];
            odd += residual[i + 1] * preconditioned[i + 1] + residual[i + 3] * preconditioned[i + 3];
        }
        return even + odd;
    }

    private Norms allNorms(int from, int to, double l2) {
        double largest = 0;
        double sum = 0;
        for (int i = from; i < to; i++) {
            if (Math.abs(preconditioned[i]) > largest) {
                largest = Math.abs(preconditioned[i]);
            }
            sum += Math.abs(residual[i]);
        }
        return new Norms(largest, l2, sum);
    }

    /** Whether every residual is lost in the rounding of its estimate. */
    boolean hasConverged(double unit) {
        for (int i = 0; i < diagonal.length; i++) {
            if (ForwardPush.isSignificant(unit * residual[i], estimate[i])) {
                return false;
            }
        }
        return true;
    }

    /** The block's nodes whose estimate plus residual is at least this, which is above 0. */
    IntList nodesAtLeast(int block, double least, double unit) {
        IntList nodes = new IntArrayList();
        int end = matrix.begin(block + 1);
        for (int i = next(matrix.begin(block), end, least, unit); i < end; i = next(i + 1, end, least, unit)) {
            nodes.add(matrix.node(i));
        }
        return nodes;
    }

    /** A loop without calls, which compiles to far quicker code. */
    private int next(int from, int to, double least, double unit) {
        for (int i = from; i < to; i++) {
            if (estimate[i] + unit * residual[i] >= least) {
                return i;
            }
        }
        return to;
    }
}
