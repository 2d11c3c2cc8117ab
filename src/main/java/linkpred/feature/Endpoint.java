package linkpred.feature;

import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;

/** One node of a pair, seen without the link that the pair itself may have. A link is a place in the node's row. */
final class Endpoint {
    static final int UNLINKED = -1;

    private final Adjacency links;
    int node;
    /** The link to the other end, or {@link #UNLINKED}. */
    int ownLink = UNLINKED;
    /** The triangles that this link is part of. */
    int lostTriangles;

    Endpoint(Adjacency links, int node) {
        this.links = links;
        this.node = node;
    }

    int degree() {
        return links.degree(node) - (ownLink == UNLINKED ? 0 : 1);
    }

    int neighbour(int link) {
        return links.target(links.begin(node) + link);
    }

    double sumOverLinks(IntToDoubleFunction ofLink) {
        double sum = 0;
        for (int link = 0, count = links.degree(node); link < count; link++) {
            sum += link == ownLink ? 0 : ofLink.applyAsDouble(link);
        }
        return sum;
    }

    double sum(EdgeValues values) {
        double[] row = values.of(node);
        double sum = 0;
        for (int link = 0, count = links.degree(node); link < count; link++) {
            sum += link == ownLink ? 0 : row[link];
        }
        return sum;
    }

    /** The sum of a function of each link's value. */
    double sum(EdgeValues values, DoubleUnaryOperator term) {
        double[] row = values.of(node);
        return sumOverLinks(link -> term.applyAsDouble(row[link]));
    }

    /** The mean of a function of each neighbour, or 0. */
    double meanOfNeighbours(IntToDoubleFunction ofNode) {
        return Formula.ratio(sumOverLinks(link -> ofNode.applyAsDouble(neighbour(link))), degree());
    }

    /** −∞ if there is no link. */
    double max(EdgeValues values) {
        return extreme(values, 1);
    }

    /** ∞ if there is no link. */
    double min(EdgeValues values) {
        return -extreme(values, -1);
    }

    private double extreme(EdgeValues values, double sign) {
        double[] row = values.of(node);
        double most = Double.NEGATIVE_INFINITY;
        for (int link = 0, count = links.degree(node); link < count; link++) {
            most = link == ownLink ? most : Math.max(most, sign * row[link]);
        }
        return most;
    }
}
