package linkpred.measure.path;

import java.util.List;
import java.util.stream.IntStream;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.linalg.Scatter;
import linkpred.run.Job;
import linkpred.score.Kernel;
import linkpred.score.PairsBySource;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;
import org.jspecify.annotations.Nullable;

/**
 * The sum over the walks u–a–b–v of their three weights' product over (s(a) s(b))^α, all over s(v)^β, where s is the
 * strength. {@link L3} and {@link RP3Beta} are two choices of the exponents.
 */
public final class ThreeHopScorer implements Scorer {
    /** The cost of the third step is estimated from this many of each neighbour's neighbours. */
    private static final int SAMPLED_LINKS = 8;

    private static final int STEPS_PER_LINK = 2;

    private final Graph graph;
    private final Power alpha;
    private final Power beta;
    /** In place of beta, in a transposed scorer. */
    private final Power sourceBeta;

    /** Neither exponent may be negative. */
    ThreeHopScorer(Graph graph, double alpha, double beta) {
        this(graph, new Power(alpha, graph.nodeCount()), new Power(beta, graph.nodeCount()), new Power(0, 0));
    }

    private ThreeHopScorer(Graph graph, Power alpha, Power beta, Power sourceBeta) {
        this.graph = graph;
        this.alpha = alpha;
        this.beta = beta;
        this.sourceBeta = sourceBeta;
    }

    /** Without direction a walk is the same from either end, so only the division changes ends. */
    @Override
    public @Nullable Scorer transposed() {
        return graph.directed() ? null : new ThreeHopScorer(graph, alpha, sourceBeta, beta);
    }

    /** What all scores of a source with links are divided by. */
    double sourceDivisor(int source) {
        return sourceBeta.of(graph.out().strength(source));
    }

    /** An amount over s^α, for a node inside a walk. */
    public double through(int middle, double amount) {
        return amount / alpha.of(graph.strength(middle));
    }

    /** An amount over s^β, for a node at the end of a walk. It is 0 where no walk can end. */
    public double atTarget(int target, double amount) {
        return graph.in().degree(target) == 0 ? 0 : amount / beta.of(graph.in().strength(target));
    }

    /** At least what {@link #atTarget} makes of 1 for any node. */
    double largestTargetFactor(Job job) {
        if (!graph.weighted() || beta.isZero()) {
            return 1;
        }
        return graph.derived()
                .get(
                        List.of(this, "largestTargetFactor"),
                        job,
                        _ -> 1
                                / beta.of(IntStream.range(0, graph.nodeCount())
                                        .mapToDouble(graph.in()::strength)
                                        .filter(strength -> strength > 0)
                                        .min()
                                        .orElse(1)));
    }

    @Override
    public Graph graph() {
        return graph;
    }

    @Override
    public boolean symmetric() {
        return !graph.directed() && beta.isZero() && sourceBeta.isZero();
    }

    @Override
    public Kernel kernel(Job job) {
        return new ThreeHopKernel(this, null, job);
    }

    @Override
    public ScoreBounds search(boolean once, Job job) {
        return new ThreeHopBounds(this, once, job);
    }

    @Override
    public double rowCost(int source) {
        Adjacency out = graph.out();
        double third = 0;
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            int middle = out.target(entry);
            int stride = out.degree(middle) / SAMPLED_LINKS + 1;
            for (int next = out.begin(middle) + stride / 2; next < out.end(middle); next += stride) {
                third += (double) stride * out.degree(out.target(next));
            }
        }
        return STEPS_PER_LINK * (Scatter.twoStepCost(out, source) + Math.min(third, out.entryCount()));
    }

    @Override
    public double[] scores(Pairs pairs, Job job) {
        return PairsBySource.scores(this, pairs, job);
    }
}
