package linkpred.measure.hitting;

import java.util.Arrays;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicReferenceArray;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.linalg.Ball;
import linkpred.linalg.Components;
import linkpred.linalg.SparseVector;
import linkpred.linalg.Walks;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.PairValue;
import linkpred.score.Rounding;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;
import linkpred.score.TwinBounds;
import org.jspecify.annotations.Nullable;

/**
 * First-passage times of any length along the arrows. Each target is an {@link AbsorbingChain} of its own, so a row
 * solves for as few as it can. A walk ends up in a closed class, a strong component with no way out (Kemeny and Snell,
 * "Finite Markov chains", 1960). It is sure to hit only nodes on the way there, and those of the class if it can reach
 * no other. These are taken in the order of a bound from the walk's first steps.
 */
final class DirectedTimes extends PassageTimes {
    /** On a graph up to this size, every column is kept. */
    private static final int MOST_KEPT_NODES = 1500;

    private static final int MOST_BOUND_STEPS = 2048;
    private static final int PASSES_PER_SOLVE = 100;
    private static final int PASSES_PER_SEARCH = 4;
    private static final int COLUMNS_PER_ROW = 16;

    private final Components components;
    private final BitSet closedClasses = new BitSet();
    private final AtomicReferenceArray<double @Nullable []> columns;

    DirectedTimes(Graph graph, boolean roundTrip, Rounding rounding, Job job) {
        super(graph, roundTrip, rounding);
        components = Components.of(graph, job);
        columns = new AtomicReferenceArray<>(graph.nodeCount() <= MOST_KEPT_NODES ? graph.nodeCount() : 0);
        job.reserve((long) columns.length() * columns.length() * Double.BYTES);
        closedClasses.set(0, components.count());
        Adjacency out = graph.out();
        for (int node = 0; node < graph.nodeCount(); node++) {
            for (int entry = out.begin(node); entry < out.end(node); entry++) {
                if (components.containing(out.target(entry)) != components.containing(node)) {
                    closedClasses.clear(components.containing(node));
                }
            }
        }
    }

    /** Whether the walks from this node all come back to it. */
    private boolean isRecurrent(int node) {
        return closedClasses.get(components.containing(node)) && graph.out().degree(node) > 0;
    }

    @Override
    double columnCost(int target) {
        return (isRecurrent(target) ? PASSES_PER_SOLVE : PASSES_PER_SEARCH)
                * Ball.sweepCost(graph.in(), target, graph.nodeCount());
    }

    @Override
    public double rowCost(int source) {
        return roundTrip && !isRecurrent(source)
                ? 1
                : COLUMNS_PER_ROW * (columnCost(source) + Ball.sweepCost(graph.out(), source, graph.nodeCount()));
    }

    @Override
    public double fullRowCost(int source) {
        int solves = isRecurrent(source) && columns.length() == 0 ? components.size(components.containing(source)) : 0;
        return rowCost(source) + solves * columnCost(source);
    }

    @Override
    public String advice() {
        return "Ask for fewer `sources`, or set a finite `maxLength`";
    }

    @Override
    PairValue oneWay(Job job) {
        DirectedColumn solver = new DirectedColumn(graph, components, job);
        if (columns.length() == 0) {
            return solver;
        }
        return (source, target) -> {
            double[] column = columns.get(target);
            if (column == null) {
                column = new double[columns.length()];
                Arrays.setAll(column, node -> solver.of(node, target));
                columns.set(target, column);
            }
            return column[source];
        };
    }

    @Override
    public Kernel kernel(Job job) {
        return new Rows(job);
    }

    @Override
    public boolean searchesByTarget() {
        return !roundTrip;
    }

    @Override
    public ScoreBounds search(boolean once, Job job) {
        double[] bounds = job.doubles(graph.nodeCount());
        // Exact where the best pairs are two links apart, which ends their run of ties.
        int fewestSteps = (graph.linksAreKnown() ? 2 : 1) + (roundTrip ? 1 : 0);
        Arrays.setAll(
                bounds,
                node -> (roundTrip ? isRecurrent(node) : graph.in().degree(node) > 0) ? -fewestSteps : noEvidence());
        ScoreBounds search = new ScoreBounds() {
            @Override
            public boolean twinsTie() {
                return true;
            }

            @Override
            public double bound(int node) {
                return bounds[node];
            }

            @Override
            public double rowCost(Scorer scorer, int node, double floor) {
                return roundTrip ? scorer.rowCost(node) : columnCost(node);
            }

            @Override
            public Kernel kernel(Scorer scorer, Job job) {
                return roundTrip ? new Rows(job) : new Columns(new DirectedColumn(graph, components, job));
            }
        };
        TwinBounds.tighten(bounds, this, step -> search.kernel(this, step), job);
        return search;
    }

    private final class Columns implements Kernel {
        private final DirectedColumn solver;

        Columns(DirectedColumn solver) {
            this.solver = solver;
        }

        @Override
        public double score(int source, int target) {
            return scoreOf(solver.of(source, target));
        }

        @Override
        public void fill(Collector row) {
            for (int source : solver.sources(row.source())) {
                row.offer(source, score(source, row.source()), 0);
            }
        }
    }

    private final class Rows implements Kernel {
        private final PairValue there;
        private final PairValue back;
        private final BestFirst targets;
        private final Walks walks;
        /** The nodes that the source can reach, the nearest first, and the node before each on the way. */
        private final SparseVector reached;

        private final int[] previous;
        /** For each node, the expected visits so far, and the sum over the steps of at least the chance to have arrived. */
        private final SparseVector visits;

        private final SparseVector arrived;

        Rows(Job job) {
            int count = graph.nodeCount();
            there = oneWay(job);
            back = roundTrip ? oneWay(job) : (_, _) -> 0;
            targets = new BestFirst(count, job);
            walks = new Walks(count, job);
            reached = SparseVector.borrow(count, job);
            previous = job.ints(count);
            visits = SparseVector.borrow(count, job);
            arrived = SparseVector.borrow(count, job);
        }

        @Override
        public double score(int start, int end) {
            double home = back.of(end, start);
            return scoreOf(Double.isInfinite(home) ? home : there.of(start, end) + home);
        }

        @Override
        public void fill(Collector row) {
            int source = row.source();
            if (roundTrip && !isRecurrent(source)) {
                return;
            }
            int entrance = searchFrom(source);
            int closedClass = components.containing(entrance);
            int members = isOnlyClosedClass(closedClass) ? components.size(closedClass) : 0;
            int steps = Math.min(MOST_BOUND_STEPS, members > 1 ? reached.size() : 0);
            walk(source, steps);
            for (int place = 0; place < members; place++) {
                consider(row, components.member(closedClass, place), steps);
            }
            for (int node = entrance; node != source; node = previous[node]) {
                if (components.containing(node) != closedClass) {
                    consider(row, node, steps);
                }
            }
            targets.offerTo(row, target -> score(source, target), columnCost(entrance));
        }

        private void consider(Collector row, int end, int steps) {
            int start = row.source();
            double least = Math.max(reached.get(end) - 1, steps + 1 - arrived.get(end));
            double bound = scoreOf((least + back.of(end, start)) / Rounding.SLACK);
            targets.add(row, end, bound);
        }

        /**
         * A breadth-first search. Notes 1 more than each node's distance, and returns the nearest node in a closed
         * class.
         */
        private int searchFrom(int source) {
            Adjacency out = graph.out();
            reached.clear();
            reached.add(source, 1);
            int entrance = source;
            for (int i = 0; i < reached.size(); i++) {
                int node = reached.node(i);
                entrance = closedClasses.get(components.containing(entrance)) ? entrance : node;
                for (int entry = out.begin(node); entry < out.end(node); entry++) {
                    if (reached.get(out.target(entry)) == 0) {
                        reached.add(out.target(entry), reached.get(node) + 1);
                        previous[out.target(entry)] = node;
                    }
                }
            }
            return entrance;
        }

        private boolean isOnlyClosedClass(int closedClass) {
            for (int i = 0; i < reached.size(); i++) {
                int component = components.containing(reached.node(i));
                if (component != closedClass && closedClasses.get(component)) {
                    return false;
                }
            }
            return true;
        }

        private void walk(int source, int steps) {
            walks.start(source);
            visits.clear();
            arrived.clear();
            for (int step = 1; step <= steps; step++) {
                walks.stepAtRandom(graph.out());
                SparseVector probabilities = walks.ends();
                for (int i = 0; i < probabilities.size(); i++) {
                    int node = probabilities.node(i);
                    double more = Math.min(probabilities.get(node), 1 - visits.get(node));
                    if (more > 0) {
                        visits.add(node, more);
                        arrived.add(node, more * (steps + 1 - step));
                    }
                }
            }
        }
    }
}
