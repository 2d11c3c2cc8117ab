package linkpred.score;

/** The loops of a {@link Scorer}, with their scratch space. One thread uses it at a time. */
public interface Kernel {
    /** The score of two different nodes, linked or not. */
    double score(int source, int target);

    /** Offers, once each and in any order, at least every target with evidence that can count in this row. */
    void fill(Collector row);
}
