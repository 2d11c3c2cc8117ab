package linkpred.feature;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.Order;
import linkpred.graph.Pairs;
import linkpred.measure.Catalog;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/** Some features, made ready for one graph. Calls and threads share it, and each thread takes a {@link Reader}. */
public final class FeatureExtractor {
    private static final int STEPS_PER_WALK = 10;
    private static final int PAIRS_PER_TASK = 512;

    private static final int STEPS_PER_FEATURE = 30;

    private final Graph graph;
    private final Adjacency links;
    private final FeatureInput facts;
    private final NodeFeature standing;
    private final Steps walk;
    private final List<String> names;
    private final Formula[] formulas;
    private final List<MeasureFormula> measures;
    private final Shortlist shortlist;

    /** Takes the value of a feature for the target at a place of the list. */
    @FunctionalInterface
    public interface Cells {
        void set(int feature, int place, double value);
    }

    /** The job holds the memory. */
    public FeatureExtractor(List<Feature> features, FeatureInput facts, Job job) {
        FeatureArrays evidence = new FeatureArrays(facts, job);
        graph = evidence.graph;
        links = evidence.links;
        this.facts = facts;
        standing = evidence.relationships.timed() ? Recency.standing(evidence) : new NodeFeature(evidence, End::degree);
        walk = Steps.plain(-1, evidence);
        names = features.stream().map(Feature::name).toList();
        formulas = features.stream().map(feature -> feature.on(evidence)).toArray(Formula[]::new);
        measures = Stream.of(formulas)
                .filter(MeasureFormula.class::isInstance)
                .map(MeasureFormula.class::cast)
                .toList();
        shortlist = new Shortlist(evidence);
    }

    /** For exactly these features, made once and kept with the graph. */
    public static FeatureExtractor exactly(
            List<String> names, Shape shape, FeatureInput facts, Catalog measures, Job job) {
        return kept(
                List.of(names, shape),
                facts,
                job,
                () -> names.stream().map(new Features(shape, measures)::named).toList());
    }

    /** For the features that {@link Features#chosen} gives for these names, made once and kept with the graph. */
    public static FeatureExtractor chosen(List<String> names, FeatureInput facts, Catalog measures, Job job) {
        return kept(names, facts, job, () -> new Features(Shape.of(facts), measures).chosen(names, facts.properties()));
    }

    private static FeatureExtractor kept(Object key, FeatureInput facts, Job job, Supplier<List<Feature>> features) {
        return facts.history().graph().derived().get(List.of(FeatureExtractor.class, key, facts), job, step -> {
            facts.properties().forEach(property -> step.reserve(property.bytes()));
            return new FeatureExtractor(features.get(), facts, step);
        });
    }

    public List<String> names() {
        return names;
    }

    public Graph graph() {
        return graph;
    }

    public int width() {
        return formulas.length;
    }

    public Shortlist shortlist() {
        return shortlist;
    }

    /** About how many nanoseconds it takes to describe so many of a source's targets. */
    public double cost(int source, int targets) {
        double walks = 0;
        for (int entry = links.begin(source); entry < links.end(source); entry++) {
            walks += links.degree(links.target(entry));
        }
        double cost =
                STEPS_PER_WALK * walks + targets * (STEPS_PER_FEATURE * width() + walks / (links.degree(source) + 1));
        for (MeasureFormula measure : measures) {
            cost += measure.rowCost(source);
        }
        return cost;
    }

    /** Takes some pairs of one source, with the place of each in the list of all. */
    @FunctionalInterface
    public interface Group {
        void accept(int source, IntList targets, IntList places);
    }

    /** Hands out pairs by source, on all threads. Each thread gets a group of its own, made with the job for its scratch. */
    public void bySource(Pairs pairs, Job job, Function<Job, Group> groups) {
        try (Job step = job.step("Describing pairs")) {
            int[] order = Order.falling(pairs.size(), pairs::source, step);
            step.requireWithinReach(cost(pairs, order), "Give fewer `pairs`, or use only quick `features`");
            step.parallel(order.length, PAIRS_PER_TASK, () -> {
                Group group = groups.apply(step);
                return (from, to) -> {
                    step.progress(from, order.length);
                    for (int first = from, last = from; first < to; first = last) {
                        IntList targets = new IntArrayList();
                        for (; last < to && pairs.source(order[last]) == pairs.source(order[first]); last++) {
                            targets.add(pairs.target(order[last]));
                        }
                        group.accept(pairs.source(order[first]), targets, new IntArrayList(order, first, last - first));
                    }
                };
            });
        }
    }

    /** Each pair's features, one pair after another. The job holds them. */
    public double[] table(Pairs pairs, Job job) {
        double[] values = job.doubles((long) pairs.size() * width());
        bySource(pairs, job, step -> {
            Reader reader = reader(step);
            return (source, targets, places) -> reader.describe(
                    source,
                    targets,
                    (feature, place, value) -> values[places.getInt(place) * width() + feature] = value);
        });
        return values;
    }

    private double cost(Pairs pairs, int[] bySource) {
        double cost = 0;
        for (int i = 0; i < bySource.length; i++) {
            int source = pairs.source(bySource[i]);
            cost += i == 0 || source != pairs.source(bySource[i - 1]) ? cost(source, 1) : 0;
            for (MeasureFormula measure : measures) {
                cost += graph.isExcluded(source, pairs.target(bySource[i])) ? measure.rebuildCost(source) : 0;
            }
        }
        return cost;
    }

    /** Scratch space for one thread, until the job closes. */
    public Reader reader(Job job) {
        return new Reader(job);
    }

    /** It is quickest when asked about one source after another. */
    public final class Reader {
        private final Pair pair;
        private Shortlist.@Nullable Picker picker;

        private Reader(Job job) {
            pair = new Pair(links, facts, standing, walk, job);
        }

        private Shortlist.Picker picker() {
            if (picker == null) {
                picker = shortlist.new Picker(pair, pair.job);
            }
            return picker;
        }

        /** About so many of the wanted targets, the likelier first. The list is valid until the next. */
        public IntList pick(int source, int length, IntPredicate wants) {
            return picker().pick(source, length, wants);
        }

        /** A node's place on the list that was last picked, or −1. */
        public int placeOf(int node) {
            return picker().placeOf(node);
        }

        /** The targets are other nodes than the source. A missing value is NaN. */
        public void describe(int source, IntList targets, Cells cells) {
            start(source, targets);
            describe(0, targets.size(), cells);
        }

        /** Prepares to describe a list in parts. */
        public void start(int source, IntList targets) {
            pair.from(source);
            pair.towards(targets);
        }

        public void describe(int from, int to, Cells cells) {
            for (int place = from; place < to; place++) {
                pair.job.check();
                pair.select(place);
                for (int feature = 0; feature < formulas.length; feature++) {
                    cells.set(feature, place, formulas[feature].of(pair));
                }
            }
        }
    }
}
