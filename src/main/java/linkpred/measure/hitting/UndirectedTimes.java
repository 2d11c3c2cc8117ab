package linkpred.measure.hitting;

import java.util.function.DoublePredicate;
import linkpred.graph.Graph;
import linkpred.graph.Nodes;
import linkpred.graph.Pairs;
import linkpred.measure.laplacian.Green;
import linkpred.measure.laplacian.Laplacian;
import linkpred.measure.laplacian.Laplacian.Range;
import linkpred.measure.laplacian.LaplacianSolver;
import linkpred.measure.laplacian.LocalEnergy;
import linkpred.measure.walk.Precision;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.PairValue;
import linkpred.score.PairsBySource;
import linkpred.score.ScoreBounds;
import org.jspecify.annotations.Nullable;

/**
 * Walks of any length without direction, through the Laplacian. With G its Green's function and vol the component's
 * strength, H(s, t) = vol (G(t, t) − G(s, t)). A row is one solve and the diagonal entries of the few targets whose bounds
 * leave them a chance. Where that difference has lost a digit that is reported, the pair is solved by itself.
 */
final class UndirectedTimes extends PassageTimes {
    /** In solves for an energy: the potentials of a row, and the corrected ones of a column. */
    private static final double ROW_SOLVES = 2;

    private static final double COLUMN_SOLVES = 3;
    /** The diagonal is taken to be shared among this many full rows. */
    private static final int SHARING_ROWS = 256;
    /** From this many pairs in a run with one source, its row is worth solving. */
    private static final int LONG_RUN = 4;

    /** An error below this share of a resistance is lost in rounding. */
    private static final double LEAST_ERROR = 1e-15;

    final Laplacian laplacian;

    UndirectedTimes(Graph graph, boolean roundTrip, Precision precision, Job job) {
        super(graph, roundTrip, precision);
        laplacian = Laplacian.of(graph, job);
    }

    Range around(int node) {
        return laplacian.around(laplacian.position(node));
    }

    /** No more steps than this can count in a row. */
    double longest(Collector row) {
        return -precision.justBelow(row.floor());
    }

    private double solveCost(int node) {
        return laplacian.solveCost(around(node));
    }

    @Override
    double columnCost(int target) {
        return COLUMN_SOLVES * solveCost(target);
    }

    @Override
    public double rowCost(int source) {
        return ROW_SOLVES * solveCost(source);
    }

    @Override
    public double fullRowCost(int source) {
        return rowCost(source)
                + (laplacian.isExact() ? 0 : solveCost(source) * around(source).size() / SHARING_ROWS);
    }

    @Override
    public String advice() {
        return "Ask for fewer `sources`, or set a small `maxLength`";
    }

    @Override
    public Kernel kernel(Job job) {
        return new Solves(job);
    }

    @Override
    PairValue oneWay(Job job) {
        return new Solves(job)::stepsThere;
    }

    @Override
    public double[] scores(Pairs pairs, Job job) {
        return roundTrip ? PairsBySource.scores(this, pairs, job) : super.scores(pairs, job);
    }

    @Override
    public boolean searchesByTarget() {
        return !roundTrip;
    }

    @Override
    public ScoreBounds search(boolean once, Job job) {
        return roundTrip ? new CommuteSearch(this, once, job) : new HittingSearch(this, job);
    }

    private final class Solves implements Kernel {
        private final Job job;

        private final double[] column;
        private @Nullable LaplacianSolver circuit;
        private int columnTarget = Nodes.ABSENT;
        private @Nullable GreenRow greenRow;
        private int lastSource = Nodes.ABSENT;
        private int run;

        Solves(Job job) {
            this.job = job;

            this.column = job.doubles(roundTrip ? 0 : graph.nodeCount());
        }

        @Override
        public double score(int source, int target) {
            run = source == lastSource ? run + 1 : 1;
            lastSource = source;
            if (!around(source).contains(laplacian.position(target))) {
                return noEvidence();
            }
            return run < LONG_RUN ? alone(source, target) : rowOf(source).score(target, any -> true);
        }

        @Override
        public void fill(Collector row) {
            if (graph.degree(row.source()) > 0) {
                rowOf(row.source()).offerTo(row);
            }
        }

        private GreenRow rowOf(int source) {
            greenRow = greenRow == null ? new GreenRow() : greenRow;
            greenRow.start(source);
            return greenRow;
        }

        private double alone(int source, int target) {
            return scoreOf(roundTrip ? byFactor(source, target) : stepsThere(source, target));
        }

        private double byFactor(int source, int target) {
            double volume = around(source).volume();
            LaplacianSolver.Goal decided = (energy, error) -> error < LEAST_ERROR * energy
                    || precision.decides(volume * (energy + error / 2), volume * error / 2);
            return volume * circuit().resistance(laplacian.position(source), laplacian.position(target), decided);
        }

        private LaplacianSolver circuit() {
            circuit = circuit == null ? new LaplacianSolver(graph, laplacian, job) : circuit;
            return circuit;
        }

        double stepsThere(int source, int target) {
            if (!around(source).contains(laplacian.position(target))) {
                return Double.POSITIVE_INFINITY;
            }
            if (target != columnTarget) {
                circuit().stepsTo(laplacian.position(target), column);
                columnTarget = target;
            }
            return column[laplacian.position(source)];
        }

        /** One source's scores from the Green's function. */
        private final class GreenRow {
            private final Green green = Green.of(graph, job);
            private final BestFirst unknown = new BestFirst(graph.nodeCount(), job);
            private final LocalEnergy localEnergy = new LocalEnergy(graph.out(), job);
            private final double[] values = job.doubles(graph.nodeCount());
            private int source = Nodes.ABSENT;
            private Range range = new Range(0, 0, 0);
            private double atSource;
            private double noise;

            void start(int next) {
                if (next != source) {
                    noise = green.row(laplacian.position(next), circuit(), values);
                    atSource = values[laplacian.position(next)];
                    range = around(next);
                    source = next;
                }
            }

            void offerTo(Collector row) {
                for (int position = range.to() - 1; position >= range.from(); position--) {
                    boolean known = green.isKnown(position);
                    double diagonal = green.atLeast(position);
                    double steps = steps(position, diagonal);
                    double error = error(diagonal);
                    if (error - steps < precision.justBelow(row.floor())) {
                        continue;
                    }
                    int target = laplacian.node(position);
                    if (known && precision.decides(steps, error)) {
                        row.offer(target, scoreOf(steps), 0);
                    } else {
                        unknown.add(row, target, bound(position, diagonal));
                    }
                }
                unknown.offerTo(
                        row,
                        this::tighterBound,
                        target -> score(target, score -> row.admits(target, score)),
                        solveCost(source));
            }

            private double tighterBound(int target) {
                int position = laplacian.position(target);
                green.tighten(position, localEnergy);
                return bound(position, green.atLeast(position));
            }

            private double bound(int position, double leastDiagonal) {
                return scoreOf(steps(position, leastDiagonal) - error(leastDiagonal));
            }

            /** The score, or none if it turns out that it cannot count. */
            double score(int target, DoublePredicate counts) {
                int position = laplacian.position(target);
                green.learn(position, circuit(), energy -> !counts.test(bound(position, energy)));
                if (!green.isKnown(position)) {
                    return noEvidence();
                }
                double diagonal = green.atLeast(position);
                double steps = steps(position, diagonal);
                return precision.decides(steps, error(diagonal)) ? scoreOf(steps) : alone(source, target);
            }

            private double steps(int position, double diagonal) {
                double there = diagonal - values[position];
                return range.volume() * (roundTrip ? there + (atSource - values[position]) : there);
            }

            private double error(double diagonal) {
                return 2 * LaplacianSolver.ACCURACY * range.volume() * (diagonal + atSource + noise);
            }
        }
    }
}
