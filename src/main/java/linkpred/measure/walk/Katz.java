package linkpred.measure.walk;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.linalg.Ball;
import linkpred.linalg.SparseRows;
import linkpred.measure.Grounds;
import linkpred.measure.Measure;
import linkpred.measure.walk.SpectralRadius.Bracket;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Kernel;
import linkpred.score.PairsBySource;
import linkpred.score.Rounding;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;
import linkpred.score.TwinBounds;

/**
 * All walks between two nodes, one of l links counting βˡ (Katz, "A new status index derived from sociometric analysis",
 * 1953). A row or a pair is pushed out from its source, and finished by conjugate gradients, until the digits of the scores
 * that count are certain, tiny ones too. That is about a dozen passes over the source's component, and only its
 * surroundings where βλ is small or the row cannot reach the floor; with {@code maxLength}, at most that many passes. A
 * top-n visits few sources, as an unlinked pair scores at most β² √(d(u) d(v)) / (1 − βλ), where λ is the largest
 * eigenvalue.
 */
public final class Katz implements Measure {
    private static final double FIRST_BETA = 0.005;
    private static final double DEFAULT_RATE = 0.5;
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
        return List.of(BETA, MAX_LENGTH, Precision.TOLERANCE);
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
        double[] shares = job.doubles(maxLength == Key.UNLIMITED ? graph.nodeCount() : 0);
        Arrays.fill(shares, beta);
        return new Scores(graph, beta, shares, lambda, maxLength, Precision.of(config));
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

    /** @param lambda at least the largest eigenvalue without direction, and so at least the matrix's norm */
    @SuppressWarnings("ArrayRecordComponent")
    private record Scores(Graph graph, double beta, double[] shares, double lambda, int maxLength, Precision precision)
            implements Scorer {

        private double rate() {
            return beta * lambda;
        }

        private boolean bounded() {
            return rate() < 1;
        }

        @Override
        public boolean symmetric() {
            return !graph.directed();
        }

        @Override
        public Kernel kernel(Job job) {
            return kernel(root -> lambda, job);
        }

        private Kernel kernel(IntToDoubleFunction longestRow, Job job) {
            Approximation series = maxLength == Key.UNLIMITED
                    ? new Push(new KatzOperator(graph, beta, shares, lambda, longestRow), job)
                    : new TruncatedSeries(graph.out(), beta, rate(), maxLength, job);
            return new RefiningKernel(series, precision, graph.nodeCount(), job);
        }

        @Override
        public double[] scores(Pairs pairs, Job job) {
            return PairsBySource.scores(this, pairs, job);
        }

        @Override
        public double rowCost(int source) {
            double terms = terms(Precision.USUAL_SHRINKING);
            double passes = maxLength == Key.UNLIMITED ? terms / 3 : terms;
            return passes * Ball.sweepCost(graph.out(), source, terms - 1);
        }

        @Override
        public double fullRowCost(int source) {
            return terms(Math.ulp(1.0)) * Ball.sweepCost(graph.out(), source, terms(Double.MIN_NORMAL) - 1);
        }

        /** After how many terms the series ends, or has shrunk by this factor. */
        private double terms(double shrinking) {
            if (!bounded() && maxLength != Key.UNLIMITED) {
                return maxLength;
            }
            return Math.min(maxLength, 2 + Math.log(shrinking) / Math.log(bounded() ? rate() : DEFAULT_RATE));
        }

        @Override
        public String advice() {
            return "Ask for fewer `sources`, or set a small `maxLength`";
        }

        @Override
        public ScoreBounds search(boolean once, Job job) {
            double[] lengths = job.doubles(graph.nodeCount());
            Arrays.setAll(lengths, node -> beta * SparseRows.rowLength(graph.in(), node));
            double longest = Arrays.stream(lengths).max().orElse(0);
            double longerWalks = TruncatedSeries.geometricSum(rate(), maxLength - 1);
            double[] bounds = job.doubles(graph.nodeCount());
            Arrays.setAll(bounds, source -> {
                double length = beta * SparseRows.rowLength(graph.out(), source);
                double ownLink = graph.linksAreKnown() ? 0 : graph.weighted() ? length : beta;
                double walks = ownLink + length * (once ? length : longest) * longerWalks;
                return length == 0 ? 0 : precision.round(Rounding.SLACK * walks);
            });
            TwinBounds.tighten(bounds, this, this::kernel, job);
            return new ScoreBounds() {
                @Override
                public double bound(int source) {
                    return bounds[source];
                }

                @Override
                public boolean owns(int source, int target) {
                    return lengths[source] != lengths[target] ? lengths[source] > lengths[target] : source < target;
                }

                // A source owns only targets with shorter rows, whose errors are smaller.
                @Override
                public Kernel kernel(Scorer scorer, Job job) {
                    return Scores.this.kernel(root -> (once ? lengths[root] : longest) / beta * Rounding.SLACK, job);
                }
            };
        }
    }
}
