package linkpred.learn;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import linkpred.feature.FeatureExtractor;
import linkpred.feature.FeatureInput;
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

    private static final int BYTES_PER_TREE = 1024;
    private static final int BLOCK = 256;
    private static final int STEPS_PER_TREE = 2;

    private final Model model;
    private final FeatureExtractor describer;
    private final QuickScorer sieve;
    /** The measure that the model follows, whose own rows then take the shortlist's place. */
    private final @Nullable Scorer followed;

    private final int leastLength;

    /** The base and the features' parts add up to the pair's log-odds. */
    public record Breakdown(double probability, double base, List<Contribution> features) {}

    /**
     * Made once and kept with the graph.
     *
     * @param topK how many rows each source should have if it can, or 0
     */
    public static ModelScorer of(Model model, FeatureInput facts, Catalog measures, int topK, Job job) {
        FeatureExtractor describer = FeatureExtractor.exactly(model.features(), model.shape(), facts, measures, job);
        int leastLength = topK > describer.shortlist().leastLength() ? topK : 0;
        return describer.graph().derived().get(List.of(model, describer, leastLength), job, step -> {
            step.reserve((long) BYTES_PER_TREE * model.forest().trees().size());
            Scorer followed = model.followsOneFeature() && measures.names().containsAll(model.features())
                    ? measures.named(model.features().get(0)).on(describer.graph(), Config.EMPTY, step)
                    : null;
            return new ModelScorer(model, describer, followed, leastLength, step);
        });
    }

    private ModelScorer(Model model, FeatureExtractor describer, @Nullable Scorer followed, int leastLength, Job job) {
        sieve = new QuickScorer(model.forest(), describer.width(), job);
        this.model = model;
        this.describer = describer;
        this.followed = followed;
        this.leastLength = leastLength;
    }

    @Override
    public Graph graph() {
        return describer.graph();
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
        int targets = listsAll(source, graph().nodeCount()) ? graph().nodeCount() : length(source);
        return describer.cost(source, targets)
                + (double) STEPS_PER_TREE * targets * model.forest().trees().size();
    }

    private int length(int source) {
        return Math.max(
                Math.min(leastLength, graph().nodeCount()),
                describer.shortlist().length(source));
    }

    private boolean listsAll(int source, int targetCount) {
        return targetCount <= length(source) || (long) targetCount * graph().nodeCount() <= FEW_PAIRS;
    }

    @Override
    public ModelKernel kernel(Job job) {
        return new ModelKernel(job);
    }

    @Override
    public double[] scores(Pairs pairs, Job job) {
        double[] scores = job.doubles(pairs.size());
        describer.bySource(pairs, job, step -> {
            ModelKernel kernel = kernel(step);
            return (source, targets, places) ->
                    kernel.score(source, targets, (i, score) -> scores[places.getInt(i)] = score);
        });
        return scores;
    }

    public Breakdown breakdown(int source, int target, Job job) {
        int width = describer.width();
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

        ModelKernel(Job job) {
            reader = describer.reader(job);
            ofMeasure = followed == null ? null : followed.kernel(job);
            // The sieve needs an int beside each cell.
            columns = new float[job.reserveArray(describer.width(), BLOCK * (Float.BYTES + Integer.BYTES))][BLOCK];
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
                ofMeasure.fill(new Translated(row));
                return;
            }
            IntList targets = listsAll(row.source(), row.targets().size())
                    ? allWanted(row)
                    : reader.pick(row.source(), length(row.source()), row::wants);
            score(row.source(), targets, (place, score) -> row.offer(targets.getInt(place), score, 0));
        }

        /** Whether the source's row would hold this candidate. */
        boolean lists(int source, int target, Candidates candidates) {
            if (ofMeasure != null && followed != null) {
                return ofMeasure.score(source, target) > followed.noEvidence();
            }
            return listsAll(source, candidates.targets().size())
                    || reader.pick(source, length(source), other -> candidates.allows(source, other))
                            .contains(target);
        }

        private IntList allWanted(Collector row) {
            everyone.clear();
            for (int i = 0; i < row.targets().size(); i++) {
                if (row.wants(row.targets().get(i))) {
                    everyone.add(row.targets().get(i));
                }
            }
            return everyone;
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
                Arrays.fill(logOdds, 0);
                model.trend().addTo(logOdds, columns, 0, count);
                sieve.addTo(logOdds, columns, 0, count);
                for (int i = 0; i < count; i++) {
                    scores.set(from + i, probability(logOdds[i]));
                }
            }
        }
    }

    /** Takes a measure's scores, and passes them on as probabilities. */
    private final class Translated implements Collector {
        private final Collector row;

        Translated(Collector row) {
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
            double logOdds = model.trend().bias() + model.trend().terms().get(0).of(Examples.cell(score));
            return followed != null && score > followed.noEvidence() && row.offer(target, probability(logOdds), tie);
        }
    }
}
