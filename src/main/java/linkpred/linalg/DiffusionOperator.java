package linkpred.linalg;

import linkpred.graph.Adjacency;
import linkpred.graph.Graph;

/**
 * The linear system x = b + AᵀD x that a {@link DiffusionSolver} solves, where A is an adjacency matrix and D is
 * diagonal, with bounds on the error that a residual leaves. The entries of x are read through a {@link #scale}.
 */
public interface DiffusionOperator {
    /**
     * The norms of a residual r.
     *
     * @param max the largest entry of |D r|
     * @param l2 √(rᵀD r)
     * @param l1 the sum of |r|
     */
    record Norms(double max, double l2, double l1) {}

    Graph graph();

    /** A: the graph's matrix or its transpose. */
    Adjacency matrix();

    /** D, by node. It must be kept with the graph. */
    double[] diagonal();

    /** At least the spectral radius of AᵀD, by which the terms of the Neumann series shrink. */
    double rate();

    /** What a node's entry of x is multiplied by, where b is the root's unit vector. */
    double scale(int root, int node);

    /** At least the scale of every node. */
    double largestScale(int root);

    /** Whether the errors follow from {@link Norms#l2} alone. */
    default boolean needsOnlyL2() {
        return false;
    }

    /** How far a node's estimate plus its residual can be from its entry of x. */
    double error(int node, Norms residual);

    /** At least the scaled error of every entry that is wanted. */
    double largestError(int root, Norms residual);

    /** What to throw if x exceeds the largest double. */
    default RuntimeException overflow() {
        return new ArithmeticException("The solution exceeds 1e308.");
    }
}
