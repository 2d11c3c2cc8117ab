package linkpred.measure.solve;

import linkpred.graph.Adjacency;

/**
 * How an amount spreads along links, for {@link Push}: each node passes on a share of all that it gets. What a node gets
 * in the end, times a factor, is its score.
 */
public interface Spread {
    /**
     * The size of all that waits to be passed on.
     *
     * @param largest the most units at one node
     * @param euclidean the root of the sum of each node's squared units times its {@link Push#cost}
     * @param sum the sum of the amounts, without their signs
     */
    record Waiting(double largest, double euclidean, double sum) {}

    Adjacency links();

    /** What a link of weight 1 carries of each amount that this node gets. */
    double share(int node);

    /** Above 0. What waits at a node is passed on the sooner, the more of these units it is. */
    double unit(int node);

    /** From 1 and below 2: how many times what waits is passed on. More than 1 is safe only without direction. */
    double relaxation();

    double factor(int root, int node);

    /** The most that a node's amount, with what waits there, can still change. */
    double error(int node, Waiting waiting);

    /** At least every node's error times its factor. */
    double largestError(int root, Waiting waiting);
}
