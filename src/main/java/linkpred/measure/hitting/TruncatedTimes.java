package linkpred.measure.hitting;

import java.util.concurrent.atomic.AtomicReferenceArray;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.Nodes;
import linkpred.linalg.Ball;
import linkpred.linalg.SparseVector;
import linkpred.linalg.Walks;
import linkpred.measure.walk.Precision;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.PairValue;
import linkpred.score.Rounding;
import linkpred.score.ScoreBounds;
import org.jspecify.annotations.Nullable;

/**
 * Walks of at most L steps, with or without direction (Sarkar and Moore, 2007). L passes backwards give all the times to
 * one target. For a row, L passes forwards give the chance of each visit, and a visit with m steps left gains the steps
 * until the next, the target's return time truncated at m. Return times are kept once a target has been followed
 * backwards. Until then m stands in, which is an upper bound and leaves few targets to follow.
 */
final class TruncatedTimes extends PassageTimes {
    private static final int LONGEST_KEPT = 128;

    private static final int STEPS_PER_ENTRY = 2;
    /** Return times are taken to be shared among this many full rows. */
    private static final int SHARING_ROWS = 256;

    final int limit;
    private final AtomicReferenceArray<double @Nullable []> returns;

    TruncatedTimes(Graph graph, boolean roundTrip, Precision precision, int limit, Job job) {
        super(graph, roundTrip, precision);
        this.limit = limit;
        this.returns = new AtomicReferenceArray<>(job.reserveArray(graph.nodeCount(), Long.BYTES));
        job.requireWithinReach(limit * Ball.sweepCost(graph.out()), "Lower `maxLength`");
    }

    @Override
    public double noEvidence() {
        return roundTrip ? -2.0 * limit : -limit;
    }

    @Override
    double columnCost(int target) {
        return STEPS_PER_ENTRY * limit * Ball.sweepCost(graph.in(), target, limit - 2);
    }

    @Override
    public double rowCost(int source) {
        return 2 * STEPS_PER_ENTRY * limit * Ball.sweepCost(graph.out(), source, limit - 2);
    }

    @Override
    public double fullRowCost(int source) {
        double cost = rowCost(source);
        return cost * (1 + Math.min(graph.nodeCount(), cost / limit) / (limit > LONGEST_KEPT ? 1 : SHARING_ROWS));
    }

    @Override
    public String advice() {
        return "Ask for fewer `sources`, or lower `maxLength`";
    }

    @Override
    PairValue oneWay(Job job) {
        return new Column(job);
    }

    @Override
    public Kernel kernel(Job job) {
        return new Rows(job);
    }

    private final class Column implements PairValue {
        private final Approaches approaches;
        private int found = Nodes.ABSENT;

        Column(Job job) {
            approaches = new Approaches(graph, limit, job);
        }

        Approaches to(int target) {
            if (target != found) {
                boolean keeps = limit <= LONGEST_KEPT && returns.get(target) == null;
                double[] own = keeps ? new double[limit] : Approaches.NO_RETURNS;
                approaches.find(target, 0, own);
                found = target;
                if (keeps && returns.compareAndSet(target, null, own)) {
                    graph.derived().grew((limit + 2L) * Double.BYTES);
                }
            }
            return approaches;
        }

        @Override
        public double of(int source, int target) {
            return limit == 1 ? 1 : limit - to(target).gain(source);
        }
    }

    private final class Rows implements Kernel {
        private final Job job;
        private final Column there;
        private final @Nullable Column back;
        private @Nullable Visits visits;

        Rows(Job job) {
            this.job = job;
            there = new Column(job);
            back = roundTrip ? new Column(job) : null;
        }

        @Override
        public double score(int source, int target) {
            return scoreWith(there.of(source, target), source, target);
        }

        private double scoreWith(double stepsThere, int start, int end) {
            return scoreOf(stepsThere + (back == null ? 0 : back.of(end, start)));
        }

        @Override
        public void fill(Collector row) {
            int source = row.source();
            visits = visits == null ? new Visits(job) : visits;
            SparseVector gains = visits.from(source);
            for (int i = 0; i < gains.size(); i++) {
                int target = gains.node(i);
                double steps = limit - gains.get(target);
                if (visits.exact[target]) {
                    row.offer(target, scoreWith(steps, source, target), 0);
                } else {
                    double bound = scoreWith(limit - Rounding.SLACK * gains.get(target), source, target);
                    if (bound > noEvidence()) {
                        visits.unknown.add(row, target, bound);
                    }
                }
            }
            if (back != null) {
                SparseVector returning = back.to(source).sources();
                for (int i = 0; i < returning.size(); i++) {
                    if (gains.get(returning.node(i)) == 0) {
                        row.offer(returning.node(i), scoreWith(limit, source, returning.node(i)), 0);
                    }
                }
            }
            visits.unknown.offerTo(row, target -> settle(source, target, gains.get(target)), visits.cost);
        }

        /** A walk returns at each step with no more than the best chance of a step into the target. That may decide. */
        private double settle(int source, int target, double mostGain) {
            Adjacency in = graph.in();
            double chance = 0;
            for (int entry = in.begin(target); entry < in.end(target); entry++) {
                chance = Math.max(chance, in.weight(entry) / graph.out().strength(in.target(entry)));
            }
            double best = scoreWith(limit - mostGain, source, target);
            double worst = scoreWith(limit - mostGain * (1 - chance * limit / 2), source, target);
            return best == worst && best > noEvidence() ? best : score(source, target);
        }
    }

    /** The gains from one source. */
    private final class Visits {
        private final Walks walks;
        private final SparseVector gains;
        private final BestFirst unknown;
        /** Whether a target's return times were known from its first visit on, so that its gain is no mere bound. */
        private final boolean[] exact;

        private double cost;

        Visits(Job job) {
            walks = new Walks(graph.nodeCount(), job);
            gains = SparseVector.borrow(graph.nodeCount(), job);
            unknown = new BestFirst(graph.nodeCount(), job);
            exact = new boolean[job.reserveArray(graph.nodeCount(), 1)];
        }

        SparseVector from(int source) {
            gains.clear();
            walks.start(source);
            cost = 0;
            for (int left = limit - 1; left > 0; left--) {
                walks.stepAtRandom(graph.out());
                SparseVector chances = walks.ends();
                for (int i = 0; i < chances.size(); i++) {
                    int target = chances.node(i);
                    double[] known = returns.get(target);
                    if (gains.get(target) == 0) {
                        exact[target] = known != null;
                    }
                    gains.add(target, chances.get(target) * (known == null ? left : known[left]));
                    cost += STEPS_PER_ENTRY * graph.out().degree(target);
                }
            }
            return gains;
        }
    }

    @Override
    public ScoreBounds search(boolean once, Job job) {
        return new TruncatedSearch(this, job);
    }
}
