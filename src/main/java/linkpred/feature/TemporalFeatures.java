package linkpred.feature;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import linkpred.feature.cache.Reads;
import linkpred.graph.Nodes;

/**
 * The features of time: who is active now, and which common neighbours are recent. Sums over a node's links decay
 * exponentially by the {@link RoundedClock}, so that they outlast commits. What tells the last moments apart reads the
 * {@link Clock} itself.
 */
final class TemporalFeatures implements FeatureFamily {
    /** Additive smoothing: a part of a link that every node is granted, so that a ratio of two small counts is not noise. */
    private static final double PRIOR = 0.3;

    /** Sums of multiples of this are exact, whatever the order of the relationships. */
    private static final double GRAIN = 0x1p-28;

    /** The age over which something decays by a factor of e. */
    private enum Span {
        INSTANT(0.002),
        SHORT(0.01),
        MEDIUM(0.05),
        LONG(0.2),
        EVER(Double.POSITIVE_INFINITY);

        final double length;

        Span(double length) {
            this.length = length;
        }

        double decay(double age) {
            return this == EVER ? 1 : Math.exp(-age / length);
        }
    }

    @Override
    public List<Feature> features(Shape shape) {
        return shape.timed() ? ofTimedGraph(shape) : List.of();
    }

    private static List<Feature> ofTimedGraph(Shape shape) {
        List<Feature> features = new ArrayList<>();
        BiConsumer<String, Function<FeatureContext, NodeFeature>> ofEachEnd =
                (name, binding) -> features.addAll(Feature.ofEachEnd(name, shape, binding));
        ofEachEnd.accept("newLinks", context -> newLinks(Span.MEDIUM, context));
        ofEachEnd.accept("pace.instant", context -> pace(Span.INSTANT, Span.SHORT, context));
        ofEachEnd.accept("pace.short", context -> pace(Span.SHORT, Span.MEDIUM, context));
        ofEachEnd.accept("pace.medium", context -> pace(Span.MEDIUM, Span.LONG, context));
        ofEachEnd.accept("pace.long", context -> pace(Span.LONG, Span.EVER, context));
        ofEachEnd.accept("contactsPerLink", TemporalFeatures::contactsPerLink);
        ofEachEnd.accept("steadiness.long", context -> steadiness(Span.LONG, Bins.COARSE, context));
        ofEachEnd.accept("steadiness.medium", context -> steadiness(Span.MEDIUM, Bins.FINE, context));
        ofEachEnd.accept("insiders", TemporalFeatures::insiders);
        ofEachEnd.accept("freshness", TemporalFeatures::freshness);
        ofEachEnd.accept("age", TemporalFeatures::age);
        ofEachEnd.accept("repeats", TemporalFeatures::repeats);
        ofEachEnd.accept("neighborActivity", TemporalFeatures::neighbourActivity);
        features.add(new Feature("activity.least", context -> least(activity(context))));
        features.add(new Feature("age.least", context -> least(age(context))));
        features.add(new Feature("resourceAllocation.medium", context -> resourceAllocation(Span.MEDIUM, context)));
        features.add(new Feature("resourceAllocation.long", context -> resourceAllocation(Span.LONG, context)));
        features.add(new Feature("resourceAllocation.repeats", context -> resourceAllocation(Span.EVER, context)));
        features.add(new Feature("cosine.long", TemporalFeatures::cosine));
        features.add(new Feature("l3.long", context -> recentWalks(context)::threeSteps));
        features.add(new Feature("commonFreshness", TemporalFeatures::commonFreshness));
        features.add(new Feature("commonNovelty", TemporalFeatures::commonNovelty));
        features.add(new Feature("commonAge", TemporalFeatures::commonAge));
        if (shape.directed() || !shape.types().isEmpty()) {
            features.add(new Feature("linkFreshness", TemporalFeatures::linkFreshness));
        }
        return features;
    }

    /** Two hops away and further, along recent contacts and towards active nodes. */
    @Override
    public List<CandidateGenerator> generators(List<Feature> chosen, FeatureContext context) {
        if (!context.timed()) {
            return List.of();
        }
        IntToDoubleFunction popularity = Popularity.of(context);
        IntToDoubleFunction prior = context.cached(
                "root of popularity", Reads.OWN_LINKS, end -> Math.sqrt(popularity.applyAsDouble(end.node)))::of;
        return List.of(recentWalks(context).generator(prior), new BeamWalk(recentWalks(context), prior, context));
    }

    private static EdgeValues firstTimes(FeatureContext context) {
        return context.edgeValues(
                "first times", node -> context.relationshipsOf(node).firstTimes());
    }

    private static EdgeValues lastTimes(FeatureContext context) {
        return context.edgeValues("last times", node -> {
            IncidentRelationships all = context.relationshipsOf(node);
            return all.maxima(all::time);
        });
    }

    /** The age of each link's first relationship, by the rounded clock. */
    private static EdgeValues ages(FeatureContext context) {
        EdgeValues times = firstTimes(context);
        RoundedClock clock = context.roundedClock();
        return context.edgeValues("ages", node -> {
            double[] ages = times.of(node).clone();
            Arrays.setAll(ages, link -> clock.age(ages[link]));
            return ages;
        });
    }

    /** For each link, the logarithm of 1 plus its decayed relationships. */
    private static EdgeValues contacts(Span span, FeatureContext context) {
        RoundedClock clock = context.roundedClock();
        return context.edgeValues(span, node -> {
            IncidentRelationships all = context.relationshipsOf(node);
            double[] sums = all.sums(r ->
                    span == Span.EVER ? 1 : Math.rint(span.decay(clock.age(all.time(r))) / GRAIN) * GRAIN);
            // The sums are multiples of the grain, so adding 1 is exact, and log is several times as fast as log1p.
            Arrays.setAll(sums, link -> Math.log(1 + sums[link]));
            return sums;
        });
    }

    private static CachedFeature strength(Span span, FeatureContext context) {
        return context.sumOf(span, contacts(span, context));
    }

    /** A node's recent contacts. */
    static CachedFeature activity(FeatureContext context) {
        return strength(Span.MEDIUM, context);
    }

    /** A node's contacts over the long span. */
    static CachedFeature fadedStrength(FeatureContext context) {
        return strength(Span.LONG, context);
    }

    private static Walks recentWalks(FeatureContext context) {
        return context.once("recent walks", () -> {
            CachedFeature strength = fadedStrength(context);
            return Walks.along(contacts(Span.LONG, context), node -> 1 / Math.sqrt(1 + strength.of(node)), context);
        });
    }

    private static NodeFeature roundedNewLinks(Span span, FeatureContext context) {
        EdgeValues ages = ages(context);
        return context.cached(List.of("rounded new links", span), Reads.OWN_LINKS, end -> end.sum(ages, span::decay));
    }

    /** The rounded sum, decayed further by the rounded clock's lag, and with the links beyond its horizon at their true ages. */
    private static NodeFeature newLinks(Span span, FeatureContext context) {
        if (span == Span.EVER) {
            return Endpoint::degree;
        }
        return context.once(span, () -> {
            Clock clock = context.clock();
            RoundedClock rounded = context.roundedClock();
            double further = span.decay(rounded.lag(clock));
            NodeFeature sum = roundedNewLinks(span, context);
            EdgeValues times = firstTimes(context);
            NodeFeature newest = context.cached("newest link", Reads.OWN_LINKS, end -> end.max(times));
            DoubleUnaryOperator correction = time -> time > rounded.horizon()
                    ? span.decay(clock.age(time)) - further * span.decay(rounded.age(time))
                    : 0;
            return context.cached(
                    span,
                    Reads.ANYTHING,
                    end -> further * sum.of(end)
                            + (newest.of(end) > rounded.horizon() ? end.sum(times, correction) : 0));
        });
    }

    /** The share of a longer span's new links that came within a shorter one. Counts themselves would all say the same. */
    private static NodeFeature pace(Span shorter, Span longer, FeatureContext context) {
        NodeFeature lately = newLinks(shorter, context);
        NodeFeature before = newLinks(longer, context);
        double usual = shorter.length / Math.min(1, longer.length);
        return end -> (lately.of(end) + usual * PRIOR) / (before.of(end) + PRIOR);
    }

    private static NodeFeature contactsPerLink(FeatureContext context) {
        NodeFeature contacts = activity(context);
        NodeFeature links = roundedNewLinks(Span.MEDIUM, context);
        // Both have yet to decay by the rounded clock's lag.
        double prior = PRIOR / Span.MEDIUM.decay(context.roundedClock().lag(context.clock()));
        return end -> (contacts.of(end) + prior) / (links.of(end) + prior);
    }

    /** In how many bins of age a node gained links, for each link. A burst says less of the future than a habit. */
    private static NodeFeature steadiness(Span span, Bins bins, FeatureContext context) {
        EdgeValues ages = context.once(PreciseAges.class, () -> new PreciseAges(context));
        NodeFeature links = newLinks(span, context);
        BitSet counted = new BitSet();
        return context.cached(List.of("steadiness", span), Reads.ANYTHING, end -> {
            counted.clear();
            double occasions = end.sum(ages, age -> {
                // An age on the edge of a bin is in the older one, whatever its rounding errors.
                int bin = (int) (age / bins.width + GRAIN);
                boolean isNew = !counted.get(bin);
                counted.set(bin);
                return isNew ? bins.decays[bin] : 0;
            });
            return (occasions + PRIOR) / (links.of(end) + PRIOR);
        });
    }

    /** Bins of age, each with the decay at its middle. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Bins(double width, double[] decays) {
        static final Bins FINE = new Bins(0.002, Span.MEDIUM);
        static final Bins COARSE = new Bins(0.02, Span.LONG);

        Bins(double width, Span span) {
            this(width, new double[(int) (1 / width) + 2]);
            Arrays.setAll(decays, bin -> span.decay((bin + 0.5) * width));
        }
    }

    /** The ages of one node's links after another's: exact for young links, and rounded for those that have mostly decayed. */
    private static final class PreciseAges implements EdgeValues {
        private static final double YOUNG = 0.3;

        private final FeatureContext context;
        private final EdgeValues times;
        private final EdgeValues rounded;
        private double[] ages = {};
        private int node = Nodes.ABSENT;

        PreciseAges(FeatureContext context) {
            this.context = context;
            times = firstTimes(context);
            rounded = ages(context);
        }

        @Override
        public double[] of(int next) {
            if (next != node) {
                double[] time = times.of(next);
                double[] age = rounded.of(next);
                Clock clock = context.clock();
                ages = context.job.grow(ages, age.length);
                for (int link = 0; link < age.length; link++) {
                    ages[link] = age[link] < YOUNG ? clock.age(time[link]) : age[link];
                }
                node = next;
            }
            return ages;
        }
    }

    /** The share of a node's new links that led to nodes which had links already. */
    private static NodeFeature insiders(FeatureContext context) {
        EdgeValues ages = ages(context);
        CachedFeature first = firstTime(context);
        RoundedClock clock = context.roundedClock();
        CachedFeature age = context.cached("rounded age", Reads.OWN_LINKS, end -> clock.age(first.of(end)));
        NodeFeature all = roundedNewLinks(Span.LONG, context);
        return context.cached("insiders", Reads.NEIGHBOURS, end -> {
            double[] ofLink = ages.of(end.node);
            double known = end.sumOverLinks(link ->
                    age.of(end.neighbour(link)) > ofLink[link] + Span.SHORT.length ? Span.LONG.decay(ofLink[link]) : 0);
            return (known + PRIOR) / (all.of(end) + 2 * PRIOR);
        });
    }

    private static CachedFeature firstTime(FeatureContext context) {
        EdgeValues times = firstTimes(context);
        return context.cached("first time", Reads.OWN_LINKS, end -> end.min(times));
    }

    private static NodeFeature age(FeatureContext context) {
        NodeFeature first = firstTime(context);
        Clock clock = context.clock();
        return context.cached("age", Reads.ANYTHING, end -> end.degree() == 0 ? 0 : clock.age(first.of(end)));
    }

    private static NodeFeature freshness(FeatureContext context) {
        EdgeValues times = lastTimes(context);
        NodeFeature last = context.cached("last time", Reads.OWN_LINKS, end -> end.max(times));
        Clock clock = context.clock();
        return context.cached(
                "freshness", Reads.ANYTHING, end -> end.degree() == 0 ? 0 : clock.freshness(last.of(end)));
    }

    private static NodeFeature repeats(FeatureContext context) {
        NodeFeature contacts = strength(Span.EVER, context);
        return end -> Formula.ratio(contacts.of(end), end.degree());
    }

    private static NodeFeature neighbourActivity(FeatureContext context) {
        CachedFeature activity = activity(context);
        return context.cached("neighbours' activity", Reads.NEIGHBOURS, end -> end.meanOfNeighbours(activity::of));
    }

    private static Formula least(NodeFeature value) {
        return pair -> Math.min(value.of(pair.target), value.of(pair.source));
    }

    private static Formula resourceAllocation(Span span, FeatureContext context) {
        EdgeValues contacts = contacts(span, context);
        CachedFeature strength = strength(span, context);
        return LocalMeasures.sum(contacts, contacts, (one, other) -> one * other, node -> 1 / (1 + strength.of(node)));
    }

    private static Formula cosine(FeatureContext context) {
        EdgeValues contacts = contacts(Span.LONG, context);
        Formula product = LocalMeasures.sum(contacts, contacts, (one, other) -> one * other, _ -> 1);
        NodeFeature norm = context.cached(
                "norm of contacts", Reads.OWN_LINKS, end -> Math.sqrt(end.sum(contacts, each -> each * each)));
        return pair -> pair.commonCount == 0
                ? 0
                : Formula.ratio(product.of(pair), norm.of(pair.source) * norm.of(pair.target));
    }

    /** How lately both ends were in touch with one node. */
    private static Formula commonFreshness(FeatureContext context) {
        EdgeValues times = lastTimes(context);
        Clock clock = context.clock();
        return pair -> pair.commonCount == 0 ? 0 : clock.freshness(maximin(pair, times, 1));
    }

    /** For how long the ends have had a common neighbour and yet no link. */
    private static Formula commonAge(FeatureContext context) {
        EdgeValues times = firstTimes(context);
        Clock clock = context.clock();
        return pair -> pair.commonCount == 0 ? 0 : clock.age(-maximin(pair, times, -1));
    }

    /** The highest, over the common neighbours, of the lower of the two links' values times a sign. */
    private static double maximin(Pair pair, EdgeValues values, double sign) {
        double[] fromSource = values.of(pair.source.node);
        double[] fromTarget = values.of(pair.target.node);
        double most = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < pair.commonCount; i++) {
            most = Math.max(
                    most, Math.min(sign * fromSource[pair.sourceLinks[i]], sign * fromTarget[pair.targetLinks[i]]));
        }
        return most;
    }

    /** Resource allocation, by how lately each common neighbour became one. */
    private static Formula commonNovelty(FeatureContext context) {
        EdgeValues ages = ages(context);
        double span = Span.MEDIUM.length;
        return LocalMeasures.sum(
                ages, ages, (one, other) -> span / (span + Math.min(one, other)), context.inverseDegree());
    }

    /** The freshness of what would still join the pair if the link to predict were absent. */
    private static Formula linkFreshness(FeatureContext context) {
        Clock clock = context.clock();
        // An undated relationship is as old as one at the lowest number, which leaves −∞ for none.
        EdgeValues times = context.edgeValues("last times of evidence", node -> {
            IncidentRelationships all = context.relationshipsOf(node);
            return all.maxima(r -> !all.role(r).predicted() || (context.graph.directed() && !all.isOutgoing(r))
                    ? Math.max(-Double.MAX_VALUE, all.time(r))
                    : Double.NEGATIVE_INFINITY);
        });
        return pair -> !pair.isLinked() || pair.between(times) == Double.NEGATIVE_INFINITY
                ? 0
                : clock.freshness(pair.between(times));
    }
}
