package linkpred.learn;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkpred.evaluate.Split;
import linkpred.evaluate.Splitter;
import linkpred.feature.Feature;
import linkpred.feature.FeatureExtractor;
import linkpred.feature.FeatureInput;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.learn.Folds.Fold;
import linkpred.rank.Candidates;
import linkpred.run.Job;

/** The rows of all folds. Their number is bounded, so beyond some size a graph costs only the building of its folds. */
final class TrainingSet {
    private static final double MOST_LINKS = 40_000;
    private static final double LEAST_LINKS = 1000;
    private static final double WANTED_NON_LINKS = 200_000;
    private static final double MOST_NON_LINKS = 2_000_000;
    private static final double MOST_RATIO = 20;
    /** This draws next to nothing already, and much less would make a chance of being drawn 0. */
    private static final double LEAST_RATIO = 1e-9;

    private static final double MOST_STEPS = 2e10;

    /** Each holds a list of rows for each fold. */
    final List<List<DrawnPairs>> validation;

    final List<List<DrawnPairs>> training;
    final List<List<DrawnPairs>> all;
    /** Without time: non-links of the graph with nothing hidden, drawn along with a tenth of its links, which get no features. */
    final List<List<DrawnPairs>> today;

    private final List<Feature> features;
    private final FeatureInput facts;
    private final Sampler.Budget budget;
    private final long seed;
    private final Job holder;
    private int drawn;

    /** The job holds the rows. */
    TrainingSet(
            Folds folds,
            List<Feature> features,
            FeatureInput facts,
            Candidates question,
            TrainingConfig recipe,
            Job job) {
        this.features = features;
        this.facts = facts;
        this.seed = recipe.seed();
        this.holder = job;
        try (Job step = job.step("Drawing examples")) {
            boolean timed = facts.history().relationships().timed();
            Splitter splitter = new Splitter(facts.history(), timed ? question : withLoneEnds(question, step), step);
            budget = budget(splitter.linkCount(), folds.count(), recipe);
            validation = draw(List.of(folds.validation()), splitter, step);
            training = draw(folds.training(), splitter, step);
            if (timed && training.stream().flatMap(List::stream).noneMatch(DrawnPairs::hasLink)) {
                // With one period only, what came before it can still be hidden at random.
                Splitter past =
                        new Splitter(folds.validation().of(splitter, step).visible(), question, step);
                training.addAll(draw(Folds.tenths(past.linkCount(), seed), past, step));
            }
            all = Stream.of(training, draw(folds.late(), splitter, step), validation)
                    .flatMap(List::stream)
                    .toList();
            today = timed ? List.of() : draw(List.of(unhidden(folds.validation(), question)), splitter, step);
        }
    }

    /** The fold's links, of those that would be candidates, beside the whole graph. */
    private Fold unhidden(Fold fold, Candidates question) {
        return (_, job) -> {
            Split split = fold.of(new Splitter(facts.history(), question, job), job);
            return new Split(facts.history(), question, split.positives(), split.positivesBySource(), null, 0, 0);
        };
    }

    /** Hiding can take a node's only link. Such a pair is never ranked, but it can be asked about, so it is learned too. */
    private static Candidates withLoneEnds(Candidates question, Job job) {
        if (question.minDegree() != 1) {
            return question;
        }
        Graph graph = question.graph();
        int count = job.reserveArray(graph.nodeCount(), 3 * Integer.BYTES);
        return new Candidates(
                graph,
                NodeSet.of(IntStream.range(0, count).filter(question::isSource).toArray()),
                NodeSet.of(IntStream.range(0, count).filter(question::isTarget).toArray()),
                0,
                question.constraints());
    }

    private static Sampler.Budget budget(int linkCount, int foldCount, TrainingConfig recipe) {
        double expected = Math.min(MOST_LINKS, (double) linkCount * foldCount / Splitter.TENTHS);
        Double given = recipe.negativeRatio();
        double ratio = given == null ? Math.min(MOST_RATIO, WANTED_NON_LINKS / expected) : Math.max(LEAST_RATIO, given);
        return new Sampler.Budget(
                Math.min(MOST_LINKS, MOST_NON_LINKS / Math.min(ratio, MOST_NON_LINKS / LEAST_LINKS)) / foldCount,
                ratio,
                MOST_STEPS / foldCount);
    }

    private List<List<DrawnPairs>> draw(List<Fold> folds, Splitter splitter, Job job) {
        List<List<DrawnPairs>> rows = new ArrayList<>();
        for (Fold fold : folds) {
            job.progress(rows.size(), folds.size());
            try (Job step = job.step()) {
                Split split = fold.of(splitter, step);
                if (split.positives().size() > 0) {
                    FeatureExtractor describer = new FeatureExtractor(features, facts.on(split.visible()), step);
                    rows.add(new Sampler(split, describer, budget, HashRandom.mix(seed, drawn++), step)
                            .draw(step, holder));
                }
            }
        }
        return rows;
    }
}
