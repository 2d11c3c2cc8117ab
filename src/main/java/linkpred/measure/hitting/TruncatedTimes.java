package linkpred.measure.hitting;

import java.util.concurrent.atomic.AtomicReferenceArray;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.Nodes;
import linkpred.linalg.Ball;
import linkpred.linalg.SparseVector;
import linkpred.linalg.Walks;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.PairValue;
import linkpred.score.Rounding;
import linkpred.score.ScoreBounds;
import org.jspecify.annotations.Nullable;

/**
 * First-passage times of walks of at most L steps, with or without direction (Sarkar and Moore, "A tractable approach
 * to finding closest truncated-commute-time neighbors in large graphs", 2007). L passes of {@link ReverseWalks} give
 * all the times to one target. For a row, L passes forwards give the chance of each visit, and a visit with m steps
 * left saves the steps until the next, the target's return time truncated at m. Return times are kept once a target has
 * been followed backwards. Until then m stands in, which is an upper bound and leaves few targets to follow.
 */
final class TruncatedTimes extends PassageTimes {
    private static final int LONGEST_KEPT = 128;

    private static final int STEPS_PER_ENTRY = 2;
    /** Return times are taken to be shared among this many full rows. */
    private static final int SHARING_ROWS = 256;

    final int limit;
    private final AtomicReferenceArray<double @Nullable []> returns;

    TruncatedTimes(Graph graph, boolean roundTrip, Rounding rounding, int limit, Job job) {
        super(graph, roundTrip, rounding);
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
        private final ReverseWalks reverse;
        private int found = Nodes.ABSENT;

        Column(Job job) {
            reverse = new ReverseWalks(graph, limit, job);
        }

        ReverseWalks to(int target) {
            if (target != found) {
                boolean keeps = limit <= LONGEST_KEPT && returns.get(target) == null;
                double[] own = keeps ? new double[limit] : ReverseWalks.NO_RETURNS;
                reverse.find(target, 0, own);
                found = target;
                if (keeps && returns.compareAndSet(target, null, own)) {
                    graph.derived().grew((limit + 2L) * Double.BYTES);
                }
            }
            return reverse;
        }

        @Override
        public double of(int source, int target) {
            return limit == 1 ? 1 : limit - to(target).saving(source);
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
            SparseVector savings = visits.from(source);
            for (int i = 0; i < savings.size(); i++) {
                int target = savings.node(i);
                double steps = limit - savings.get(target);
                if (visits.exact[target]) {
                    row.offer(target, scoreWith(steps, source, target), 0);
                } else {
                    double bound = scoreWith(limit - Rounding.SLACK * savings.get(target), source, target);
                    if (bound > noEvidence()) {
                        visits.unknown.add(row, target, bound);
                    }
                }
            }
            if (back != null) {
                SparseVector returning = back.to(source).sources();
                for (int i = 0; i < returning.size(); i++) {
                    if (savings.get(returning.node(i)) == 0) {
                        row.offer(returning.node(i), scoreWith(limit, source, returning.node(i)), 0);
                    }
                }
            }
            visits.unknown.offerTo(row, target -> decide(source, target, savings.get(target)), visits.cost);
        }

        /** A walk returns at each step with no more than the best chance of a step into the target. That may decide. */
        private double decide(int source, int target, double mostSaving) {
            Adjacency in = graph.in();
            double chance = 0;
            for (int entry = in.begin(target); entry < in.end(target); entry++) {
                chance = Math.max(chance, in.weight(entry) / graph.out().strength(in.target(entry)));
            }
            double best = scoreWith(limit - mostSaving, source, target);
            double worst = scoreWith(limit - mostSaving * (1 - chance * limit / 2), source, target);
            return best == worst && best > noEvidence() ? best : score(source, target);
        }
    }

    /** The savings from one source. */
    private final class Visits {
        private final Walks walks;
        private final SparseVector savings;
        private final BestFirst unknown;
        /** Whether a target's return times were known from its first visit on, so that its saving is no mere bound. */
        private final boolean[] exact;

        private double cost;

        Visits(Job job) {
            walks = new Walks(graph.nodeCount(), job);
            savings = SparseVector.borrow(graph.nodeCount(), job);
            unknown = new BestFirst(graph.nodeCount(), job);
            exact = new boolean[job.reserveArray(graph.nodeCount(), 1)];
        }

        SparseVector from(int source) {
            savings.clear();
            walks.start(source);
            cost = 0;
            for (int left = limit - 1; left > 0; left--) {
                walks.stepAtRandom(graph.out());
                SparseVector probabilities = walks.ends();
                for (int i = 0; i < probabilities.size(); i++) {
                    int target = probabilities.node(i);
                    double[] known = returns.get(target);
                    if (savings.get(target) == 0) {
                        exact[target] = known != null;
                    }
                    savings.add(target, probabilities.get(target) * (known == null ? left : known[left]));
                    cost += STEPS_PER_ENTRY * graph.out().degree(target);
                }
            }
            return savings;
        }
    }

    @Override
    public ScoreBounds search(boolean once, Job job) {
        return new TruncatedBounds(this, job);
    }
}
