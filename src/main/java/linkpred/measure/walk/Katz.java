package linkpred.measure.walk;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import linkpred.graph.Graph;
import linkpred.linalg.SpectralRadius;
import linkpred.linalg.SpectralRadius.Bracket;
import linkpred.measure.Grounds;
import linkpred.measure.Measure;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Rounding;
import linkpred.score.Scorer;

/**
 * All walks between two nodes, one of l links counting βˡ: (I − βA)⁻¹ − I (Katz, "A new status index derived from
 * sociometric analysis", 1953). A row or a pair is solved by forward push from its source, and finished by conjugate
 * gradients, until the digits of the scores that count are certain, tiny ones too. That is about a dozen passes over
 * the source's component, and only its surroundings where βλ is small or the row cannot reach the floor; with {@code
 * maxLength}, at most that many passes. A top-n solves for the few sources that its {@link KatzBounds} leave.
 */
public final class Katz implements Measure {
    private static final double FIRST_BETA = 0.005;
    static final double DEFAULT_RATE = 0.5;
    private static final double HIGHEST_RATE = 0.99;
    private static final MathContext SHOWN_LIMIT = new MathContext(4, RoundingMode.DOWN);
    /** The error bounds are good once βλ is known to within this. */
    private static final double RATE_MARGIN = 0.1;

    public static final Key<Double> BETA = Key.number(
                    "beta",
                    "a finite number above 0",
                    beta -> beta > 0 && Double.isFinite(beta),
                    "What each link of a walk multiplies its worth by.")
            .byDefault("0.005, halved until beta times the largest eigenvalue is at most 0.5");
    public static final Key<Integer> MAX_LENGTH =
            Key.limit("maxLength", "Count only walks of at most this many links.");

    @Override
    public String name() {
        return "katz";
    }

    @Override
    public List<Key<?>> keys() {
        return List.of(BETA, MAX_LENGTH, Rounding.TOLERANCE);
    }

    @Override
    public Grounds grounds(Graph graph, Config config) {
        return new Grounds(Grounds.Kind.SHORT_WALKS, config.getOr(MAX_LENGTH, Key.UNLIMITED));
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        int maxLength = config.getOr(MAX_LENGTH, Key.UNLIMITED);
        Double given = config.find(BETA);
        Predicate<Bracket> enough = given == null
                ? bracket -> defaultBeta(bracket.low()) == defaultBeta(bracket.high())
                : bracket -> given * (bracket.high() - bracket.low()) < RATE_MARGIN || bracket.isWithin(RATE_MARGIN);
        double lambda = SpectralRadius.undirected(graph, enough, job).high();
        double beta = given == null ? defaultBeta(lambda) : given;
        if (maxLength == Key.UNLIMITED && !converges(beta, lambda)) {
            double radius = checkedRadius(graph, beta, job);
            lambda = graph.directed() ? lambda : radius;
        }
        double[] diagonal = job.doubles(maxLength == Key.UNLIMITED ? graph.nodeCount() : 0);
        Arrays.fill(diagonal, beta);
        return new KatzScorer(graph, beta, diagonal, lambda, maxLength, Rounding.of(config));
    }

    static BadInput overflow() {
        return new BadInput("The scores exceed 1e308, the largest number. Lower `beta` or `maxLength`.");
    }

    private static double defaultBeta(double lambda) {
        double beta = FIRST_BETA;
        while (beta * lambda > DEFAULT_RATE * Rounding.SLACK) {
            beta /= 2;
        }
        return beta;
    }

    private static boolean converges(double beta, double radius) {
        return beta * radius <= HIGHEST_RATE * Rounding.SLACK;
    }

    /** The spectral radius, or a little more. */
    private static double checkedRadius(Graph graph, double beta, Job job) {
        Predicate<Bracket> enough = bracket ->
                converges(beta, bracket.high()) || (!converges(beta, bracket.low()) && bracket.isWithin(1e-5));
        double radius = (graph.directed()
                        ? SpectralRadius.directed(graph, enough, job)
                        : SpectralRadius.undirected(graph, enough, job))
                .high();
        if (!converges(beta, radius)) {
            BigDecimal limit = new BigDecimal(HIGHEST_RATE * Rounding.SLACK / radius, SHOWN_LIMIT);
            throw new BadInput("`beta` is " + beta + ", but on this graph it may be at most "
                    + limit.stripTrailingZeros().toPlainString()
                    + ", which is 0.99 over the largest eigenvalue. Lower `beta`, leave it out, or set `maxLength`.");
        }
        return radius;
    }
}
