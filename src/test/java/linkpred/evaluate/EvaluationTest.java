package linkpred.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import linkpred.evaluate.BruteForce.Place;
import linkpred.graph.Graph;
import linkpred.graph.History;
import linkpred.graph.NodeSet;
import linkpred.graph.TypeConstraints;
import linkpred.measure.Measure;
import linkpred.measure.Structure;
import linkpred.measure.path.L3;
import linkpred.measure.path.RP3Beta;
import linkpred.measure.twohop.AdamicAdar;
import linkpred.measure.twohop.CommonNeighbors;
import linkpred.measure.twohop.Jaccard;
import linkpred.measure.twohop.PreferentialAttachment;
import linkpred.oracle.RandomGraphs;
import linkpred.rank.Candidates;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Scorer;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;
import org.assertj.core.util.DoubleComparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluationTest {
    private static final List<Measure> MEASURES = List.of(
            new CommonNeighbors(),
            new Jaccard(),
            new AdamicAdar(),
            new L3(),
            new RP3Beta(),
            new PreferentialAttachment());

    private final Job job = Jobs.of(2);

    static IntStream seeds() {
        return IntStream.range(0, 64);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyMetricEqualsBruteForce(int seed) {
        Split split = randomSplit(seed);
        int[] topNs = {1, 7, split.positives().size(), 150, 5000};
        MEASURES.forEach(measure -> check(measure, split, topNs));
        for (boolean symmetric : List.of(false, !split.graph().directed())) {
            HashScorer scorer = new HashScorer(split.graph(), symmetric);
            check(new Evaluation(scorer, split), split, (u, v) -> new Place(scorer.ranked(u, v), 0), topNs);
        }
    }

    /** A local formula need not be symmetric, and its runs of ties then count each pair in its better order. */
    @ParameterizedTest
    @MethodSource("seeds")
    void aLocalFormulaThatIsNotSymmetricEqualsBruteForce(int seed) {
        Split split = randomSplit(seed);
        TargetDegreeScorer scorer = new TargetDegreeScorer(split.graph());
        check(
                new Evaluation(scorer, Structure.LOCAL, split, Evaluation.BUDGET),
                split,
                (u, v) -> new Place(scorer.score(u, v), 0),
                new int[] {1, 7, 40, 150});
    }

    private record TargetDegreeScorer(Graph graph) implements Scorer, Kernel {
        @Override
        public double score(int source, int target) {
            return (1.0 + graph.commonNeighbours(source, target)) * (graph.degree(target) % 3);
        }

        @Override
        public void fill(Collector row) {
            IntStream.range(0, graph.nodeCount()).forEach(target -> row.offer(target, score(row.source(), target), 0));
        }

        @Override
        public boolean symmetric() {
            return false;
        }

        @Override
        public Kernel kernel(Job job) {
            return this;
        }

        @Override
        public double rowCost(int source) {
            return graph.nodeCount();
        }
    }

    /** Its rows are long enough to be pruned. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void everyMetricEqualsBruteForceAroundHubs(int seed) {
        History history = EdgeList.withHubs(400, new Random(seed)).history(seed == 1, seed == 2, false);
        Split split = new Splitter(history, Candidates.all(history.graph()), job).holdout(0.02, seed, job);
        List.of(new Jaccard(), new AdamicAdar()).forEach(measure -> check(measure, split, 101));
    }

    private void check(Measure measure, Split split, int... topNs) {
        Scorer scorer = measure.on(split.graph(), Config.EMPTY, job);
        Kernel kernel = scorer.kernel(job);
        check(
                Predictor.of(measure, Config.EMPTY).on(split, job),
                split,
                (u, v) -> new Place(
                        kernel.score(u, v), scorer.breaksTies() ? split.graph().commonNeighbours(u, v) : 0),
                topNs);
    }

    private Split randomSplit(int seed) {
        Random random = new Random(seed);
        EdgeList edges = new EdgeList();
        RandomGraphs.of(seed, 40)
                .relationships()
                .forEach(edge -> edges.add(
                        edge.from(), edge.to(), edge.properties().get("weight").doubleValue()));
        History history = edges.history(seed % 2 == 1, seed % 3 == 1, false);
        Graph graph = history.graph();
        NodeSet sources = seed % 8 < 4
                ? NodeSet.all(graph)
                : NodeSet.of(random.ints(50, 0, graph.nodeCount()).toArray());
        NodeSet targets = seed % 16 < 8
                ? NodeSet.all(graph)
                : NodeSet.of(random.ints(50, 0, graph.nodeCount()).toArray());
        TypeConstraints constraints =
                seed < 32 ? TypeConstraints.NONE : RandomConstraints.of(graph.nodeCount(), seed % 32 < 16, random);
        return new Splitter(history, new Candidates(graph, sources, targets, seed % 5 == 0 ? 0 : 1, constraints), job)
                .holdout(0.3, seed, job);
    }

    private void check(Evaluation evaluation, Split split, BiFunction<Integer, Integer, Place> place, int[] topNs) {
        Graph graph = split.graph();
        var oracle = new BruteForce(
                graph.nodeCount(), graph.directed(), split.candidates()::allows, split::isPositive, place);
        for (int n : topNs) {
            int topK = 1 + n % 29;
            Metrics expected = oracle.metrics(n, topK, split.unpredictable());
            assertClose(evaluation.metrics(n, topK, job), expected);
            assertThat(evaluation.precision(n, job)).isCloseTo(expected.precision(), within(1e-12));
        }
    }

    static void assertClose(Metrics actual, Metrics expected) {
        assertThat(actual)
                .usingRecursiveComparison()
                .withComparatorForType(new DoubleComparator(1e-9), Double.class)
                .isEqualTo(expected);
    }

    @Test
    void aHugeRunOfTiesIsCountedExactly() {
        int leaves = 100_000;
        EdgeList star = new EdgeList();
        IntStream.rangeClosed(1, leaves).forEach(leaf -> star.add(0, leaf, 1, 1));
        IntStream.range(1, 1000).forEach(leaf -> star.add(leaf, leaf + 1, 1, 2));
        History history = star.history(false, false, true);
        Split split = new Splitter(history, Candidates.all(history.graph()), job).byTime(1, 2, job);
        for (Measure measure : MEASURES) {
            assertThat(Predictor.of(measure, Config.EMPTY).on(split, job).precision(job))
                    .isCloseTo(999 / (leaves * (leaves - 1.0) / 2), within(1e-18));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void samplingKeepsPrecisionExactAndTheRestClose(boolean constrained) {
        Split split = clusteredSplit(constrained);
        for (Measure measure : MEASURES) {
            checkSampled(measure.on(split.graph(), Config.EMPTY, job), measure.structure(), split);
        }
        checkSampled(new HashScorer(split.graph(), false), Structure.GENERAL, split);
        checkSampled(new HashScorer(split.graph(), true), Structure.GENERAL, split);
    }

    private void checkSampled(Scorer scorer, Structure structure, Split split) {
        Metrics exact = new Evaluation(scorer, structure, split, Double.MAX_VALUE).metrics(job);
        Metrics sampled = new Evaluation(scorer, structure, split, 0).metrics(job);
        assertThat(exact.sampled()).isEmpty();
        assertThat(sampled.sampled()).contains("auroc", "averagePrecision");
        assertThat(sampled.precision()).isCloseTo(exact.precision(), within(1e-12));
        assertThat(sampled.auroc()).isCloseTo(exact.auroc(), within(0.02));
        assertThat(sampled.averagePrecision() / exact.averagePrecision()).isCloseTo(1, within(0.1));
        assertThat(sampled.recallAtK()).isCloseTo(exact.recallAtK(), within(0.03));
        assertThat(sampled.ndcg()).isCloseTo(exact.ndcg(), within(0.03));
        assertThat(sampled.mrr()).isCloseTo(exact.mrr(), within(0.03));
        assertThat(new Evaluation(scorer, structure, split, 0).metrics(Jobs.of(1)))
                .isEqualTo(sampled);
    }

    private Split clusteredSplit(boolean constrained) {
        Random random = new Random(1);
        EdgeList edges = new EdgeList();
        for (int link = 0; link < 12_000; link++) {
            int node = (int) (1500 * Math.pow(random.nextDouble(), 1.5));
            edges.add(node, node + (int) Math.pow(40, random.nextDouble()), 0.5 + random.nextDouble());
        }
        History history = edges.history(false, true, false);
        NodeSet all = NodeSet.all(history.graph());
        TypeConstraints constraints = constrained
                ? new TypeConstraints(
                        node -> node % 3,
                        new boolean[][] {{true, true, false}, {true, false, true}, {true, false, true}})
                : TypeConstraints.NONE;
        return new Splitter(history, new Candidates(history.graph(), all, all, 1, constraints), job)
                .holdout(0.2, 1, job);
    }
}
