package linkpred.learn;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import linkpred.evaluate.Splitter;
import linkpred.feature.Shape;
import linkpred.learn.boost.Booster;
import linkpred.learn.boost.Examples;
import linkpred.learn.boost.Forest;
import linkpred.learn.boost.LogisticRegression;
import linkpred.learn.boost.Term;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/** Fits models to the drawn rows. Columns are named by their places among the offered features. */
final class Learner {
    /** The last fit has more rows than the one that stopped early, and they bear more trees. */
    private static final double MORE_TREES = 1.2;
    /** Keeps a measure's order even where the rows say nothing for it. */
    private static final double LEAST_WEIGHT = 0.01;

    /** Links come in clumps, and folds overlap, so the rows say less than their number suggests. */
    private static final double RIDGE_PER_LINK = 0.02;
    /** The trend attends fully to the pairs that are as likely as this share of the links. */
    private static final double LIKELY_SHARE = 0.3;

    /** Trees learn a little from the unlikely pairs too, but only the likely ones decide how many trees stay. */
    private static final double LEAST_CHANCE = 0.05;

    private static final double MOST_RIDGE = 200;
    /** More than this would be the noise of a small graph. */
    private static final double LARGEST_SHIFT = 0.3;

    private static final int SHIFT_ROUNDS = 5;
    private static final int ROWS_FOR_IMPORTANCE = 2000;

    private final TrainingSet lessons;
    private final Shape shape;
    private final List<String> names;
    private final int[] selected;
    private final long seed;
    /** With time, a first fit to all rows, and the log-odds from which it calls a pair likely. */
    private @Nullable LogisticRegression pilot;

    private double likely;
    private double latestLevel;

    Learner(TrainingSet lessons, Shape shape, List<String> names, int[] selected, long seed, Job job) {
        this.lessons = lessons;
        this.shape = shape;
        this.names = names;
        this.selected = selected;
        this.seed = seed;
        if (shape.timed()) {
            try (Job step = job.step()) {
                pilot = fitPilot(step);
            }
        }
    }

    /** Some periods are busier than others. That goes into their offsets, so that no feature is bent to explain it. */
    private LogisticRegression fitPilot(Job job) {
        Examples table = DrawnPairs.table(lessons.all, selected, job);
        LogisticRegression trend = LogisticRegression.fit(table, row -> 1, ridge(table), job);
        Examples scored = table.after(trend, job);
        int from = 0;
        for (List<DrawnPairs> fold : lessons.all) {
            int to = from + fold.stream().mapToInt(rows -> rows.labels.length).sum();
            double shift = scored.level(from, to);
            fold.forEach(rows -> Arrays.setAll(rows.offsets, row -> rows.offsets[row] + shift));
            // The last fold is the latest, and its level is the one to predict at.
            latestLevel = shift;
            from = to;
        }
        double[] ofLinks = table.positives()
                .mapToDouble(row -> scored.offsets()[row] - table.offsets()[row])
                .sorted()
                .toArray();
        likely = ofLinks.length == 0 ? 0 : ofLinks[(int) ((1 - LIKELY_SHARE) * ofLinks.length)];
        return trend;
    }

    private static double ridge(Examples table) {
        return Math.min(MOST_RIDGE, 1 + RIDGE_PER_LINK * table.positives().count());
    }

    /** From the training rows alone, with as many trees as help on the validation rows. */
    Model first(Job job) {
        try (Job step = job.step()) {
            Examples training = DrawnPairs.table(lessons.training, selected, step);
            LogisticRegression trend = trend(training, step);
            Examples validation =
                    DrawnPairs.table(lessons.validation, selected, step).after(trend, step);
            return model(
                    selected,
                    trend,
                    booster()
                            .fit(
                                    likelier(training.after(trend, step), LEAST_CHANCE, step),
                                    likelier(validation, 0, step),
                                    seed,
                                    step));
        }
    }

    /** From all rows. */
    Model last(int trees, Job job) {
        try (Job step = job.step()) {
            Examples all = DrawnPairs.table(lessons.all, selected, step);
            LogisticRegression trend = trend(all, step);
            Booster booster = booster().withMostTrees((int) (MORE_TREES * trees));
            return model(
                    selected,
                    raised(trend, latestLevel),
                    booster.fit(likelier(all.after(trend, step), LEAST_CHANCE, step), null, seed, step));
        }
    }

    /** The future drifts, so with time few trees pass validation, and they must be careful ones. */
    private Booster booster() {
        return shape.timed() ? Booster.DEFAULT : Booster.BOLD;
    }

    /** One measure, turned into a probability. */
    Model following(int column, Job job) {
        try (Job step = job.step()) {
            int[] columns = {column};
            Examples all = DrawnPairs.table(lessons.all, columns, step);
            LogisticRegression fitted = LogisticRegression.fit(all, row -> 1, 1, step);
            Term term = fitted.terms().get(0);
            LogisticRegression rising = new LogisticRegression(
                    fitted.bias(),
                    List.of(term.weighing(Math.max(LEAST_WEIGHT, term.weight())).unbounded()));
            return levelled(model(columns, rising, Forest.EMPTY), step);
        }
    }

    /** The same ranking, with probabilities that add up to the number of links. */
    Model levelled(Model model, Job job) {
        try (Job step = job.step()) {
            Examples scored =
                    DrawnPairs.table(lessons.all, columnsOf(model), step).after(model, step);
            LogisticRegression trend = raised(model.trend(), scored.level(0, scored.size()) + latestLevel);
            return new Model(shape, model.features(), trend, model.forest());
        }
    }

    /**
     * Every fold is sparser than the graph that will be predicted on, and its features do not tell all of the difference.
     * So the probabilities are shifted until, over today's non-links, they add up to a missing tenth: a ninth of the links.
     */
    Model forToday(Model model, Job job) {
        try (Job step = job.step()) {
            Examples rows = DrawnPairs.table(lessons.today, columnsOf(model), step);
            double[] logOdds = step.doubles(rows.size());
            rows.addTo(logOdds, model, step);
            double missing = rows.positives().count() * Splitter.TENTHS / (Splitter.TENTHS - 1.0);
            double shift = 0;
            for (int round = 0; missing > 0 && round < SHIFT_ROUNDS; round++) {
                double expected = 0;
                for (int row = 0; row < logOdds.length; row++) {
                    expected += rows.labels()[row]
                            ? 0
                            : Examples.probability(logOdds[row] + shift) * Math.exp(rows.offsets()[row]);
                }
                shift = Math.max(-LARGEST_SHIFT, Math.min(LARGEST_SHIFT, shift + Math.log(missing / expected)));
            }
            return new Model(shape, model.features(), raised(model.trend(), shift), model.forest());
        }
    }

    private int[] columnsOf(Model model) {
        return model.features().stream().mapToInt(names::indexOf).toArray();
    }

    /**
     * The future drifts away from the past, so few trees pass validation and the trend decides the top of the ranking. It
     * therefore attends to the likely pairs, and not to the many links that come as a surprise.
     */
    private LogisticRegression trend(Examples table, Job job) {
        return LogisticRegression.fit(table, emphasis(table, job), ridge(table), job);
    }

    private IntToDoubleFunction emphasis(Examples table, Job job) {
        if (pilot == null) {
            return row -> 1;
        }
        double[] logOdds = job.doubles(table.size());
        table.addTo(logOdds, pilot, job);
        return row -> Math.min(1, Math.exp(logOdds[row] - likely));
    }

    /** The rows, each kept with the chance of its emphasis. */
    private Examples likelier(Examples table, double leastChance, Job job) {
        IntToDoubleFunction emphasis = emphasis(table, job);
        return table.only(
                row -> HashRandom.uniform(seed, row) < Math.max(leastChance, emphasis.applyAsDouble(row)), job);
    }

    private static LogisticRegression raised(LogisticRegression trend, double logOdds) {
        return new LogisticRegression(trend.bias() + logOdds, trend.terms());
    }

    private Model model(int[] columns, LogisticRegression trend, Forest forest) {
        return new Model(shape, IntStream.of(columns).mapToObj(names::get).toList(), trend, forest);
    }

    /** Each of the model's features' share of how far they all move the log-odds of the validation rows. */
    double[] importances(Model model, Job job) {
        int[] columns = columnsOf(model);
        double[] sums = new double[columns.length];
        Arrays.fill(sums, Double.MIN_NORMAL);
        try (Job step = job.step()) {
            Examples table = DrawnPairs.table(lessons.validation, columns, step);
            for (int row = 0; row < table.size(); row += 1 + table.size() / ROWS_FOR_IMPORTANCE) {
                double[] shares = new double[columns.length];
                model.explain(table.columns(), row, shares);
                Arrays.setAll(sums, feature -> sums[feature] + Math.abs(shares[feature]));
            }
        }
        double total = Arrays.stream(sums).sum();
        return Arrays.stream(sums).map(sum -> sum / total).toArray();
    }
}
