package linkpred.measure.path;

/** A search that grows from one node, a step at a time. */
interface GrowingSearch {
    void start(int root);

    /** About how many links its next step reads. */
    long nextCost();
}
