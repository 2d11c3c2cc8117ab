package linkpred.learn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import linkpred.evaluate.Split;
import linkpred.evaluate.Splitter;
import linkpred.graph.Relationships;
import linkpred.run.BadInput;
import linkpred.run.Job;

/**
 * The splits that examples come from. Each fold hides some links, which are its positives, and features come from the
 * rest. Without time this is repeated ten-fold cross-validation, and with time a rolling origin.
 *
 * @param training none of them hides a link that validation hides
 * @param refitOnly these may, so they join only the last fit, once the model has been measured
 */
record Folds(Fold validation, List<Fold> training, List<Fold> refitOnly) {
    /** With time, a fold hides the links that took the graph from this share of its size to all of it. */
    private static final double VISIBLE_SHARE = 0.85;

    private static final int CUTS_PER_PERIOD = 3;
    private static final int PERIODS = 4;
    private static final int MAX_REPEATS = 3;
    private static final int ENOUGH_POSITIVES = 20_000;

    sealed interface Fold {
        default Split split(Splitter splitter, Job job) {
            return switch (this) {
                case Tenth(int index, long seed) -> splitter.tenth(index, seed, job);
                case Period(double from, double until) -> splitter.byTime(from, until, job);
            };
        }
    }

    private record Tenth(int index, long seed) implements Fold {}

    private record Period(double from, double until) implements Fold {}

    static Folds of(Splitter splitter, boolean timed, long seed, Job job) {
        Predicate<Fold> hasPositives = fold -> {
            try (Job step = job.step()) {
                return fold.split(splitter, step).positives().size() > 0;
            }
        };
        return timed ? byTime(splitter, hasPositives, job) : atRandom(splitter.linkCount(), seed, hasPositives);
    }

    /** A large graph needs few tenths, and a small one is shuffled and cut several times. */
    static List<Fold> tenths(int linkCount, long seed) {
        List<Fold> folds = new ArrayList<>();
        double wanted = Math.ceil((double) ENOUGH_POSITIVES * Splitter.TENTHS / linkCount) + 1;
        for (int fold = 0; fold < Math.min(wanted, MAX_REPEATS * Splitter.TENTHS); fold++) {
            folds.add(new Tenth(fold % Splitter.TENTHS, seed + fold / Splitter.TENTHS));
        }
        return folds;
    }

    private static Folds atRandom(int linkCount, long seed, Predicate<Fold> hasPositives) {
        List<Fold> folds = tenths(linkCount, seed);
        int disjoint = Math.min(folds.size(), Splitter.TENTHS);
        List<Fold> training = new ArrayList<>(folds.subList(0, disjoint));
        Fold validation = training.stream()
                .filter(hasPositives)
                .findFirst()
                .orElseThrow(() -> new BadInput("There is nothing to learn from: of the graph's " + linkCount
                        + " links, none would be a candidate if it were hidden. Check `relationshipTypes`,"
                        + " `predictTypes`, `sources`, `targets` and `minDegree`."));
        training.remove(validation);
        return new Folds(validation, training, folds.subList(disjoint, folds.size()));
    }

    /** Overlapping periods, going back from the latest, which is the validation fold. */
    private static Folds byTime(Splitter splitter, Predicate<Fold> hasPositives, Job job) {
        double[] dated = splitter.linkTimes(job);
        double[] times = dated.length == splitter.linkCount()
                ? dated
                : DoubleStream.concat(DoubleStream.of(Relationships.UNDATED), Arrays.stream(dated))
                        .toArray();
        List<Period> periods = new ArrayList<>();
        for (int cut = 0; times.length > 0 && cut <= CUTS_PER_PERIOD * (PERIODS - 1); cut++) {
            double end = times.length * Math.pow(VISIBLE_SHARE, (double) cut / CUTS_PER_PERIOD);
            Period period = endingAt((int) Math.ceil(end) - 1, times);
            if (period.from < period.until
                    && !periods.contains(period)
                    && (!periods.isEmpty() || hasPositives.test(period))) {
                periods.add(period);
            }
        }
        if (periods.isEmpty()) {
            throw new BadInput("There is nothing to learn from: by `timeProperty`, no link appeared later than others"
                    + " between two nodes that were candidates by then. Check `asOf`, `sources`, `targets` and"
                    + " `minDegree`, or leave out `timeProperty` to learn from links that are hidden at random.");
        }
        Period latest = periods.removeFirst();
        Folds folds = new Folds(latest, new ArrayList<>(), new ArrayList<>());
        periods.forEach(period -> (period.until <= latest.from ? folds.training : folds.refitOnly).add(period));
        return folds;
    }

    private static Period endingAt(int last, double[] times) {
        int cut = Math.max(0, (int) Math.ceil((last + 1) * VISIBLE_SHARE) - 1);
        while (cut > 0 && times[cut] == times[last]) {
            cut--;
        }
        return new Period(times[cut], times[last]);
    }

    int count() {
        return 1 + training.size() + refitOnly.size();
    }
}
