package linkpred.procedure;

import java.util.List;
import linkpred.evaluate.Split;
import linkpred.evaluate.Splitter;
import linkpred.graph.GraphSpec;
import linkpred.graph.History;
import linkpred.graph.Moment;
import linkpred.graph.Pairs;
import linkpred.graph.Relationships;
import linkpred.rank.Candidates;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import org.jspecify.annotations.Nullable;

/** Which links a call to {@code linkpred.evaluate} hides: those that it lists, those of the future, or a random share. */
final class SplitSpec {
    static final Key<Moment> AS_OF = Moment.key(
                    GraphSpec.AS_OF.name(), "See the links up to this time, and predict later ones.")
            .byDefault("when 85% of the links had appeared");
    static final Key<Moment> UNTIL = Moment.key("until", "Predict the links up to and including this time.")
            .byDefault("no end");
    static final Key<Double> HOLDOUT = Key.fraction("holdout", "Without timeProperty, hide this share of the links.")
            .orElse(0.1);
    static final Key<Long> SEED =
            Key.seed("randomSeed", "The same seed hides the same links.").orElse(42L);
    static final Key<GivenPairs> POSITIVES = GivenPairs.key("positives", "Hide and predict exactly these pairs.");
    static final Key<GivenPairs> NEGATIVES = GivenPairs.key("negatives", "Rank the positives among only these pairs.");
    static final List<Key<?>> KEYS = List.of(AS_OF, UNTIL, HOLDOUT, SEED, POSITIVES, NEGATIVES);

    /**
     * A split with at least one positive.
     *
     * @param absentUntil no hidden link was in the graph up to this time, so a model that saw no later one is fair
     */
    record Hidden(Split split, double absentUntil) {}

    private final Config config;
    private final GraphSpec spec;

    SplitSpec(Config config) {
        this.config = config;
        spec = GraphSpec.of(config);
        GraphSpec.requireWith(config, UNTIL, GraphSpec.TIME_PROPERTY);
        GraphSpec.requireWith(config, NEGATIVES, POSITIVES);
        refuseTogether(HOLDOUT, GraphSpec.TIME_PROPERTY);
        refuseTogether(HOLDOUT, POSITIVES);
        refuseTogether(UNTIL, POSITIVES);
        Moment asOf = spec.asOf();
        Moment until = config.find(UNTIL);
        if (asOf != null && until != null && asOf.date() == until.date() && until.value() <= asOf.value()) {
            throw new BadInput("`until` is " + until + ", which is not after `asOf`, " + asOf + ". Give a later one.");
        }
    }

    private void refuseTogether(Key<?> one, Key<?> other) {
        if (config.has(one) && config.has(other)) {
            throw new BadInput("`" + one.name() + "` and `" + other.name()
                    + "` belong to different ways to choose the hidden links. Leave one of them out.");
        }
    }

    /** The graph to read, which includes what comes after `asOf`. */
    GraphSpec spec() {
        return spec.withAsOf(null);
    }

    /** A benchmark's pairs all count, also those of a node with no visible link. */
    int minDegree() {
        return config.has(NEGATIVES) && !config.has(Candidates.MIN_DEGREE) ? 0 : config.get(Candidates.MIN_DEGREE);
    }

    Hidden hide(History history, Candidates question, Job job) {
        Job step = job.step("Hiding links");
        job.onClose(step::close);
        Splitter splitter = new Splitter(history, question, step);
        if (config.has(POSITIVES)) {
            return listed(splitter, history, question, step);
        } else if (!splitter.hasLinks()) {
            throw nothingToPredict(
                    "the graph has no link of a type to predict. See what it holds with linkpred.describe");
        } else if (spec.timeProperty() != null) {
            return byTime(splitter, history.dates(), step);
        }
        double share = config.get(HOLDOUT);
        Split split = splitter.holdout(share, config.get(SEED), step);
        return new Hidden(
                checked(split, "that `holdout: " + share + "` hides", "change `holdout` or `randomSeed`"),
                Relationships.UNDATED);
    }

    private Hidden listed(Splitter whole, History history, Candidates question, Job job) {
        GivenPairs given = config.get(POSITIVES);
        GivenPairs others = config.find(NEGATIVES);
        Pairs positives = given.among(history.graph().nodes(), pair -> {}, job);
        Pairs negatives = others == null ? null : others.among(history.graph().nodes(), pair -> {}, job);
        if (positives.size() == 0) {
            throw nothingToPredict("`positives` has no pair of two different nodes of the graph. Give at least one");
        }
        Moment asOf = spec.asOf();
        double cut = asOf == null ? Double.POSITIVE_INFINITY : asOf.comparedWith(history.dates(), AS_OF);
        Splitter splitter = asOf == null
                ? whole
                : new Splitter(history.keeping(r -> history.relationships().time(r) <= cut, job), question, job);
        Split split = splitter.fixed(positives, negatives, job).withUnpredictable(given.size() - positives.size());
        checked(split, "in `positives`", "give other pairs");
        requireUsable(split.negatives(), split);
        return new Hidden(
                split,
                !whole.linksAny(positives)
                        ? Double.POSITIVE_INFINITY
                        : splitter.linksAny(positives) ? Relationships.UNDATED : cut);
    }

    private static void requireUsable(@Nullable Pairs negatives, Split split) {
        if (negatives != null && negatives.size() == 0) {
            throw new BadInput("`negatives` has no pair of a source and a target of the graph. Give at least one, or"
                    + " leave the key out to rank the positives among all candidates.");
        }
        for (int pair = 0; negatives != null && pair < negatives.size(); pair++) {
            if (split.isPositive(negatives.source(pair), negatives.target(pair))) {
                var nodes = split.graph().nodes();
                throw new BadInput("The pair of the nodes with the ids " + nodes.id(negatives.source(pair)) + " and "
                        + nodes.id(negatives.target(pair))
                        + " is in both `positives` and `negatives`. Take it out of one.");
            }
        }
    }

    private Hidden byTime(Splitter splitter, boolean dates, Job job) {
        Moment end = config.find(UNTIL);
        double until = end == null ? Double.POSITIVE_INFINITY : end.comparedWith(dates, UNTIL);
        String upTo = end == null ? "" : " up to `until`, " + end + ",";
        Moment asOf = spec.asOf();
        if (asOf == null) {
            double cut = splitter.usualCut(until, job)
                    .orElseThrow(() -> nothingToPredict("at no time does a later link" + upTo
                            + " join a source and a target that already have `minDegree` (" + minDegree()
                            + ") neighbours. Leave out `timeProperty` to hide links at random"));
            return new Hidden(splitter.byTime(cut, until, job), cut);
        }
        Split split = splitter.byTime(asOf.comparedWith(dates, AS_OF), until, job);
        if (split.positives().size() + split.unpredictable() == 0) {
            double[] times = splitter.linkTimes(job);
            String span = times.length == 0
                    ? "None of them has a time"
                    : "They appeared from " + new Moment(times[0], dates) + " to "
                            + new Moment(times[times.length - 1], dates);
            throw nothingToPredict("no link to predict" + upTo + " first appears after `asOf`, " + asOf + ". " + span
                    + ". Change `asOf`, or leave it out");
        }
        return new Hidden(checked(split, "after `asOf`, " + asOf + ",", "change `asOf`"), asOf.value());
    }

    private Split checked(Split split, String which, String remedy) {
        if (split.positives().size() == 0) {
            throw nothingToPredict("of the links " + which + " (" + split.unpredictable()
                    + " in all), none is a candidate: a pair that is not blocked, of a source and a target that have"
                    + " `minDegree` (" + minDegree()
                    + ") visible neighbours. Lower `minDegree`, widen `sources` and `targets`, or " + remedy);
        }
        return split;
    }

    private static BadInput nothingToPredict(String reason) {
        return new BadInput("There is nothing to predict: " + reason + ".");
    }
}
