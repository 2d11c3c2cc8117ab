package linkpred.procedure;

import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import linkpred.evaluate.SplitPolicy;
import linkpred.graph.GraphSpec;
import linkpred.graph.Moment;
import linkpred.graph.Nodes;
import linkpred.graph.Pairs;
import linkpred.rank.Candidates;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.store.Store;
import linkpred.store.cache.GraphReader;
import linkpred.store.read.Detail;
import linkpred.store.read.Snapshot;
import org.jspecify.annotations.Nullable;

/** The keys by which a call to {@code linkpred.evaluate} chooses its {@link SplitPolicy}. */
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

    /**
     * Lets a benchmark's pairs count whether or not they fit a predicted type, and returns which measures can then answer.
     */
    Answerability admitListedPairs(CandidateSpec candidates, Store store) {
        Answerability ofFittingPairs = candidates.answerability();
        if (!config.has(NEGATIVES)) {
            return ofFittingPairs;
        }
        candidates.ignoreFit();
        GivenPairs positives = config.get(POSITIVES);
        return Answerability.allCrossSides(positives.sources, positives.targets, spec(), store)
                ? ofFittingPairs
                : candidates.answerability();
    }

    /** Nodes without a link are read only where they can be in a candidate. */
    Snapshot read(GraphReader reader, Job job) {
        if (config.get(Candidates.MIN_DEGREE) == 0) {
            return reader.whole(Detail.HISTORY, job);
        }
        long[] listed = Stream.of(POSITIVES, NEGATIVES)
                .map(key -> config.getOr(key, GivenPairs.NONE))
                .flatMap(pairs -> Stream.of(pairs.sources, pairs.targets))
                .flatMapToLong(LongStream::of)
                .toArray();
        return reader.linked(Detail.HISTORY, listed, job);
    }

    SplitPolicy.Result split(Snapshot snapshot, Candidates question, Job job) {
        Job step = job.step("Hiding links");
        job.onClose(step::close);
        return policy(snapshot, step).split(snapshot.history(), question, step);
    }

    private SplitPolicy policy(Snapshot snapshot, Job job) {
        Moment asOf = moment(AS_OF, snapshot);
        GivenPairs given = config.find(POSITIVES);
        if (given != null) {
            Nodes nodes = snapshot.graph().nodes();
            Pairs positives = given.among(nodes, _ -> {}, job);
            Pairs negatives = config.has(NEGATIVES) ? config.get(NEGATIVES).among(nodes, _ -> {}, job) : null;
            return new SplitPolicy.Listed(positives, negatives, given.size() - positives.size(), asOf);
        }
        return spec.timeProperty() == null
                ? new SplitPolicy.Holdout(config.get(HOLDOUT), config.get(SEED))
                : new SplitPolicy.Temporal(asOf, moment(UNTIL, snapshot));
    }

    private @Nullable Moment moment(Key<Moment> key, Snapshot snapshot) {
        Moment given = config.find(key);
        if (given != null) {
            snapshot.requireComparable(given, key);
        }
        return given;
    }
}
