package linkpred.measure.walk;

import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.linalg.DiffusionOperator;

/**
 * Katz's system, x = b + βAᵀx. A residual can add to a node's entry no more than β times the norm of the node's column,
 * times its own norm, over 1 − βλ.
 *
 * @param diagonal β for each node
 * @param lambda at least the largest eigenvalue without direction, and so at least the matrix's norm
 * @param largestColumnNorm for a root, at least the norm of every column whose node's score is wanted
 */
@SuppressWarnings("ArrayRecordComponent")
record KatzOperator(Graph graph, double beta, double[] diagonal, double lambda, IntToDoubleFunction largestColumnNorm)
        implements DiffusionOperator {

    @Override
    public Adjacency matrix() {
        return graph.out();
    }

    @Override
    public double rate() {
        return beta * lambda;
    }

    @Override
    public double scale(int root, int node) {
        return 1;
    }

    @Override
    public double largestScale(int root) {
        return 1;
    }

    @Override
    public boolean needsOnlyL2() {
        return true;
    }

    @Override
    public double error(int node, Norms residual) {
        Adjacency in = graph.in();
        return error(graph.weighted() ? Math.min(in.strength(node), lambda) : Math.sqrt(in.degree(node)), residual);
    }

    @Override
    public double largestError(int root, Norms residual) {
        return error(largestColumnNorm.applyAsDouble(root), residual);
    }

    @Override
    public RuntimeException overflow() {
        return Katz.overflow();
    }

    /** With direction, the series can converge although the norm promises nothing. */
    private double error(double columnNorm, Norms residual) {
        if (columnNorm == 0) {
            return 0;
        }
        return rate() < 1 ? residual.l2() * Math.sqrt(beta) * columnNorm / (1 - rate()) : Double.POSITIVE_INFINITY;
    }
}
