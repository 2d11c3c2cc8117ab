package linkpred.feature;

import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;

/** One node of a pair, seen without the link that the pair itself may have. */
final class End {
    static final int UNLINKED = -1;

    private final Adjacency links;
    int node;
    /** This node's entry for the other end, or {@link #UNLINKED}. */
    int link = UNLINKED;
    /** The triangles that the pair's link is part of. */
    int lostTriangles;

    End(Adjacency links, int node) {
        this.links = links;
        this.node = node;
    }

    int degree() {
        return links.degree(node) - (link == UNLINKED ? 0 : 1);
    }

    int neighbour(int entry) {
        return links.target(entry);
    }

    void forEach(IntConsumer action) {
        for (int entry = links.begin(node); entry < links.end(node); entry++) {
            if (entry != link) {
                action.accept(entry);
            }
        }
    }

    double sum(IntToDoubleFunction ofEntry) {
        double sum = 0;
        for (int entry = links.begin(node); entry < links.end(node); entry++) {
            sum += entry == link ? 0 : ofEntry.applyAsDouble(entry);
        }
        return sum;
    }

    double mean(IntToDoubleFunction ofEntry) {
        return Formula.ratio(sum(ofEntry), degree());
    }

    /** At least 0. */
    double most(IntToDoubleFunction ofEntry) {
        double most = 0;
        for (int entry = links.begin(node); entry < links.end(node); entry++) {
            most = Math.max(most, entry == link ? 0 : ofEntry.applyAsDouble(entry));
        }
        return most;
    }
}
