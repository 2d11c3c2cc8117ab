package linkpred.learn.boost;

/** One summand of an additive model's log-odds. */
public sealed interface ModelPart permits LogisticRegression, Forest, Tree {
    /** Adds its value for each of these rows of a table. */
    void addTo(double[] logOdds, float[][] columns, int from, int to);

    /** Adds each feature's contribution to a row's value, and returns the rest, which is the same for all rows. */
    double explain(float[][] columns, int row, double[] contributions);
}
