package linkpred.learn;

import java.util.ArrayList;
import java.util.List;
import linkpred.feature.Shape;
import linkpred.learn.boost.Additive;
import linkpred.learn.boost.Forest;
import linkpred.learn.boost.LogisticRegression;
import linkpred.learn.boost.Term;

/**
 * A pair's log-odds of being a link, from its features: a smooth trend, and trees for what that misses.
 *
 * @param features the names of the columns that the trend and the trees read
 */
public record Model(Shape shape, List<String> features, LogisticRegression trend, Forest forest) implements Additive {
    @Override
    public void addTo(double[] logOdds, float[][] columns, int from, int to) {
        trend.addTo(logOdds, columns, from, to);
        forest.addTo(logOdds, columns, from, to);
    }

    @Override
    public double explain(float[][] columns, int row, double[] shares) {
        return trend.explain(columns, row, shares) + forest.explain(columns, row, shares);
    }

    /** A mean of this model's log-odds and those of one that follows a single feature, which gets this share. */
    Model towards(Model single, double share) {
        List<String> names = new ArrayList<>(features);
        List<Term> terms = new ArrayList<>();
        trend.terms().forEach(term -> terms.add(term.weighing((1 - share) * term.weight())));
        Term added = single.trend.terms().get(0);
        int column = names.indexOf(single.features.get(0));
        if (column < 0) {
            names.addAll(single.features);
            terms.add(added.weighing(share * added.weight()));
        } else {
            // The two terms were scaled on much the same rows, so one can stand for both.
            terms.set(
                    column,
                    added.weighing(share * added.weight() + terms.get(column).weight()));
        }
        double bias = (1 - share) * trend.bias() + share * single.trend.bias();
        return new Model(shape, names, new LogisticRegression(bias, terms), forest.times(1 - share));
    }

    /** Whether it ranks exactly as its only feature does. */
    boolean followsOneFeature() {
        return features.size() == 1
                && forest.trees().isEmpty()
                && trend.terms().get(0).keepsOrder();
    }
}
