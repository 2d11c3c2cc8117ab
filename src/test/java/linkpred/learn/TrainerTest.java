package linkpred.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import linkpred.evaluate.Evaluation;
import linkpred.evaluate.Predictor;
import linkpred.evaluate.Split;
import linkpred.evaluate.Splitter;
import linkpred.feature.FeatureInput;
import linkpred.feature.NodeProperty;
import linkpred.graph.Graph;
import linkpred.graph.History;
import linkpred.graph.LabelSides;
import linkpred.graph.NodeSet;
import linkpred.graph.TypeConstraints;
import linkpred.learn.boost.Examples;
import linkpred.learn.format.ModelFormat;
import linkpred.measure.Catalog;
import linkpred.measure.Measure;
import linkpred.measure.path.ShortestPath;
import linkpred.oracle.Multigraph;
import linkpred.rank.Candidates;
import linkpred.rank.Limits;
import linkpred.rank.Links;
import linkpred.rank.Ranking;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Scorer;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrainerTest {
    private final Job job = Jobs.of(2);

    private Split split(Multigraph graph, boolean timed) {
        History history = Worlds.history(graph, false, timed);
        Splitter splitter = new Splitter(history, Candidates.all(history.graph()), job);
        return timed
                ? splitter.byTime(0.85 * graph.relationships().size(), Double.POSITIVE_INFINITY, job)
                : splitter.holdout(0.1, 7, job);
    }

    private static Trainer.Result train(FeatureInput input, Config config, Catalog measures, Job job) {
        return Trainer.train(input, Candidates.all(input.history().graph()), config, measures, job);
    }

    private Trainer.Result train(Split split, Config config) {
        return train(Worlds.facts(split.visible()), config, Worlds.MEASURES, job);
    }

    private ModelScorer scorer(Model model, Split split) {
        return ModelScorer.of(model, Worlds.facts(split.visible()), Worlds.MEASURES, 0, job);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void findsNothingInAGraphWithoutStructure(boolean timed) {
        Split split = split(Worlds.structureless(600, 6000, 1), timed);

        Trainer.Result trained = train(split, Config.EMPTY);

        assertThat((double) trained.report().metrics().get("auroc")).isCloseTo(0.5, within(0.045));
        assertThat(new Evaluation(scorer(trained.model(), split), split)
                        .metrics(job)
                        .auroc())
                .isCloseTo(0.5, within(0.045));
    }

    /** The deciles hold equally many expected links, or nine of them would hold next to none. */
    @ParameterizedTest
    @ValueSource(doubles = {3, 20})
    void probabilitiesMatchTheObservedRatesByDecileAtAnySamplingRatio(double ratio) {
        Split split = split(Worlds.clubs(1000, 12_000, 2), false);
        Model model = train(split, Config.EMPTY.with(TrainingConfig.NEGATIVE_RATIO, ratio))
                .model();

        Links all = Ranking.best(scorer(model, split), split.candidates(), Limits.ofTopN(Key.UNLIMITED), job);

        double total = IntStream.range(0, all.size()).mapToDouble(all::score).sum();
        double[] observed = new double[10];
        double passed = 0;
        for (int link = 0; link < all.size(); link++) {
            observed[Math.min(9, (int) (10 * passed / total))] +=
                    split.isPositive(all.source(link), all.target(link)) ? 1 : 0;
            passed += all.score(link);
        }
        assertThat(total).isCloseTo(split.positives().size(), within(0.06 * total));
        for (double links : observed) {
            assertThat(links).isCloseTo(total / 10, within(0.1 * total / 10 + 3 * Math.sqrt(total / 10)));
        }
    }

    /** Of three classes, the first may link to itself and to the second, and the third to none. */
    @Test
    void underTypeConstraintsTheProbabilitiesAddUpToTheLinksThatFit() {
        History history = Worlds.history(Worlds.clubs(600, 9000, 2), false, false);
        var constraints = new TypeConstraints(
                node -> node % 3, new boolean[][] {{true, true, false}, {true, false, false}, {false, false, false}});
        NodeSet all = NodeSet.all(history.graph());
        Split split = new Splitter(history, new Candidates(history.graph(), all, all, 1, constraints), job)
                .holdout(0.1, 7, job);

        Model model = Trainer.train(
                        Worlds.facts(split.visible()), split.candidates(), Config.EMPTY, Worlds.MEASURES, job)
                .model();

        Links ranked = Ranking.best(scorer(model, split), split.candidates(), Limits.ofTopN(Key.UNLIMITED), job);
        int positives = split.positives().size();
        assertThat(IntStream.range(0, ranked.size()).mapToDouble(ranked::score).sum())
                .isCloseTo(positives, within(3 * Math.sqrt(positives)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSeedGivesOneModelAtAnyConcurrencyAndInAnyOrderOfTheRelationships(boolean timed) {
        Multigraph graph = Worlds.clubs(200, 900, 3);
        var shuffled = new ArrayList<>(graph.relationships());
        Collections.shuffle(shuffled, new Random(1));

        String json = json(graph, timed, 42, 1);

        assertThat(json(new Multigraph(graph.nodes(), shuffled), timed, 42, 2)).isEqualTo(json);
        assertThat(json(graph, timed, 43, 2)).isNotEqualTo(json);
    }

    private static String json(Multigraph graph, boolean timed, long seed, int concurrency) {
        FeatureInput input = Worlds.facts(Worlds.history(graph, false, timed));
        var trained = train(input, Config.EMPTY.with(TrainingConfig.SEED, seed), Worlds.MEASURES, Jobs.of(concurrency));
        return ModelFormat.write(
                new StoredModel(
                        trained.model(), trained.report(), Config.EMPTY, LabelSides.ANY, trained.mirrors(), null),
                Jobs.of(1));
    }

    @Test
    void learnsFromTimeWhatNoMeasureSees() {
        Split split = split(Worlds.passing(600, 9000, 4), true);
        ModelScorer scorer = scorer(train(split, Config.EMPTY).model(), split);

        double precision = new Evaluation(scorer, split).precision(job);

        for (String measure : List.of("adamicAdar", "jaccard", "l3", "preferentialAttachment")) {
            assertThat(precision)
                    .isGreaterThan(1.5
                            * Predictor.of(Worlds.MEASURES.named(measure), Config.EMPTY)
                                    .on(split, job)
                                    .precision(job));
        }
        ModelScorer.Breakdown breakdown = scorer.breakdown(500, 510, job);
        double logOdds = breakdown.base()
                + breakdown.features().stream()
                        .mapToDouble(Contribution::amount)
                        .sum();
        assertThat(Examples.probability(logOdds)).isCloseTo(scorer.kernel(job).score(500, 510), within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.MIN_VALUE, Double.MAX_VALUE})
    void anySamplingRatioGivesProbabilities(double ratio) {
        Split split = split(Worlds.clubs(60, 250, 1), false);
        Model model = train(split, Config.EMPTY.with(TrainingConfig.NEGATIVE_RATIO, ratio))
                .model();

        assertThat(scorer(model, split).kernel(job).score(0, 30)).isBetween(Double.MIN_NORMAL, 1.0);
    }

    @Test
    void aWholeGraphMeasureIsPreparedForEachFoldAndNotForEachLink() {
        AtomicInteger prepared = new AtomicInteger();
        Measure counted = new Measure() {
            @Override
            public String name() {
                return "counted";
            }

            @Override
            public Scorer scorer(Graph graph, Config config, Job step) {
                prepared.incrementAndGet();
                return new ShortestPath().scorer(graph, config, step);
            }
        };
        FeatureInput input = Worlds.facts(Worlds.history(Worlds.clubs(200, 1500, 1), false, false));

        train(
                input,
                Config.EMPTY.with(TrainingConfig.FEATURES, List.of("counted")),
                new Catalog(List.of(counted)),
                job);

        assertThat(prepared.get()).isBetween(30, 35);
    }

    @Test
    void neverDoesWorseThanTheBestMeasureOnValidation() {
        for (int seed = 0; seed < 6; seed++) {
            TrainingReport report = train(split(Worlds.clubs(60, 250, seed), seed % 2 == 0), Config.EMPTY)
                    .report();

            assertThat((double) report.metrics().get("precision"))
                    .isGreaterThanOrEqualTo((double) report.baseline().get("precision") - 1e-12);
        }
    }

    @Test
    void dropsTheCorrelatedAndTheUselessAndSaysWhy() {
        History history = Worlds.history(Worlds.clubs(300, 2000, 5), false, false);
        Random random = new Random(1);
        var noise = new NodeProperty("noise", 300, node -> List.of(random.nextGaussian(), random.nextGaussian()), job);
        var constant = new NodeProperty("planet", 300, node -> "Earth", job);
        Config config =
                Config.EMPTY.with(TrainingConfig.FEATURES, List.of("adamicAdar", "resourceAllocation", "l3", "degree"));

        TrainingReport report = train(
                        new FeatureInput(history, List.of(noise, constant), null, null),
                        config.with(TrainingConfig.MAX_CORRELATION, 0.9),
                        Worlds.MEASURES,
                        job)
                .report();

        assertThat(report.dropped().stream().map(dropped -> dropped.name() + ": " + dropped.reason()))
                .anyMatch(line -> line.matches(
                        "(adamicAdar|resourceAllocation): .*correlation with (adamicAdar|resourceAllocation).*"))
                .anyMatch(line -> line.startsWith("cosine(noise): It does not tell"))
                .contains("same(planet): It is the same for all pairs.");
        assertThat(report.features().stream()
                        .mapToDouble(TrainingReport.Kept::importance)
                        .sum())
                .isCloseTo(1, within(1e-9));
    }
}
