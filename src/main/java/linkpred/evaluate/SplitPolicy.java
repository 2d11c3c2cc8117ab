package linkpred.evaluate;

import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import linkpred.graph.History;
import linkpred.graph.Moment;
import linkpred.graph.Nodes;
import linkpred.graph.Pairs;
import linkpred.graph.Relationships;
import linkpred.rank.Candidates;
import linkpred.run.BadInput;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/** Which links an evaluation hides. A split that leaves nothing to predict is refused, with its cause. */
public sealed interface SplitPolicy {
    /**
     * A split with at least one positive.
     *
     * @param absentUntil no hidden link was in the graph up to this time, so a model that saw no later one is fair
     */
    record Result(Split split, double absentUntil) {}

    /** The job holds the split's memory. */
    Result split(History history, Candidates question, Job job);

    /** A share of the links, at random. */
    record Holdout(double share, long seed) implements SplitPolicy {
        @Override
        public Result split(History history, Candidates question, Job job) {
            Split split = withLinks(history, question, job).holdout(share, seed, job);
            requirePositives(split, "that `holdout: " + share + "` hides", "change `holdout` or `randomSeed`");
            return new Result(split, Relationships.UNDATED);
        }
    }

    /** The links that first appear after {@code asOf}, or else after the default cutoff, and up to {@code until}. */
    record Temporal(@Nullable Moment asOf, @Nullable Moment until) implements SplitPolicy {
        @Override
        public Result split(History history, Candidates question, Job job) {
            Splitter splitter = withLinks(history, question, job);
            double end = until == null ? Double.POSITIVE_INFINITY : until.value();
            String upTo = until == null ? "" : " up to `until`, " + until + ",";
            if (asOf == null) {
                double cutoff = splitter.defaultCutoff(end, job)
                        .orElseThrow(() -> nothingToPredict("at no time does a later link" + upTo
                                + " join a source and a target that already have `minDegree` (" + question.minDegree()
                                + ") neighbours. " + range(splitter.linkTimes(job), history.dates())
                                + ". Leave out `timeProperty` to hide links at random"));
                return new Result(splitter.byTime(cutoff, end, job), cutoff);
            }
            requireInRange(asOf, history);
            Split split = splitter.byTime(asOf.value(), end, job);
            if (split.positives().size() + split.unpredictable() == 0) {
                throw nothingToPredict("no link to predict" + upTo + " first appears after `asOf`, " + asOf + ". "
                        + range(splitter.linkTimes(job), history.dates()) + ". Change `asOf`, or leave it out");
            }
            requirePositives(split, "after `asOf`, " + asOf + ",", "change `asOf`");
            return new Result(split, asOf.value());
        }

        private static String range(double[] times, boolean dates) {
            return times.length == 0
                    ? "No link has a time"
                    : "The links appeared from " + new Moment(times[0], dates) + " to "
                            + new Moment(times[times.length - 1], dates);
        }
    }

    /**
     * The caller's own pairs, on the graph as of some time if there is one.
     *
     * @param outside how many more positives were given that are no pairs of the graph's nodes
     */
    record Listed(
            Pairs positives,
            @Nullable Pairs negatives,
            int outside,
            @Nullable Moment asOf) implements SplitPolicy {
        @Override
        public Result split(History history, Candidates question, Job job) {
            if (positives.size() == 0) {
                throw nothingToPredict(
                        "`positives` has no pair of two different nodes of the graph. Give at least one");
            }
            if (asOf != null) {
                requireInRange(asOf, history);
            }
            Splitter whole = new Splitter(history, question, job);
            double cutoff = asOf == null ? Double.POSITIVE_INFINITY : asOf.value();
            Splitter past = asOf == null ? whole : whole.asOf(cutoff, job);
            Split split = past.fixed(positives, negatives, job).withUnpredictable(outside);
            requirePositives(split, "in `positives`", "give other pairs");
            requireUsableNegatives(split);
            if (!whole.linksAny(positives)) {
                return new Result(split, Double.POSITIVE_INFINITY);
            }
            return new Result(split, past.linksAny(positives) ? Relationships.UNDATED : cutoff);
        }

        private static void requireUsableNegatives(Split split) {
            Pairs negatives = split.negatives();
            if (negatives != null && negatives.size() == 0) {
                throw new BadInput("`negatives` has no pair of a source and a target of the graph. Give at least one,"
                        + " or leave the key out to rank the positives among all candidates.");
            }
            for (int pair = 0; negatives != null && pair < negatives.size(); pair++) {
                if (split.isPositive(negatives.source(pair), negatives.target(pair))) {
                    Nodes nodes = split.graph().nodes();
                    throw new BadInput("The pair of the nodes with the ids " + nodes.id(negatives.source(pair))
                            + " and " + nodes.id(negatives.target(pair))
                            + " is in both `positives` and `negatives`. Take it out of one.");
                }
            }
        }
    }

    /**
     * Refuses a time before every dated relationship. Only if it is of their unit, and some are undated, does it make sense:
     * it then asks for all the dated links from those.
     */
    private static void requireInRange(Moment asOf, History history) {
        Relationships all = history.relationships();
        DoubleSummaryStatistics dated = IntStream.range(0, all.size())
                .mapToDouble(all::time)
                .filter(time -> time != Relationships.UNDATED)
                .summaryStatistics();
        Moment earliest = new Moment(dated.getMin(), history.dates());
        if (dated.getCount() > 0
                && asOf.value() < earliest.value()
                && (dated.getCount() == all.size() || asOf.unit() != earliest.unit())) {
            throw new BadInput("`asOf` is " + asOf + ", which is before every dated relationship: they are from "
                    + earliest + " to " + new Moment(dated.getMax(), history.dates())
                    + ". Give a time in that range, or leave it out.");
        }
    }

    private static Splitter withLinks(History history, Candidates question, Job job) {
        Splitter splitter = new Splitter(history, question, job);
        if (!splitter.hasLinks()) {
            throw nothingToPredict(
                    "the graph has no link of a type to predict. See what it holds with linkpred.describe");
        }
        return splitter;
    }

    private static void requirePositives(Split split, String which, String remedy) {
        if (split.positives().size() == 0) {
            throw nothingToPredict("of the links " + which + " (" + split.unpredictable()
                    + " in all), none is a candidate: a pair that is not blocked, of a source and a target that have"
                    + " `minDegree` (" + split.candidates().minDegree()
                    + ") visible neighbours and, unless `targets` is"
                    + " given, fit the ends of a predicted type. Lower `minDegree`, change `sources` and `targets`, or "
                    + remedy);
        }
    }

    private static BadInput nothingToPredict(String reason) {
        return new BadInput("There is nothing to predict: " + reason + ".");
    }
}
