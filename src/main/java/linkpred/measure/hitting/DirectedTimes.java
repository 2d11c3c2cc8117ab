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
import linkpred.measure.walk.Precision;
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
 * Walks of any length along the arrows. Each target is a solve of its own, so a row solves for as few as it can. A walk
 * ends up in a trap, a strong component with no way out, and can be sure only of the nodes on the way there, and of those
 * in the trap if it is the only one. These are taken in the order of a bound from the walk's first steps.
 */
final class DirectedTimes extends PassageTimes {
    /** On a graph up to this size, every column is kept. */
    private static final int MOST_KEPT_NODES = 1500;

    private static final int MOST_BOUND_STEPS = 2048;
    private static final int PASSES_PER_SOLVE = 100;
    private static final int PASSES_PER_SEARCH = 4;
    private static final int COLUMNS_PER_ROW = 16;

    private final Components components;
    private final BitSet traps = new BitSet();
    private final AtomicReferenceArray<double @Nullable []> kept;

    DirectedTimes(Graph graph, boolean roundTrip, Precision precision, Job job) {
        super(graph, roundTrip, precision);
        components = Components.of(graph, job);
        kept = new AtomicReferenceArray<>(graph.nodeCount() <= MOST_KEPT_NODES ? graph.nodeCount() : 0);
        job.reserve((long) kept.length() * kept.length() * Double.BYTES);
        traps.set(0, components.count());
        Adjacency out = graph.out();
        for (int node = 0; node < graph.nodeCount(); node++) {
            for (int entry = out.begin(node); entry < out.end(node); entry++) {
                if (components.containing(out.target(entry)) != components.containing(node)) {
                    traps.clear(components.containing(node));
                }
            }
        }
    }

    /** Whether the walks from this node all come back to it. */
    private boolean recurs(int node) {
        return traps.get(components.containing(node)) && graph.out().degree(node) > 0;
    }

    @Override
    double columnCost(int target) {
        return (recurs(target) ? PASSES_PER_SOLVE : PASSES_PER_SEARCH)
                * Ball.sweepCost(graph.in(), target, graph.nodeCount());
    }

    @Override
    public double rowCost(int source) {
        return roundTrip && !recurs(source)
                ? 1
                : COLUMNS_PER_ROW * (columnCost(source) + Ball.sweepCost(graph.out(), source, graph.nodeCount()));
    }

    @Override
    public double fullRowCost(int source) {
        int columns = recurs(source) && kept.length() == 0 ? components.size(components.containing(source)) : 0;
        return rowCost(source) + columns * columnCost(source);
    }

    @Override
    public String advice() {
        return "Ask for fewer `sources`, or set a finite `maxLength`";
    }

    @Override
    PairValue oneWay(Job job) {
        SureArrivals arrivals = new SureArrivals(graph, components, job);
        if (kept.length() == 0) {
            return arrivals;
        }
        return (source, target) -> {
            double[] column = kept.get(target);
            if (column == null) {
                column = new double[kept.length()];
                Arrays.setAll(column, node -> arrivals.of(node, target));
                kept.set(target, column);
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
        Arrays.setAll(bounds, node -> (roundTrip ? recurs(node) : graph.in().degree(node) > 0) ? -1 : noEvidence());
        ScoreBounds search = new ScoreBounds() {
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
                return roundTrip ? new Rows(job) : new Columns(new SureArrivals(graph, components, job));
            }
        };
        TwinBounds.tighten(bounds, this, step -> search.kernel(this, step), job);
        return search;
    }

    private final class Columns implements Kernel {
        private final SureArrivals arrivals;

        Columns(SureArrivals arrivals) {
            this.arrivals = arrivals;
        }

        @Override
        public double score(int source, int target) {
            return scoreOf(arrivals.of(source, target));
        }

        @Override
        public void fill(Collector row) {
            for (int source : arrivals.sources(row.source())) {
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
            back = roundTrip ? oneWay(job) : (source, target) -> 0;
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
            if (roundTrip && !recurs(source)) {
                return;
            }
            int entrance = searchFrom(source);
            int trap = components.containing(entrance);
            int members = isOnlyTrap(trap) ? components.size(trap) : 0;
            int steps = Math.min(MOST_BOUND_STEPS, members > 1 ? reached.size() : 0);
            walk(source, steps);
            for (int place = 0; place < members; place++) {
                consider(row, components.member(trap, place), steps);
            }
            for (int node = entrance; node != source; node = previous[node]) {
                if (components.containing(node) != trap) {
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

        /** Notes 1 more than each node's distance, and returns the nearest node in a trap. */
        private int searchFrom(int source) {
            Adjacency out = graph.out();
            reached.clear();
            reached.add(source, 1);
            int entrance = source;
            for (int i = 0; i < reached.size(); i++) {
                int node = reached.node(i);
                entrance = traps.get(components.containing(entrance)) ? entrance : node;
                for (int entry = out.begin(node); entry < out.end(node); entry++) {
                    if (reached.get(out.target(entry)) == 0) {
                        reached.add(out.target(entry), reached.get(node) + 1);
                        previous[out.target(entry)] = node;
                    }
                }
            }
            return entrance;
        }

        private boolean isOnlyTrap(int trap) {
            for (int i = 0; i < reached.size(); i++) {
                int component = components.containing(reached.node(i));
                if (component != trap && traps.get(component)) {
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
                SparseVector chances = walks.ends();
                for (int i = 0; i < chances.size(); i++) {
                    int node = chances.node(i);
                    double more = Math.min(chances.get(node), 1 - visits.get(node));
                    if (more > 0) {
                        visits.add(node, more);
                        arrived.add(node, more * (steps + 1 - step));
                    }
                }
            }
        }
    }
}
