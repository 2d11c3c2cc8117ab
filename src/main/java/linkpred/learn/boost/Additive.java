package linkpred.learn.boost;

/** A part of a model's log-odds, which can be split among the features. */
public interface Additive {
    /** Adds its value for each of these rows of a table. */
    void addTo(double[] logOdds, float[][] columns, int from, int to);

    /** Adds each feature's share of a row's value, and returns the rest, which is the same for all rows. */
    double explain(float[][] columns, int row, double[] shares);
}
