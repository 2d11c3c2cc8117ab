package linkpred.feature;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/** The features of time: who is active now, and which common neighbours are recent. Ages are a {@link Clock}'s. */
final class Recency {
    /** A part of a link that every node is granted, so that a ratio of two small counts is not noise. */
    private static final double PRIOR = 0.3;

    private static final double INSTANT = 0.002;
    private static final double SHORT = 0.01;
    private static final double MEDIUM = 0.05;
    private static final double LONG = 0.2;
    private static final double EVER = Double.POSITIVE_INFINITY;

    private Recency() {}

    static List<Feature> features(Shape shape) {
        List<Feature> features = new ArrayList<>();
        features.addAll(Feature.ofEachEnd("newLinks", shape, evidence -> newLinks(MEDIUM, evidence)));
        features.addAll(Feature.ofEachEnd("pace.instant", shape, evidence -> pace(INSTANT, SHORT, evidence)));
        features.addAll(Feature.ofEachEnd("pace.short", shape, evidence -> pace(SHORT, MEDIUM, evidence)));
        features.addAll(Feature.ofEachEnd("pace.medium", shape, evidence -> pace(MEDIUM, LONG, evidence)));
        features.addAll(Feature.ofEachEnd("pace.long", shape, evidence -> pace(LONG, EVER, evidence)));
        features.addAll(Feature.ofEachEnd("contactsPerLink", shape, evidence -> {
            NodeFeature contacts = activity(evidence);
            NodeFeature links = newLinks(MEDIUM, evidence);
            return new NodeFeature(evidence, end -> (contacts.of(end) + PRIOR) / (links.of(end) + PRIOR));
        }));
        features.addAll(Feature.ofEachEnd("steadiness.long", shape, evidence -> steadiness(LONG, 0.02, evidence)));
        features.addAll(Feature.ofEachEnd("steadiness.medium", shape, evidence -> steadiness(MEDIUM, 0.002, evidence)));
        features.addAll(Feature.ofEachEnd("insiders", shape, Recency::insiders));
        features.addAll(Feature.ofEachEnd("freshness", shape, most(Clock::lastFreshness)));
        features.addAll(Feature.ofEachEnd("age", shape, most(Clock::firstAges)));
        features.addAll(Feature.ofEachEnd("repeats", shape, evidence -> {
            double[] contacts = Clock.of(evidence).contacts(EVER);
            return new NodeFeature(evidence, end -> end.mean(entry -> contacts[entry]));
        }));
        features.addAll(Feature.ofEachEnd("neighborActivity", shape, evidence -> {
            NodeFeature activity = activity(evidence);
            return new NodeFeature(evidence, end -> end.mean(entry -> activity.of(end.neighbour(entry))));
        }));
        features.add(new Feature("activity.least", evidence -> {
            NodeFeature activity = activity(evidence);
            return pair -> Math.min(activity.of(pair.source), activity.of(pair.target));
        }));
        features.add(new Feature("age.least", evidence -> {
            NodeFeature age = most(Clock::firstAges).apply(evidence);
            return pair -> Math.min(age.of(pair.source), age.of(pair.target));
        }));
        features.add(new Feature("resourceAllocation.medium", evidence -> faded(MEDIUM, evidence)));
        features.add(new Feature("resourceAllocation.long", evidence -> faded(LONG, evidence)));
        features.add(new Feature("resourceAllocation.repeats", evidence -> faded(EVER, evidence)));
        features.add(new Feature("cosine.long", Recency::cosine));
        features.add(new Feature("l3.long", evidence -> fadedSteps(evidence)::threeSteps));
        features.add(new Feature(
                "commonFreshness", evidence -> freshest(Clock.of(evidence).lastFreshness())));
        features.add(new Feature("commonNovelty", Recency::novelty));
        features.add(new Feature("commonAge", Recency::commonAge));
        if (shape.directed() || !shape.types().isEmpty()) {
            features.add(new Feature(
                    "linkFreshness",
                    evidence -> TypedFeatures.direct(Clock.of(evidence).freshnessOfEvidence())));
        }
        return features;
    }

    /** A node's recent contacts. */
    static NodeFeature activity(FeatureArrays evidence) {
        return NodeFeature.sumOf(Clock.of(evidence).contacts(MEDIUM), evidence);
    }

    static NodeFeature standing(FeatureArrays evidence) {
        return NodeFeature.sumOf(Clock.of(evidence).contacts(LONG), evidence);
    }

    static Steps fadedSteps(FeatureArrays evidence) {
        return evidence.once("faded steps", () -> {
            double[] contacts = Clock.of(evidence).contacts(LONG);
            NodeFeature strength = NodeFeature.sumOf(contacts, evidence);
            double[] passing = evidence.byNode(node -> 1 / Math.sqrt(1 + strength.of(node)));
            return Steps.along(EdgeValues.bothWays(contacts), passing, evidence);
        });
    }

    private static NodeFeature newLinks(double span, FeatureArrays evidence) {
        double[] ages = Clock.of(evidence).firstAges();
        return evidence.once(
                "new links " + span,
                () -> new NodeFeature(evidence, end -> end.sum(entry -> Math.exp(-ages[entry] / span))));
    }

    /** The share of a longer span's new links that came within a shorter one. Counts themselves would all say the same. */
    private static NodeFeature pace(double shorter, double longer, FeatureArrays evidence) {
        NodeFeature lately = newLinks(shorter, evidence);
        NodeFeature before = newLinks(longer, evidence);
        double usual = shorter / Math.min(1, longer);
        return new NodeFeature(evidence, end -> (lately.of(end) + usual * PRIOR) / (before.of(end) + PRIOR));
    }

    /** In how many ticks of the clock a node gained links, for each link. A burst says less of the future than a habit. */
    private static NodeFeature steadiness(double span, double tick, FeatureArrays evidence) {
        double[] ages = Clock.of(evidence).firstAges();
        NodeFeature links = newLinks(span, evidence);
        return new NodeFeature(evidence, end -> {
            BitSet ticks = new BitSet();
            end.forEach(entry -> ticks.set((int) (ages[entry] / tick)));
            double occasions = ticks.stream()
                    .mapToDouble(at -> Math.exp(-(at + 0.5) * tick / span))
                    .sum();
            return (occasions + PRIOR) / (links.of(end) + PRIOR);
        });
    }

    /** The share of a node's new links that led to nodes which had links already. */
    private static NodeFeature insiders(FeatureArrays evidence) {
        double[] ages = Clock.of(evidence).firstAges();
        NodeFeature age = most(Clock::firstAges).apply(evidence);
        NodeFeature all = newLinks(LONG, evidence);
        return new NodeFeature(evidence, end -> {
            double known = end.sum(
                    entry -> age.of(end.neighbour(entry)) > ages[entry] + SHORT ? Math.exp(-ages[entry] / LONG) : 0);
            return (known + PRIOR) / (all.of(end) + 2 * PRIOR);
        });
    }

    private static Function<FeatureArrays, NodeFeature> most(Function<Clock, double[]> layer) {
        return evidence -> {
            double[] values = layer.apply(Clock.of(evidence));
            return new NodeFeature(evidence, end -> end.most(entry -> values[entry]));
        };
    }

    private static Formula faded(double span, FeatureArrays evidence) {
        double[] contacts = Clock.of(evidence).contacts(span);
        NodeFeature strength = NodeFeature.sumOf(contacts, evidence);
        double[] shares = evidence.byNode(node -> 1 / (1 + strength.of(node)));
        return Neighbourhoods.sum(contacts, contacts, (one, other) -> one * other, shares);
    }

    private static Formula cosine(FeatureArrays evidence) {
        double[] contacts = Clock.of(evidence).contacts(LONG);
        Formula product = Neighbourhoods.sum(contacts, contacts, (one, other) -> one * other, evidence.degreesTo(0));
        NodeFeature length =
                new NodeFeature(evidence, end -> Math.sqrt(end.sum(entry -> contacts[entry] * contacts[entry])));
        return pair -> Formula.ratio(product.of(pair), length.of(pair.source) * length.of(pair.target));
    }

    /** How lately both ends were in touch with one node. */
    private static Formula freshest(double[] freshness) {
        return pair -> {
            double most = 0;
            for (int i = 0; i < pair.commonCount; i++) {
                most = Math.max(most, Math.min(freshness[pair.fromSource[i]], freshness[pair.fromTarget[i]]));
            }
            return most;
        };
    }

    /** Resource allocation, by how lately each common neighbour became one. */
    private static Formula novelty(FeatureArrays evidence) {
        double[] ages = Clock.of(evidence).firstAges();
        return Neighbourhoods.sum(
                ages, ages, (one, other) -> MEDIUM / (MEDIUM + Math.min(one, other)), evidence.degreesTo(-1));
    }

    /** For how long the ends have had a common neighbour and yet no link. */
    private static Formula commonAge(FeatureArrays evidence) {
        return freshest(Clock.of(evidence).firstAges());
    }
}
