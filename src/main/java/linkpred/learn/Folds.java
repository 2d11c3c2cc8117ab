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
 * The ways in which a graph is cut to learn from it. Each hides some links, whose features then come from the rest.
 *
 * @param training none of them hides a link that validation hides
 * @param late these may, so they join only the last fit, once the model has been measured
 */
record Folds(Fold validation, List<Fold> training, List<Fold> late) {
    /** With time, a fold hides the links that took the graph from this share of its size to all of it. */
    private static final double SEEN = 0.85;

    private static final int CUTS_PER_PERIOD = 3;
    private static final int PERIODS = 4;
    private static final int MOST_DEALS = 3;
    private static final int ENOUGH_LINKS = 20_000;

    interface Fold {
        Split of(Splitter splitter, Job job);
    }

    private record Tenth(int index, long seed) implements Fold {
        @Override
        public Split of(Splitter splitter, Job job) {
            return splitter.tenth(index, seed, job);
        }
    }

    private record Period(double from, double until) implements Fold {
        @Override
        public Split of(Splitter splitter, Job job) {
            return splitter.byTime(from, until, job);
        }
    }

    static Folds of(Splitter splitter, boolean timed, long seed, Job job) {
        Predicate<Fold> hidesCandidates = fold -> {
            try (Job step = job.step()) {
                return fold.of(splitter, step).positives().size() > 0;
            }
        };
        return timed ? byTime(splitter, hidesCandidates, job) : atRandom(splitter.linkCount(), seed, hidesCandidates);
    }

    /** A large graph needs few tenths, and a small one is dealt out several times. */
    static List<Fold> tenths(int linkCount, long seed) {
        List<Fold> folds = new ArrayList<>();
        double wanted = Math.ceil((double) ENOUGH_LINKS * Splitter.TENTHS / linkCount) + 1;
        for (int fold = 0; fold < Math.min(wanted, MOST_DEALS * Splitter.TENTHS); fold++) {
            folds.add(new Tenth(fold % Splitter.TENTHS, seed + fold / Splitter.TENTHS));
        }
        return folds;
    }

    private static Folds atRandom(int linkCount, long seed, Predicate<Fold> hidesCandidates) {
        List<Fold> folds = tenths(linkCount, seed);
        int dealt = Math.min(folds.size(), Splitter.TENTHS);
        List<Fold> firstDeal = new ArrayList<>(folds.subList(0, dealt));
        Fold validation = firstDeal.stream()
                .filter(hidesCandidates)
                .findFirst()
                .orElseThrow(() -> new BadInput("There is nothing to learn from: of the graph's " + linkCount
                        + " links, none would be a candidate if it were hidden. Check `relationshipTypes`,"
                        + " `predictTypes`, `sources`, `targets` and `minDegree`."));
        firstDeal.remove(validation);
        return new Folds(validation, firstDeal, folds.subList(dealt, folds.size()));
    }

    /** Overlapping periods, going back from the last one, which validates. */
    private static Folds byTime(Splitter splitter, Predicate<Fold> hidesCandidates, Job job) {
        double[] dated = splitter.linkTimes(job);
        double[] times = dated.length == splitter.linkCount()
                ? dated
                : DoubleStream.concat(DoubleStream.of(Relationships.UNDATED), Arrays.stream(dated))
                        .toArray();
        List<Period> periods = new ArrayList<>();
        for (int cut = 0; times.length > 0 && cut <= CUTS_PER_PERIOD * (PERIODS - 1); cut++) {
            double end = times.length * Math.pow(SEEN, (double) cut / CUTS_PER_PERIOD);
            Period period = endingAt((int) Math.ceil(end) - 1, times);
            if (period.from < period.until
                    && !periods.contains(period)
                    && (!periods.isEmpty() || hidesCandidates.test(period))) {
                periods.add(period);
            }
        }
        if (periods.isEmpty()) {
            throw new BadInput("There is nothing to learn from: by `timeProperty`, no link appeared later than others"
                    + " between two nodes that were candidates by then. Check `asOf`, `sources`, `targets` and"
                    + " `minDegree`, or leave out `timeProperty` to learn from links that are hidden at random.");
        }
        Period last = periods.remove(0);
        return new Folds(
                last,
                List.copyOf(periods.stream()
                        .filter(period -> period.until <= last.from)
                        .toList()),
                List.copyOf(periods.stream()
                        .filter(period -> period.until > last.from)
                        .toList()));
    }

    private static Period endingAt(int last, double[] times) {
        int cut = Math.max(0, (int) Math.ceil((last + 1) * SEEN) - 1);
        while (cut > 0 && times[cut] == times[last]) {
            cut--;
        }
        return new Period(times[cut], times[last]);
    }

    int count() {
        return 1 + training.size() + late.size();
    }
}
