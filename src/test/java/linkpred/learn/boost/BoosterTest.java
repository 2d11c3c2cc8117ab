package linkpred.learn.boost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import linkpred.run.Job;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoosterTest {
    private static final int FEATURES = 4;

    private final Job job = Jobs.of(2);

    private static double chessboard(float[] x) {
        return (x[0] > 0.3) == (x[1] > 0.6) ? 2 : -2;
    }

    private static Examples draw(int size, long seed, ToDoubleFunction<float[]> logOdds) {
        SplittableRandom random = new SplittableRandom(seed);
        Examples examples = new Examples(new float[FEATURES][size], new boolean[size], new double[size]);
        for (int row = 0; row < size; row++) {
            float[] x = new float[FEATURES];
            for (int feature = 0; feature < FEATURES; feature++) {
                x[feature] = random.nextFloat();
                examples.columns()[feature][row] = x[feature];
            }
            examples.labels()[row] = random.nextDouble() < Examples.probability(logOdds.applyAsDouble(x));
        }
        return examples;
    }

    private double meanLoss(ModelPart model, Examples examples) {
        return examples.plus(job, model).logLoss(job) / examples.size();
    }

    @Test
    void comesCloseToTheLeastPossibleLossOnAnInteraction() {
        Forest forest = Booster.DEFAULT.fit(
                draw(20_000, 1, BoosterTest::chessboard), draw(5_000, 2, BoosterTest::chessboard), 42, job);

        double p = Examples.probability(2);
        double entropy = -p * Math.log(p) - (1 - p) * Math.log(1 - p);
        assertThat(meanLoss(forest, draw(20_000, 3, BoosterTest::chessboard))).isCloseTo(entropy, within(0.025));
    }

    @Test
    void stopsEarlyOnNoise() {
        Forest forest = Booster.DEFAULT.fit(draw(5_000, 1, _ -> 0), draw(5_000, 2, _ -> 0), 42, job);

        assertThat(forest.trees()).hasSizeLessThan(5);
    }

    @Test
    void givesTheSameModelAtAnyConcurrency() {
        Examples examples = draw(120_000, 1, BoosterTest::chessboard);
        Booster booster = Booster.DEFAULT.withMaxTrees(5);

        assertThat(booster.fit(examples, null, 7, Jobs.of(1)))
                .usingRecursiveComparison()
                .isEqualTo(booster.fit(examples, null, 7, job));
        assertThat(LogisticRegression.fit(examples, _ -> 1, 1, Jobs.of(1)))
                .isEqualTo(LogisticRegression.fit(examples, _ -> 1, 1, job));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 16, 17, 32, 33, 64})
    void blocksOfRowsReachTheLeavesThatSingleRowsDo(int leaves) {
        Examples examples = draw(3_000, 1, BoosterTest::chessboard);
        examples.columns()[0][0] = Examples.cell(Double.NaN);
        examples.columns()[1][1] = Examples.cell(Double.POSITIVE_INFINITY);
        Forest forest = new Booster(37, 37, 0.1, leaves, 30, 0.5, 1, 0.5, 0.5).fit(examples, null, 42, job);
        assertThat(forest.trees()).anyMatch(tree -> tree.leafCount() == leaves);
        examples.columns()[forest.trees().get(0).features()[0]][2] =
                forest.trees().get(0).thresholds()[0];

        double[] expected = new double[examples.size()];
        for (Tree tree : forest.trees()) {
            for (int row = 0; row < expected.length; row++) {
                int node = 0;
                while (tree.children()[node] != Tree.LEAF) {
                    boolean left = examples.columns()[tree.features()[node]][row] <= tree.thresholds()[node];
                    node = tree.children()[node] + (left ? 0 : 1);
                }
                expected[row] += tree.values()[node];
            }
        }
        assertThat(examples.plus(job, forest).offsets()).containsExactly(expected);
        double[] quick = new double[examples.size()];
        new QuickScorer(forest, FEATURES, job).addTo(quick, examples.columns(), 0, quick.length);
        assertThat(quick).containsExactly(expected);
    }

    @Test
    void contributionsAddUpToTheLogOddsAndGoToTheFeaturesThatMatter() {
        Examples examples = draw(10_000, 1, x -> 6 * x[2] - 3);

        for (ModelPart model : new ModelPart[] {
            LogisticRegression.fit(examples, _ -> 1, 1, job),
            Booster.DEFAULT.withMaxTrees(30).fit(examples, null, 42, job)
        }) {
            double[] logOdds = examples.plus(job, model).offsets();
            double[] sizes = new double[FEATURES];
            for (int row = 0; row < 500; row++) {
                double[] contributions = new double[FEATURES];
                double rest = model.explain(examples.columns(), row, contributions);
                assertThat(rest + Arrays.stream(contributions).sum()).isCloseTo(logOdds[row], within(1e-12));
                Arrays.setAll(sizes, feature -> sizes[feature] + Math.abs(contributions[feature]));
            }
            assertThat(sizes[2]).isGreaterThan(0.8 * Arrays.stream(sizes).sum());
        }
    }

    @Test
    void logisticRegressionRecoversKnownWeightsBesideAnOffset() {
        Examples examples = draw(50_000, 1, _ -> 0);
        Term first = Term.standardising(examples.columns()[0], examples.size()).withWeight(1.5);
        SplittableRandom random = new SplittableRandom(2);
        for (int row = 0; row < examples.size(); row++) {
            examples.offsets()[row] = random.nextDouble(8);
            double logOdds = -5 + first.of(examples.columns()[0][row]) + examples.offsets()[row];
            examples.labels()[row] = random.nextDouble() < Examples.probability(logOdds);
        }

        LogisticRegression linear = LogisticRegression.fit(examples, _ -> 1, 1, job);

        assertThat(linear.bias()).isCloseTo(-5, within(0.1));
        assertThat(linear.terms().stream().mapToDouble(Term::weight).toArray())
                .containsExactly(new double[] {1.5, 0, 0, 0}, within(0.07));
    }

    @Test
    void aCommonValueGetsABinOfItsOwn() {
        float[] column = new float[1000];
        for (int row = 0; row < 100; row++) {
            column[row] = row - 3;
        }

        byte[] bins = Bins.of(column, column.length, job).ofRow();

        assertThat(bins[2]).isLessThan(bins[999]);
        assertThat(bins[4]).isGreaterThan(bins[999]);
    }
}
