package linkpred.feature;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.Order;
import linkpred.graph.Pairs;
import linkpred.measure.Catalog;
import linkpred.measure.Measure;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Scorer;
import org.jspecify.annotations.Nullable;

/** Some features on one graph, for one call. Making it costs next to nothing, and each thread takes a {@link Reader}. */
public final class FeatureExtractor {
    private static final int STEPS_PER_WALK = 10;
    private static final int PAIRS_PER_TASK = 512;
    private static final int STEPS_PER_FEATURE = 30;

    private final List<Feature> features;
    private final FeatureGraph shared;
    private final Graph graph;
    private final Adjacency links;
    /** Of the features that are measures of the whole graph. */
    private final List<Scorer> measures = new ArrayList<>();

    private final Shortlist shortlist;

    /** Takes the value of a feature for the target at a place of the list. */
    @FunctionalInterface
    public interface Cells {
        void set(int feature, int place, double value);
    }

    /** The job must stay open while it is used, and holds what has to be derived from the whole graph first. */
    public FeatureExtractor(List<Feature> features, FeatureInput input, Job job) {
        this.features = features;
        shared = FeatureGraph.of(input, job);
        graph = input.history().graph();
        links = shared.links();
        for (Feature feature : features) {
            Measure measure = feature.wholeGraphMeasure();
            if (measure != null) {
                measures.add(measure.on(graph, Config.EMPTY, job));
            }
        }
        shortlist = new Shortlist(shared, job);
    }

    /** For the features that {@link Features#chosen} gives for these names. */
    public static FeatureExtractor chosen(List<String> names, FeatureInput input, Catalog measures, Job job) {
        List<Feature> features = new Features(Shape.of(input), measures).chosen(names, input.properties());
        return new FeatureExtractor(features, input.with(Fitted.of(features, input, job)), job);
    }

    public List<String> names() {
        return features.stream().map(Feature::name).toList();
    }

    public Graph graph() {
        return graph;
    }

    public int width() {
        return features.size();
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
        for (Scorer measure : measures) {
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
            for (Scorer measure : measures) {
                if (graph.isExcluded(source, pairs.target(bySource[i]))) {
                    cost += (double) MeasureFormula.STEPS_PER_LINK * graph.linkCount() + measure.rowCost(source);
                }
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
        private final FeatureContext context;
        private final Pair pair;
        private final Formula[] formulas;
        private Shortlist.@Nullable Picker picker;

        private Reader(Job job) {
            context = new FeatureContext(shared, job);
            pair = new Pair(context);
            formulas = new Formula[features.size()];
            Arrays.setAll(formulas, feature -> features.get(feature).on(context));
        }

        private Shortlist.Picker picker() {
            if (picker == null) {
                picker = new Shortlist.Picker(features, context);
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
            pair.start(source, targets);
        }

        public void describe(int from, int to, Cells cells) {
            for (int place = from; place < to; place++) {
                context.job.check();
                pair.select(place);
                for (int feature = 0; feature < formulas.length; feature++) {
                    cells.set(feature, place, formulas[feature].of(pair));
                }
            }
        }
    }
}
