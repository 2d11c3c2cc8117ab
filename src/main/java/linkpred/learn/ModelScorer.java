package linkpred.learn;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.function.IntPredicate;
import linkpred.feature.Feature;
import linkpred.feature.FeatureExtractor;
import linkpred.feature.FeatureInput;
import linkpred.feature.Features;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.graph.Pairs;
import linkpred.learn.boost.Examples;
import linkpred.learn.boost.QuickScorer;
import linkpred.measure.Catalog;
import linkpred.rank.Candidates;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Scorer;
import org.jspecify.annotations.Nullable;

/**
 * A model on one graph. It gives any pair its probability, and fills a row with the source's shortlist. A pair can be on
 * one end's list and not on the other's, so to a ranking it is not symmetric, though its two orders score the same.
 */
public final class ModelScorer implements Scorer {
    /** Rows for all pairs up to this number take a second or two, so a small graph needs no shortlist. */
    private static final long FEW_PAIRS = 2_000_000;

    private static final int BLOCK = 256;
    private static final int STEPS_PER_TREE = 2;

    /** Finding features by their names would take a tenth of a request. */
    private static final Map<Model, List<Feature>> FEATURES = Collections.synchronizedMap(new WeakHashMap<>());

    private final Model model;
    private final FeatureExtractor extractor;
    private final QuickScorer trees;
    /** The measure that the model follows, whose own rows then take the shortlist's place. */
    private final @Nullable Scorer followed;

    private final int leastLength;

    /** The base and the features' parts add up to the pair's log-odds. */
    public record Breakdown(double probability, double base, List<Contribution> features) {}

    /**
     * For one call. The job must stay open while it is used.
     *
     * @param topK how many rows each source should have if it can, or 0
     */
    public static ModelScorer of(Model model, FeatureInput input, Catalog measures, int topK, Job job) {
        return new ModelScorer(model, input, measures, topK, job);
    }

    private ModelScorer(Model model, FeatureInput input, Catalog measures, int topK, Job job) {
        this.model = model;
        extractor = new FeatureExtractor(features(model, measures), input.with(model.fitted()), job);
        trees = model.quickScorer(job);
        followed = model.followsOneFeature() && measures.names().containsAll(model.features())
                ? measures.named(model.features().getFirst()).on(extractor.graph(), Config.EMPTY, job)
                : null;
        leastLength = topK;
    }

    /** The node properties that the model's features read. */
    public static List<String> properties(Model model, Catalog measures) {
        return features(model, measures).stream()
                .map(Feature::property)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private static List<Feature> features(Model model, Catalog measures) {
        return FEATURES.computeIfAbsent(
                model,
                _ -> model.features().stream()
                        .map(new Features(model.shape(), measures)::named)
                        .toList());
    }

    @Override
    public Graph graph() {
        return extractor.graph();
    }

    @Override
    public boolean symmetric() {
        return false;
    }

    @Override
    public boolean breaksTies() {
        return followed != null && followed.breaksTies();
    }

    @Override
    public double rowCost(int source) {
        if (followed != null) {
            return followed.rowCost(source);
        }
        int targets = graph().linkedNodeCount() <= mostToScoreAll(source) ? graph().linkedNodeCount() : length(source);
        return extractor.cost(source, targets)
                + (double) STEPS_PER_TREE * targets * model.forest().trees().size();
    }

    private int length(int source) {
        return Math.max(
                Math.min(leastLength, graph().nodeCount()),
                extractor.shortlist().length(source));
    }

    /** A source with no more targets than this needs no shortlist. Isolated nodes do not count, as a snapshot may lack them. */
    private long mostToScoreAll(int source) {
        return Math.max(length(source), FEW_PAIRS / Math.max(1, graph().linkedNodeCount()));
    }

    @Override
    public ModelKernel kernel(Job job) {
        return new ModelKernel(job);
    }

    @Override
    public double[] scores(Pairs pairs, Job job) {
        double[] scores = job.doubles(pairs.size());
        extractor.bySource(pairs, job, step -> {
            ModelKernel kernel = kernel(step);
            return (source, targets, places) ->
                    kernel.score(source, targets, (i, score) -> scores[places.getInt(i)] = score);
        });
        return scores;
    }

    public Breakdown breakdown(int source, int target, Job job) {
        int width = extractor.width();
        double[] values = new double[width];
        float[][] columns = new float[width][1];
        try (Job step = job.step()) {
            ModelKernel kernel = kernel(step);
            IntList targets = IntList.of(target);
            kernel.reader.start(source, targets);
            kernel.describe(source, targets, 0, 1, (feature, place, value) -> {
                values[feature] = value;
                columns[feature][0] = Examples.cell(value);
            });
        }
        double[] shares = new double[width];
        double base = model.explain(columns, 0, shares);
        List<Contribution> contributions = new ArrayList<>();
        for (int feature = 0; feature < width; feature++) {
            Double value = Double.isNaN(values[feature]) ? null : values[feature];
            contributions.add(new Contribution(model.features().get(feature), value, shares[feature]));
        }
        double[] logOdds = {0};
        model.addTo(logOdds, columns, 0, 1);
        return new Breakdown(probability(logOdds[0]), base, contributions);
    }

    /** Never 0, which would mean a pair with no evidence. */
    private static double probability(double logOdds) {
        return Math.max(Double.MIN_NORMAL, Examples.probability(logOdds));
    }

    private interface Scores {
        void set(int place, double score);
    }

    public final class ModelKernel implements Kernel {
        private final FeatureExtractor.Reader reader;
        private final @Nullable Kernel ofMeasure;
        private final float[][] columns;
        private final double[] logOdds = new double[BLOCK];
        private final IntArrayList everyone = new IntArrayList();
        private @Nullable NodeSet counted;
        private int countedUpTo;
        private int linkedCount;

        ModelKernel(Job job) {
            reader = extractor.reader(job);
            ofMeasure = followed == null ? null : followed.kernel(job);
            // Scoring the trees needs an int beside each cell.
            columns = new float[job.reserveArray(extractor.width(), BLOCK * (Float.BYTES + Integer.BYTES))][BLOCK];
        }

        @Override
        public double score(int source, int target) {
            double[] only = {0};
            score(source, IntList.of(target), (place, score) -> only[0] = score);
            return only[0];
        }

        @Override
        public void fill(Collector row) {
            if (ofMeasure != null) {
                ofMeasure.fill(new Calibrated(row));
                return;
            }
            IntList targets = listed(row.source(), row.targets(), row::wants);
            score(row.source(), targets, (place, score) -> row.offer(targets.getInt(place), score, 0));
        }

        /** Whether the source's row would hold this candidate. */
        boolean lists(int source, int target, Candidates candidates) {
            if (ofMeasure != null && followed != null) {
                return ofMeasure.score(source, target) > followed.noEvidence();
            }
            return listed(source, candidates.targets(), other -> candidates.allows(source, other))
                    .contains(target);
        }

        /** All the wanted targets if they are few, and otherwise the shortlist. */
        private IntList listed(int source, NodeSet targets, IntPredicate wants) {
            long most = mostToScoreAll(source);
            boolean few = hasFewLinked(targets, most);
            everyone.clear();
            for (int i = 0; few && i < targets.size(); i++) {
                if (wants.test(targets.get(i))) {
                    everyone.add(targets.get(i));
                    few = everyone.size() <= most;
                }
            }
            return few ? everyone : reader.pick(source, length(source), wants);
        }

        /** It counts only as far as it must, and goes on from there for the next source. */
        private boolean hasFewLinked(NodeSet targets, long most) {
            if (targets != counted) {
                counted = targets;
                countedUpTo = 0;
                linkedCount = 0;
            }
            while (linkedCount <= most && countedUpTo < targets.size()) {
                linkedCount += graph().degree(targets.get(countedUpTo++)) > 0 ? 1 : 0;
            }
            return linkedCount <= most;
        }

        /** A feature overlooks the pair's own evidence, but a followed measure counts it in its rows, and so must a pair. */
        private void describe(int source, IntList targets, int from, int to, FeatureExtractor.Cells cells) {
            reader.describe(from, to, cells);
            for (int place = from; ofMeasure != null && place < to; place++) {
                int target = targets.getInt(place);
                if (graph().out().contains(source, target) && !graph().isExcluded(source, target)) {
                    cells.set(0, place, ofMeasure.score(source, target));
                }
            }
        }

        private void score(int source, IntList targets, Scores scores) {
            reader.start(source, targets);
            for (int from = 0; from < targets.size(); from += BLOCK) {
                int first = from;
                int count = Math.min(BLOCK, targets.size() - from);
                describe(
                        source,
                        targets,
                        from,
                        from + count,
                        (feature, place, value) -> columns[feature][place - first] = Examples.cell(value));
                Arrays.fill(logOdds, 0, count, 0);
                model.linear().addTo(logOdds, columns, 0, count);
                trees.addTo(logOdds, columns, 0, count);
                for (int i = 0; i < count; i++) {
                    scores.set(from + i, probability(logOdds[i]));
                }
            }
        }
    }

    /** Takes a measure's scores, and passes them on as probabilities. */
    private final class Calibrated implements Collector {
        private final Collector row;

        Calibrated(Collector row) {
            this.row = row;
        }

        @Override
        public int source() {
            return row.source();
        }

        @Override
        public double floor() {
            return Double.NEGATIVE_INFINITY;
        }

        @Override
        public int limit() {
            return row.limit();
        }

        @Override
        public NodeSet targets() {
            return row.targets();
        }

        @Override
        public boolean wants(int target) {
            return row.wants(target);
        }

        @Override
        public boolean offer(int target, double score, int tie) {
            double logOdds =
                    model.linear().bias() + model.linear().terms().getFirst().of(Examples.cell(score));
            return followed != null && score > followed.noEvidence() && row.offer(target, probability(logOdds), tie);
        }
    }
}
