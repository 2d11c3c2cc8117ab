package linkpred.measure.walk;

import linkpred.graph.Adjacency;
import linkpred.graph.Graph;

/**
 * How an amount spreads along links, for {@link Push}: each node passes on a share of all that it gets. What a node gets
 * in the end, times a factor, is its score.
 */
public interface DiffusionOperator {
    /**
     * The size of all that waits to be passed on, without signs.
     *
     * @param largest the largest amount times its node's share
     * @param length the root of the sum of each squared amount times its node's share
     * @param sum the sum of the amounts
     */
    record Waiting(double largest, double length, double sum) {}

    Graph graph();

    /** The graph's links, along the arrows or against them. */
    Adjacency links();

    /** For each node, what a link of weight 1 carries of each amount that it gets. */
    double[] shares();

    /** In the long run, the terms of the series shrink at least by this factor. */
    double rate();

    double factor(int root, int node);

    /** At least the factor of every node. */
    double largestFactor(int root);

    /** Whether the errors follow from the {@link Waiting#length} alone. */
    default boolean needsOnlyLength() {
        return false;
    }

    /** The most that a node's amount, with what waits there, can still change. */
    double error(int node, Waiting waiting);

    /** At least the error of every wanted node's score. */
    double largestError(int root, Waiting waiting);
}
