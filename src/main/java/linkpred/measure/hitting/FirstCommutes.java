package linkpred.measure.hitting;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.linalg.Ball;
import linkpred.measure.walk.Precision;
import linkpred.run.Job;
import linkpred.score.PairScorer;
import linkpred.score.PairValue;
import linkpred.score.PairsBySource;
import linkpred.score.Scorer;
import org.jspecify.annotations.Nullable;

/**
 * Puts off {@link UndirectedTimes} for the first pairs that are asked of a graph, as its factor costs as much as a
 * hundred or more {@link QuickCommutes} and is lost with every commit.
 */
final class FirstCommutes implements PairScorer {
    private static final int PAIRS_WORTH_A_FACTOR = 128;
    private static final int USUAL_PASSES = 30;

    private final Graph graph;
    private final Precision precision;
    private final Function<Job, Scorer> factored;
    private final AtomicLong asked;

    FirstCommutes(Graph graph, Precision precision, Function<Job, Scorer> factored, Job job) {
        this.graph = graph;
        this.precision = precision;
        this.factored = factored;
        asked = graph.derived().get(FirstCommutes.class, job, step -> new AtomicLong());
    }

    @Override
    public Graph graph() {
        return graph;
    }

    @Override
    public double noEvidence() {
        return Double.NEGATIVE_INFINITY;
    }

    @Override
    public double[] scores(Pairs pairs, Job job) {
        if (asked.get() + pairs.size() > PAIRS_WORTH_A_FACTOR) {

            return factored.apply(job).scores(pairs, job);
        }
        double cost = USUAL_PASSES * Ball.sweepCost(graph.out());
        return PairsBySource.values(pairs, pairs::source, source -> cost, this::oneByOne, job);
    }

    @Override
    public PairValue oneByOne(Job job) {
        return new PairValue() {
            private final QuickCommutes quick = new QuickCommutes(graph, precision, job);
            private @Nullable PairValue byFactor;

            @Override
            public double of(int source, int target) {
                if (byFactor == null) {
                    double steps =
                            asked.incrementAndGet() > PAIRS_WORTH_A_FACTOR ? Double.NaN : quick.steps(source, target);
                    if (!Double.isNaN(steps)) {
                        return Double.isInfinite(steps) ? noEvidence() : precision.round(-steps);
                    }
                    byFactor = factored.apply(job).oneByOne(job);
                }
                return byFactor.of(source, target);
            }
        };
    }
}
