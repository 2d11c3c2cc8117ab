package linkpred.learn;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import linkpred.evaluate.Split;
import linkpred.evaluate.Splitter;
import linkpred.feature.Feature;
import linkpred.feature.FeatureExtractor;
import linkpred.feature.FeatureInput;
import linkpred.feature.Fitted;
import linkpred.graph.NodeSet;
import linkpred.learn.Folds.Fold;
import linkpred.learn.boost.Examples;
import linkpred.rank.Candidates;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * The examples of all folds in one table: the training folds first, and the validation fold last. Their number is bounded,
 * so beyond some size a graph costs only the building of its folds.
 */
final class TrainingSet {
    private static final double MAX_POSITIVES = 40_000;
    private static final double MIN_POSITIVES = 1000;
    private static final double WANTED_NEGATIVES = 200_000;
    private static final double MAX_NEGATIVES = 2_000_000;
    private static final double MAX_DEFAULT_RATIO = 20;
    /** This samples next to nothing already, and much less would make an inclusion probability 0. */
    private static final double MIN_RATIO = 1e-9;

    private static final double MAX_STEPS = 2e10;

    private final List<Feature> features;
    private final FeatureInput input;
    private final Folds folds;
    private final NegativeSampler.Budget budget;
    private final long seed;
    private final Job holder;
    private int foldsSampled;

    private final List<String> names;
    private final Examples examples;
    private final int[] foldStarts;
    private final int trainingSize;
    private final @Nullable Examples ofWholeGraph;

    /** The job holds the examples. */
    TrainingSet(
            Folds folds,
            Splitter ofQuestion,
            List<Feature> features,
            FeatureInput input,
            Candidates question,
            TrainingConfig config,
            Job job) {
        this.folds = folds;
        this.features = features;
        this.input = input;
        this.seed = config.seed();
        this.holder = job;
        names = features.stream().map(Feature::name).toList();
        List<Examples> byFold;
        try (Job step = job.step("Sampling examples")) {
            boolean timed = input.history().relationships().timed();
            Splitter splitter =
                    timed ? ofQuestion : new Splitter(input.history(), withIsolatedEnds(question, step), step);
            budget = budget(splitter.linkCount(), folds.count(), config);
            List<Examples> validation = sample(List.of(folds.validation()), splitter, step);
            byFold = sample(folds.training(), splitter, step);
            if (timed
                    && byFold.stream()
                            .flatMapToInt(Examples::positives)
                            .findAny()
                            .isEmpty()) {
                // With one period only, what came before it can still be hidden at random.
                Splitter past =
                        new Splitter(folds.validation().split(splitter, step).visible(), question, step);
                byFold.addAll(sample(Folds.tenths(past.linkCount(), seed), past, step));
            }
            trainingSize = byFold.stream().mapToInt(Examples::size).sum();
            byFold.addAll(sample(folds.refitOnly(), splitter, step));
            byFold.addAll(validation);
            ofWholeGraph = timed ? null : sampleWholeGraph(ofQuestion, question, step);
        }
        foldStarts = new int[byFold.size() + 1];
        for (int fold = 0; fold < byFold.size(); fold++) {
            foldStarts[fold + 1] = foldStarts[fold] + byFold.get(fold).size();
        }
        examples = Examples.concatenate(byFold, names.size(), job);
    }

    /** Hiding can take a node's only link. Such a pair is never ranked, but it can be asked about, so it is learned too. */
    private static Candidates withIsolatedEnds(Candidates question, Job job) {
        if (question.minDegree() != 1) {
            return question;
        }
        int count = job.reserveArray(question.graph().nodeCount(), 3 * Integer.BYTES);
        return new Candidates(
                question.graph(),
                NodeSet.of(IntStream.range(0, count).filter(question::isSource).toArray()),
                NodeSet.of(IntStream.range(0, count).filter(question::isTarget).toArray()),
                0,
                question.constraints());
    }

    private static NegativeSampler.Budget budget(int linkCount, int foldCount, TrainingConfig config) {
        double expected = Math.min(MAX_POSITIVES, (double) linkCount * foldCount / Splitter.TENTHS);
        Double given = config.negativeRatio();
        double ratio =
                given == null ? Math.min(MAX_DEFAULT_RATIO, WANTED_NEGATIVES / expected) : Math.max(MIN_RATIO, given);
        return new NegativeSampler.Budget(
                Math.clamp(MAX_NEGATIVES / ratio, MIN_POSITIVES, MAX_POSITIVES) / foldCount,
                ratio,
                MAX_STEPS / foldCount);
    }

    /** A table for each of the folds that has a positive. */
    private List<Examples> sample(List<Fold> some, Splitter splitter, Job job) {
        List<Examples> tables = new ArrayList<>();
        for (Fold fold : some) {
            job.progress(foldsSampled, folds.count());
            try (Job step = job.step()) {
                Split split = fold.split(splitter, step);
                if (split.positives().size() > 0) {
                    tables.add(sample(split, step));
                }
            }
        }
        return tables;
    }

    private Examples sampleWholeGraph(Splitter splitter, Candidates question, Job job) {
        try (Job step = job.step()) {
            Split split = folds.validation().split(splitter, step);
            return sample(
                    new Split(input.history(), question, split.positives(), split.positivesBySource(), null, 0, 0),
                    step);
        }
    }

    private Examples sample(Split split, Job job) {
        FeatureInput visible = input.on(split.visible());
        FeatureExtractor extractor =
                new FeatureExtractor(features, visible.with(Fitted.of(features, visible, job)), job);
        NegativeSampler sampler =
                new NegativeSampler(split, extractor, budget, HashRandom.mix(seed, foldsSampled), job);
        if (foldsSampled++ == 0) {
            TrainingMemory.require(
                    sampler.expectedSize(),
                    folds.count(),
                    names.size(),
                    input.history().relationships().timed(),
                    job);
        }
        return sampler.sample(job, holder);
    }

    /** The names of the columns. */
    List<String> features() {
        return names;
    }

    /** The examples of all folds. */
    Examples all(List<String> chosen) {
        return examples.select(columns(chosen));
    }

    Examples training(List<String> chosen, Job job) {
        return all(chosen).head(trainingSize, job);
    }

    Examples validation(List<String> chosen, Job job) {
        return all(chosen).filter(row -> row >= foldStart(foldCount() - 1), job);
    }

    /** Without time: negatives of the graph with nothing hidden, and a tenth of its links, which have no features. */
    @Nullable
    Examples ofWholeGraph(List<String> chosen) {
        return ofWholeGraph == null ? null : ofWholeGraph.select(columns(chosen));
    }

    boolean isAlwaysZero(String feature) {
        float[] column = examples.columns()[names.indexOf(feature)];
        return IntStream.range(0, examples.size()).allMatch(row -> column[row] == 0);
    }

    int foldCount() {
        return foldStarts.length - 1;
    }

    /** A fold's first row among {@link #all}, which is where the fold before it ends. */
    int foldStart(int fold) {
        return foldStarts[fold];
    }

    private int[] columns(List<String> chosen) {
        return chosen.stream().mapToInt(names::indexOf).toArray();
    }
}
