package linkpred.measure.simrank;

import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.score.Rounding;

/** Nodes with one and the same predecessor, and no other. They score exactly the decay, and every other pair less. */
final class Siblings {
    static final int NONE = -1;

    private final Adjacency in;
    private final double score;
    private final double bestOfOthers;

    Siblings(Graph graph, double decay) {
        in = graph.in();
        score = Rounding.toDigits(decay, Rounding.ITERATIVE_DIGITS);
        bestOfOthers = Rounding.toDigits(score * (1 - 1e-6), Rounding.ITERATIVE_DIGITS);
    }

    /** The node's only predecessor, or {@link #NONE}. */
    int parent(int node) {
        return in.degree(node) == 1 ? in.target(in.begin(node)) : NONE;
    }

    boolean are(int one, int other) {
        return parent(one) != NONE && parent(one) == parent(other);
    }

    double score() {
        return score;
    }

    double bestOfOthers() {
        return bestOfOthers;
    }
}
