package linkpred.measure.hitting;

import java.util.function.DoublePredicate;
import linkpred.graph.Graph;
import linkpred.graph.Nodes;
import linkpred.graph.Pairs;
import linkpred.linalg.laplacian.DirichletBound;
import linkpred.linalg.laplacian.GreensFunction;
import linkpred.linalg.laplacian.Laplacian;
import linkpred.linalg.laplacian.Laplacian.Range;
import linkpred.linalg.laplacian.LaplacianSolver;
import linkpred.run.BadInput;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.PairValue;
import linkpred.score.PairsBySource;
import linkpred.score.Rounding;
import linkpred.score.ScoreBounds;
import org.jspecify.annotations.Nullable;

/**
 * First-passage times of any length without direction, through the Laplacian. With G its Green's function and vol the
 * sum of the component's strengths, H(s, t) = vol (G(t, t) − G(s, t)) (Chung and Yau, "Discrete Green's functions",
 * 2000). A row is one solve and the diagonal entries of the few targets whose bounds leave them a chance. Where that
 * difference has lost a digit that is reported, the pair is solved by itself.
 */
final class UndirectedTimes extends PassageTimes {
    /** In solves for an energy: the potentials of a row, and the refined ones of a column. */
    private static final double ROW_SOLVES = 2;

    private static final double COLUMN_SOLVES = 3;
    /** The diagonal is taken to be shared among this many full rows. */
    private static final int SHARING_ROWS = 256;
    /** From this many pairs in a run with one source, its row is worth solving. */
    private static final int LONG_RUN = 4;

    /** An error below this share of a resistance is lost in rounding. */
    private static final double LEAST_ERROR = 1e-15;

    final Laplacian laplacian;

    UndirectedTimes(Graph graph, boolean roundTrip, Rounding rounding, Job job) {
        super(graph, roundTrip, rounding);
        laplacian = Laplacian.of(graph, true, "Set `maxLength`, or narrow the graph", job);
    }

    GreensFunction greensFunction(Job job) {
        return GreensFunction.of(graph, laplacian, this::newSolver, job);
    }

    private LaplacianSolver newSolver(Job job) {
        return new LaplacianSolver(graph, laplacian, UndirectedTimes::illConditioned, job);
    }

    private static BadInput illConditioned() {
        return new BadInput(
                "The walk's expected steps cannot be found to `tolerance`, as the weights span too many orders"
                        + " of magnitude. Set `maxLength`, or bring the weights closer together.");
    }

    Range componentOf(int node) {
        return laplacian.componentOf(laplacian.position(node));
    }

    /** No more steps than this can count in a row. */
    double longest(Collector row) {
        return -rounding.justBelow(row.floor());
    }

    private double solveCost(int node) {
        return laplacian.solveCost(componentOf(node));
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
                + (laplacian.isExact()
                        ? 0
                        : solveCost(source) * componentOf(source).size() / SHARING_ROWS);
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
        return new Solves(job)::hittingTime;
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
        return roundTrip ? new CommuteBounds(this, once, job) : new SandpileBounds(this, job);
    }

    private final class Solves implements Kernel {
        private final Job job;

        private final double[] column;
        private @Nullable LaplacianSolver solver;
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
            if (!componentOf(source).contains(laplacian.position(target))) {
                return noEvidence();
            }
            return run < LONG_RUN ? solvePair(source, target) : rowOf(source).score(target, _ -> true);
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

        private double solvePair(int source, int target) {
            return scoreOf(roundTrip ? commuteTime(source, target) : hittingTime(source, target));
        }

        private double commuteTime(int source, int target) {
            double volume = componentOf(source).volume();
            LaplacianSolver.Goal decided = (energy, error) ->
                    error < LEAST_ERROR * energy || rounding.decides(volume * (energy + error / 2), volume * error / 2);
            return volume * solver().resistance(laplacian.position(source), laplacian.position(target), decided);
        }

        private LaplacianSolver solver() {
            solver = solver == null ? newSolver(job) : solver;
            return solver;
        }

        double hittingTime(int source, int target) {
            if (!componentOf(source).contains(laplacian.position(target))) {
                return Double.POSITIVE_INFINITY;
            }
            if (target != columnTarget) {
                solver().solveWithSink(laplacian.position(target), column);
                columnTarget = target;
            }
            return column[laplacian.position(source)];
        }

        /** One source's scores from the Green's function. */
        private final class GreenRow {
            private final GreensFunction green = greensFunction(job);
            private final BestFirst unknown = new BestFirst(graph.nodeCount(), job);
            private final DirichletBound dirichlet = new DirichletBound(graph.out(), job);
            private final double[] values = job.doubles(graph.nodeCount());
            private int source = Nodes.ABSENT;
            private Range range = new Range(0, 0, 0);
            private double atSource;
            private double noise;

            void start(int next) {
                if (next != source) {
                    noise = green.row(laplacian.position(next), solver(), values);
                    atSource = values[laplacian.position(next)];
                    range = componentOf(next);
                    source = next;
                }
            }

            void offerTo(Collector row) {
                for (int position = range.to() - 1; position >= range.from(); position--) {
                    boolean known = green.isKnown(position);
                    double diagonal = green.diagonalAtLeast(position);
                    double steps = steps(position, diagonal);
                    double error = error(diagonal);
                    if (error - steps < rounding.justBelow(row.floor())) {
                        continue;
                    }
                    int target = laplacian.node(position);
                    if (known && rounding.decides(steps, error)) {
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
                green.tighten(position, dirichlet);
                return bound(position, green.diagonalAtLeast(position));
            }

            private double bound(int position, double leastDiagonal) {
                return scoreOf(steps(position, leastDiagonal) - error(leastDiagonal));
            }

            /** The score, or none if it turns out that it cannot count. */
            double score(int target, DoublePredicate counts) {
                int position = laplacian.position(target);
                green.solveDiagonal(position, solver(), energy -> !counts.test(bound(position, energy)));
                if (!green.isKnown(position)) {
                    return noEvidence();
                }
                double diagonal = green.diagonalAtLeast(position);
                double steps = steps(position, diagonal);
                return rounding.decides(steps, error(diagonal)) ? scoreOf(steps) : solvePair(source, target);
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
