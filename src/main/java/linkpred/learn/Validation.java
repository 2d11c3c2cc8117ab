package linkpred.learn;

import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import linkpred.evaluate.Evaluation;
import linkpred.evaluate.Metrics;
import linkpred.evaluate.Predictor;
import linkpred.evaluate.Split;
import linkpred.evaluate.Splitter;
import linkpred.feature.FeatureInput;
import linkpred.graph.NodeSet;
import linkpred.graph.Pairs;
import linkpred.measure.Catalog;
import linkpred.measure.Measure;
import linkpred.measure.Reach;
import linkpred.rank.Candidates;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Scorer;
import org.jspecify.annotations.Nullable;

/**
 * Measures models and single measures on the validation fold, with the code of {@code linkpred.evaluate}. On a large
 * graph all of them answer for the same sample of the sources.
 */
final class Validation {
    /** About what one ranking by a model may take. */
    private static final double MAX_STEPS = 3e8;
    /** A measure whose rows take this many times as long as a model's is no baseline. */
    private static final double MAX_BASELINE_COST = 30;

    private static final int POSITIVES_FOR_RECALL = 2000;
    private static final int MIN_POSITIVES = 1000;
    private static final List<String> ESTIMATES =
            List.of("precision", "recall", "lift", "auroc", "averagePrecision", "recallAtK", "ndcg", "mrr");

    private final FeatureInput visible;
    private final Catalog catalog;
    private final Candidates candidates;
    private final CandidatePool pool;
    private final Split whole;
    private final Split split;
    private final boolean sampled;
    private final Job job;

    record Result(String predictor, double precision, Map<String, @Nullable Object> columns, long millis) {}

    /** @param model one whose cost is typical */
    Validation(Folds.Fold fold, Splitter splitter, FeatureInput input, Model model, Catalog catalog, Job job) {
        this.catalog = catalog;
        this.job = job;
        whole = fold.split(splitter, job);
        candidates = whole.candidates();
        pool = new CandidatePool(candidates, job);
        visible = input.on(whole.visible());
        double affordable = MAX_STEPS / cost(scorer(model), whole.candidates());
        double share =
                Math.max(affordable, (double) MIN_POSITIVES / whole.positives().size());
        Split part = share < 1
                ? fold.split(
                        new Splitter(
                                input.history(),
                                sample(share).on(input.history().graph()),
                                job),
                        job)
                : whole;
        sampled = share < 1 && part.positives().size() > 0;
        split = sampled ? part : whole;
    }

    private double cost(Scorer scorer, Candidates among) {
        return pool.sources()
                .filter(among::isSource)
                .mapToDouble(scorer::rowCost)
                .sum();
    }

    private Candidates sample(double share) {
        int[] sources = pool.sources()
                .filter(source -> HashRandom.uniform(0, source) < share)
                .toArray();
        return new Candidates(
                candidates.graph(),
                NodeSet.of(sources),
                candidates.targets(),
                candidates.minDegree(),
                candidates.constraints());
    }

    private ModelScorer scorer(Model model) {
        return ModelScorer.of(model.fittedTo(visible, catalog, job), visible, catalog, 0, job);
    }

    /** Of the measures, the one with the best precision. */
    Result best(List<Measure> measures) {
        Predictor best = Predictor.of(measures.getFirst(), Config.EMPTY);
        double highest = -1;
        for (Measure measure : measures) {
            Predictor predictor = Predictor.of(measure, Config.EMPTY);
            if (isAffordable(measure)) {
                double precision = predictor.on(split, job).precision(job);
                best = precision > highest ? predictor : best;
                highest = Math.max(highest, precision);
            }
        }
        return measured(best.name(), best.on(split, job));
    }

    /** A measure of the two ends and their common neighbours prunes its search so well that its rows' cost says little. */
    private boolean isAffordable(Measure measure) {
        return measure.reach().pair().compareTo(Reach.Ring.COMMON_NEIGHBOURS) <= 0
                || cost(measure.on(split.graph(), Config.EMPTY, job), split.candidates())
                        <= MAX_BASELINE_COST * MAX_STEPS;
    }

    Result of(Model model) {
        ModelScorer scorer = scorer(model);
        Result result = measured(Trainer.SUPERVISED, new Evaluation(scorer, split));
        result.columns.put("shortlistRecall", shortlistRecall(scorer));
        return result;
    }

    /** The share of the validation links that a ranking looks at, from evenly spread ones. */
    private double shortlistRecall(ModelScorer scorer) {
        Pairs links = split.positives();
        int count = Math.min(POSITIVES_FOR_RECALL, links.size());
        AtomicInteger listed = new AtomicInteger();
        try (Job step = job.step()) {
            step.parallel(count, 1, () -> {
                ModelScorer.ModelKernel kernel = scorer.kernel(step);
                return (from, to) -> {
                    int link = (int) ((long) from * links.size() / count);
                    int source = links.source(link);
                    int target = links.target(link);
                    boolean fromEitherEnd = candidates.allowsSwapped(source, target);
                    if (kernel.lists(source, target, candidates)
                            || (fromEitherEnd && kernel.lists(target, source, candidates))) {
                        listed.incrementAndGet();
                    }
                };
            });
        }
        return (double) listed.get() / count;
    }

    private Result measured(String name, Evaluation evaluation) {
        long began = System.nanoTime();
        Metrics metrics = evaluation.metrics(job);
        Map<String, @Nullable Object> columns = metrics.columns(name);
        if (sampled) {
            columns.put("sampled", ESTIMATES);
            columns.put("positives", (long) whole.positives().size());
            columns.put("candidates", whole.candidateCount());
            columns.put("unpredictable", (long) whole.unpredictable());
        }
        return new Result(name, metrics.precision(), columns, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began));
    }
}
