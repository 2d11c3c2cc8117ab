package linkpred.measure.walk;

import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;

/**
 * Katz's spread, in which every link carries β times its weight. What waits can add to a node no more than β times the length of
 * the node's row, times its own length, over 1 − βλ.
 *
 * @param shares β for each node
 * @param lambda at least the largest eigenvalue without direction, and so at least the matrix's norm
 * @param longestRow for a root, at least the length of every row whose node's score is wanted
 */
@SuppressWarnings("ArrayRecordComponent")
public record KatzOperator(Graph graph, double beta, double[] shares, double lambda, IntToDoubleFunction longestRow)
        implements DiffusionOperator {

    @Override
    public Adjacency links() {
        return graph.out();
    }

    @Override
    public double rate() {
        return beta * lambda;
    }

    @Override
    public double factor(int root, int node) {
        return 1;
    }

    @Override
    public double largestFactor(int root) {
        return 1;
    }

    @Override
    public boolean needsOnlyLength() {
        return true;
    }

    @Override
    public double error(int node, Waiting waiting) {
        Adjacency in = graph.in();
        return error(graph.weighted() ? Math.min(in.strength(node), lambda) : Math.sqrt(in.degree(node)), waiting);
    }

    @Override
    public double largestError(int root, Waiting waiting) {
        return error(longestRow.applyAsDouble(root), waiting);
    }

    /** With direction, the series can converge although the norm promises nothing. */
    private double error(double rowLength, Waiting waiting) {
        if (rowLength == 0) {
            return 0;
        }
        return rate() < 1 ? waiting.length() * Math.sqrt(beta) * rowLength / (1 - rate()) : Double.POSITIVE_INFINITY;
    }
}
