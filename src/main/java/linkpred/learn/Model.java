package linkpred.learn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import linkpred.feature.Feature;
import linkpred.feature.FeatureInput;
import linkpred.feature.Features;
import linkpred.feature.Fitted;
import linkpred.feature.Shape;
import linkpred.learn.boost.Examples;
import linkpred.learn.boost.Forest;
import linkpred.learn.boost.LogisticRegression;
import linkpred.learn.boost.QuickScorer;
import linkpred.learn.boost.Term;
import linkpred.measure.Catalog;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * A pair's log-odds of being a link, from its features: a logistic regression plus boosted trees. It is equal only to
 * itself, so it is a cheap key to what is kept for it.
 */
public final class Model {
    private static final int ROWS_FOR_IMPORTANCE = 2000;

    private final Shape shape;
    private final List<String> features;
    private final LogisticRegression linear;
    private final Forest forest;
    private final Fitted fitted;
    private volatile @Nullable QuickScorer quickScorer;

    public Model(Shape shape, List<String> features, LogisticRegression linear, Forest forest, Fitted fitted) {
        this.shape = shape;
        this.features = features;
        this.linear = linear;
        this.forest = forest;
        this.fitted = fitted;
    }

    public Shape shape() {
        return shape;
    }

    /** The names of the columns that the regression and the trees read. */
    public List<String> features() {
        return features;
    }

    public LogisticRegression linear() {
        return linear;
    }

    public Forest forest() {
        return forest;
    }

    /** What its features computed from the graph that it was trained on. */
    public Fitted fitted() {
        return fitted;
    }

    /** The forest, laid out for scoring. The first job to ask holds the memory. */
    public QuickScorer quickScorer(Job job) {
        QuickScorer scorer = quickScorer;
        if (scorer == null) {
            scorer = new QuickScorer(forest, features.size(), job);
            quickScorer = scorer;
        }
        return scorer;
    }

    /** Adds the log-odds of these rows of a table. */
    public void addTo(double[] logOdds, float[][] columns, int from, int to) {
        linear.addTo(logOdds, columns, from, to);
        forest.addTo(logOdds, columns, from, to);
    }

    /** Adds each feature's contribution to a row's log-odds, and returns the rest, which is the same for all rows. */
    public double explain(float[][] columns, int row, double[] contributions) {
        return linear.explain(columns, row, contributions) + forest.explain(columns, row, contributions);
    }

    /** Each feature's mean absolute contribution over these examples, as a share of all features'. */
    double[] importances(Examples examples) {
        double[] sums = new double[features.size()];
        Arrays.fill(sums, Double.MIN_NORMAL);
        for (int row = 0; row < examples.size(); row += 1 + examples.size() / ROWS_FOR_IMPORTANCE) {
            double[] contributions = new double[sums.length];
            explain(examples.columns(), row, contributions);
            Arrays.setAll(sums, feature -> sums[feature] + Math.abs(contributions[feature]));
        }
        double total = Arrays.stream(sums).sum();
        return Arrays.stream(sums).map(sum -> sum / total).toArray();
    }

    Model plusBias(double logOdds) {
        return new Model(shape, features, linear.plusBias(logOdds), forest, fitted);
    }

    /** With what its features compute from the input's graph. The job holds that. */
    Model fittedTo(FeatureInput input, Catalog measures, Job job) {
        List<Feature> own =
                features.stream().map(new Features(shape, measures)::named).toList();
        return new Model(shape, features, linear, forest, Fitted.of(own, input, job));
    }

    /** A weighted mean of this model's log-odds and those of a model of one feature, which gets this share. */
    Model blend(Model single, double share) {
        List<String> names = new ArrayList<>(features);
        List<Term> terms = new ArrayList<>();
        linear.terms().forEach(term -> terms.add(term.withWeight((1 - share) * term.weight())));
        Term added = single.linear.terms().getFirst();
        int column = names.indexOf(single.features.getFirst());
        if (column < 0) {
            names.addAll(single.features);
            terms.add(added.withWeight(share * added.weight()));
        } else {
            // The two terms were standardised on much the same rows, so one can stand for both.
            terms.set(
                    column,
                    added.withWeight(share * added.weight() + terms.get(column).weight()));
        }
        double bias = (1 - share) * linear.bias() + share * single.linear.bias();
        return new Model(shape, names, new LogisticRegression(bias, terms), forest.times(1 - share), Fitted.NONE);
    }

    /** Whether it ranks exactly as its only feature does. */
    boolean followsOneFeature() {
        return features.size() == 1
                && forest.trees().isEmpty()
                && linear.terms().getFirst().isIncreasing();
    }
}
