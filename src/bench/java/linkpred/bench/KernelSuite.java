package linkpred.bench;

import static linkpred.bench.Row.NO_TARGET;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import linkpred.bench.Figure.Unit;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.graph.Pairs;
import linkpred.measure.twohop.AdamicAdar;
import linkpred.measure.walk.PackedLinks;
import linkpred.measure.walk.ParallelProduct;
import linkpred.run.Config;
import linkpred.score.Kernel;
import linkpred.score.ScoreBuffer;
import linkpred.score.Scorer;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;

/**
 * The two inner loops, without Neo4j, beside what the machine's memory allows. That limit is a bare loop with the same
 * accesses: it streams the graph's array of neighbours and touches one number for each, with no rows to begin or end.
 */
final class KernelSuite implements Suite {
    private static final List<String> GRAPHS =
            List.of("arxiv", "BlogCatalog", "deezer-HR", "loc-gowalla", Datasets.SKEWED);
    private static final String LIMIT = "a bare loop over the same memory";
    private static final int THREADS = 2;
    private static final int PASSES = 20;

    @Override
    public String name() {
        return "kernels";
    }

    @Override
    public String title() {
        return "Steps a second";
    }

    @Override
    public List<Job> jobs() {
        return List.of(
                Job.of("two-hop-loop", GRAPHS, KernelSuite::twoHops),
                Job.of("sparse-product", GRAPHS, KernelSuite::product));
    }

    private static Graph graphOf(Dataset data) {
        var links = new EdgeList();
        IntStream.range(0, data.size()).forEach(link -> links.add(data.sources[link], data.targets[link]));
        return links.graph(false, false);
    }

    private static Scorer adamicAdar(Graph graph) {
        try (var job = Jobs.of(THREADS)) {
            return new AdamicAdar().on(graph, Config.EMPTY, job);
        }
    }

    private static double steady(Trial on, Consumer<linkpred.run.Job> work) {
        return on.stopwatch.steady(() -> Stopwatch.seconds(() -> {
            try (var job = Jobs.of(THREADS)) {
                work.accept(job);
            }
        }));
    }

    private static Outcome rate(double steps, double seconds, double[] answer) {
        return new Outcome(Figure.of(steps / seconds, Unit.A_SECOND), new Answer(1, answer));
    }

    /** Adamic/Adar for given pairs. */
    static Outcome scorePairs(Trial on, List<List<Integer>> given) {
        Scorer scorer = adamicAdar(graphOf(on.data));
        var pairs = new Pairs(given.size());
        given.forEach(pair -> pairs.add(pair.get(0), pair.get(1)));
        double[] cells = new double[3 * given.size()];
        try (var job = Jobs.of(THREADS)) {
            double[] scores = scorer.scores(pairs, job);
            Arrays.setAll(
                    cells,
                    cell -> cell % 3 == 2
                            ? scores[cell / 3]
                            : given.get(cell / 3).get(cell % 3));
        }
        return Outcome.of(steady(on, job -> scorer.scores(pairs, job)), new Answer(3, cells));
    }

    /** A row that wants the score of every new link, so that nothing is pruned. */
    private static final class WholeRow implements linkpred.score.Collector {
        private final NodeSet everyone;
        private final Graph graph;
        private int source;
        double sum;

        WholeRow(Graph graph) {
            this.graph = graph;
            everyone = NodeSet.all(graph);
        }

        WholeRow of(int node) {
            source = node;
            return this;
        }

        @Override
        public int source() {
            return source;
        }

        @Override
        public double floor() {
            return 0;
        }

        @Override
        public int limit() {
            return Integer.MAX_VALUE;
        }

        @Override
        public NodeSet targets() {
            return everyone;
        }

        @Override
        public boolean wants(int target) {
            return target != source && !graph.isExcluded(source, target);
        }

        @Override
        public boolean offer(int target, double score, int tie) {
            sum += wants(target) ? score : 0;
            return true;
        }

        @Override
        public void offerAll(ScoreBuffer drafts) {
            double total = 0;
            for (int i = 0; i < drafts.size(); i++) {
                total += drafts.rough()[i];
            }
            sum += total;
        }
    }

    /** Every sum of every node, collected and read once, as a ranking or an evaluation gets them. */
    private static void twoHops(Trial on) {
        Graph graph = graphOf(on.data);
        Scorer scorer = adamicAdar(graph);
        var sum = new DoubleAdder();
        double seconds = steady(on, job -> {
            sum.reset();
            job.parallel(graph.nodeCount(), 64, () -> {
                Kernel kernel = scorer.kernel(job);
                var row = new WholeRow(graph);
                return (from, to) -> {
                    row.sum = 0;
                    for (int source = from; source < to; source++) {
                        kernel.fill(row.of(source));
                    }
                    sum.add(row.sum);
                };
            });
        });
        double expected = sumOfNewLinks(on.data, scorer);
        int[] targets = neighbours(graph.out());
        double bare = steady(
                on,
                job -> job.forEach(THREADS, thread -> {
                    long[] sums = new long[graph.nodeCount()];
                    for (int pass = 0; pass < PASSES; pass++) {
                        for (int target : targets) {
                            sums[target] += pass;
                        }
                    }
                }));
        on.race(
                        "The two-hop loop",
                        rate(on.data.twoHopSteps(), seconds, new double[] {sum.sum()}),
                        Check.values(Check.EXACT))
                .against(
                        LIMIT, NO_TARGET, rate(1.0 * THREADS * PASSES * targets.length, bare, new double[] {expected}));
    }

    /** Every node adds its term to each ordered pair of its neighbours. Some of those pairs are known links. */
    private static double sumOfNewLinks(Dataset data, Scorer scorer) {
        double all = IntStream.range(0, data.nodeCount)
                .map(data::degree)
                .filter(degree -> degree > 1)
                .mapToDouble(degree -> degree * (degree - 1.0) / Math.log(degree))
                .sum();
        try (var job = Jobs.of(1)) {
            Kernel kernel = scorer.kernel(job);
            return all
                    - 2
                            * IntStream.range(0, data.size())
                                    .mapToDouble(link -> kernel.score(data.sources[link], data.targets[link]))
                                    .sum();
        }
    }

    /** Each thread multiplies a vector of its own, as when several sources are solved. */
    private static void product(Trial on) {
        Graph graph = graphOf(on.data);
        int[] targets = neighbours(graph.out());
        double[][] vectors = new double[THREADS][];
        Arrays.setAll(
                vectors, thread -> new Random(thread).doubles(graph.nodeCount()).toArray());
        double[][] products = new double[THREADS][];
        double seconds =
                steady(on, job -> job.forEach(THREADS, thread -> products[thread] = multiply(graph, vectors[thread])));
        double[] sums = new double[THREADS];
        double bare = steady(
                on,
                job -> job.forEach(THREADS, thread -> {
                    for (int pass = 0; pass < PASSES; pass++) {
                        sums[thread] = gather(targets, vectors[thread]);
                    }
                }));
        double steps = 1.0 * THREADS * PASSES * targets.length;
        double[] ourSums = Arrays.stream(products)
                .mapToDouble(product -> Arrays.stream(product).sum())
                .toArray();
        on.race("The sparse product", rate(steps, seconds, ourSums), Check.values(Check.EXACT))
                .against(LIMIT, NO_TARGET, rate(steps, bare, sums));
    }

    private static double[] multiply(Graph graph, double[] vector) {
        try (var job = Jobs.of(1)) {
            PackedLinks links = PackedLinks.of(graph, graph.out(), job);
            double[] values = links.arrange(node -> vector[node], job);
            double[] product = new double[links.size()];
            ParallelProduct team = new ParallelProduct(links, job);
            for (int pass = 0; pass < PASSES; pass++) {
                team.multiply(values, 0, product);
            }
            return product;
        }
    }

    /** Two sums, so that the loop does not wait for each addition. Links without direction have an even count. */
    private static double gather(int[] targets, double[] vector) {
        double even = 0;
        double odd = 0;
        for (int entry = 0; entry < targets.length; entry += 2) {
            even += vector[targets[entry]];
            odd += vector[targets[entry + 1]];
        }
        return even + odd;
    }

    private static int[] neighbours(Adjacency links) {
        return IntStream.range(0, links.nodeCount())
                .flatMap(node -> Arrays.stream(links.targets(), links.begin(node), links.end(node)))
                .toArray();
    }
}
