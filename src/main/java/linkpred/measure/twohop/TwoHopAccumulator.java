package linkpred.measure.twohop;

import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.Overlap;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.ScoreBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What one source accumulator with each target. Its middle nodes' lists are {@link #scatter scattered} into a dense vector, the sums
 * that matter are {@link #collect collected} into short arrays, and those are {@link #offer offered} as unrounded scores.
 */
final class TwoHopAccumulator extends ScoreBuffer {
    /** Looking at this many targets costs what listing them costs one step of a walk. */
    private static final int TARGETS_PER_STEP = 2;
    /** A longer run is contribution a search for its end, as the loop is then quicker. */
    private static final int LONG_RUN = 48;

    private final TwoHopScorer scorer;
    private final Graph graph;
    private final Job job;
    private final boolean breaksTies;
    private final SparseVector sums;
    /** With weights, the common neighbours that break ties. Without, the sum is that count. */
    private final @Nullable SparseVector counts;

    private final MiddleMarks middles;

    private double[] shared = {};
    private double[] room = {};

    private boolean marked;
    private int source;
    private int limit;
    private boolean unlisted;

    private long steps;

    TwoHopAccumulator(TwoHopScorer scorer, Job job) {
        this.scorer = scorer;
        this.graph = scorer.graph;
        this.job = job;
        scorer.prepareRows(job);
        breaksTies = scorer.breaksTies();
        sums = SparseVector.borrow(graph.nodeCount(), job);
        counts = graph.weighted() && breaksTies ? SparseVector.borrow(graph.nodeCount(), job) : null;
        middles = middles(graph.out(), graph.in(), scorer::factor);
    }

    /** They mark the dense vector, which is idle from a collection to the next start. */
    MiddleMarks middles(Adjacency out, Adjacency in, IntToDoubleFunction factor) {
        return new MiddleMarks(scorer.blend, out, in, factor, sums);
    }

    /** With more steps than targets, it is quicker to look at every target afterwards than to list them on the way. */
    void start(int targetLimit, long expectedSteps) {
        sums.clear();
        marked = false;
        limit = targetLimit;
        unlisted = expectedSteps * TARGETS_PER_STEP > targetLimit && !graph.weighted();
        steps = 0;
        makeRoom(unlisted ? limit + 1 : 0);
    }

    /** Since the start. */
    long steps() {
        return steps;
    }

    /** Adds the terms of a link of weight {@code first}, for a run of its middle node's list up to the limit. */
    void scatter(double first, double factor, Adjacency lists, int from, int to) {
        int[] nodes = lists.targets();
        if (from < to) {
            scatterRun(first, factor, lists, from, nodes[to - 1] < limit ? to : endOfRun(nodes, from, to));
        }
    }

    /** The same for a run that is known to end below the limit. */
    void scatterRun(double first, double factor, Adjacency lists, int from, int to) {
        int[] nodes = lists.targets();
        double[] weights = lists.weights();
        steps += to - from;
        if (weights != null) {
            scatterWeighted(first, factor, nodes, weights, from, to);
        } else if (unlisted) {
            sums.addUnlisted(nodes, from, to, factor);
        } else {
            sums.addToAll(nodes, from, to, factor);
        }
    }

    private int endOfRun(int[] nodes, int from, int to) {
        if (to - from > LONG_RUN && nodes[from + LONG_RUN] < limit) {
            return Overlap.firstFrom(nodes, from + LONG_RUN, to, limit);
        }
        int end = from;
        while (nodes[end] < limit) {
            end++;
        }
        return end;
    }

    private void scatterWeighted(double first, double factor, int[] nodes, double[] weights, int from, int to) {
        TwoHopScorer.Blend blend = scorer.blend;
        for (int entry = from; entry < to; entry++) {
            sums.add(nodes[entry], factor * blend.of(first, weights[entry]));
        }

        if (counts != null) {
            counts.addToAll(nodes, from, to, 1);
        }
    }

    /** Leaves a target out of the next collection. */
    void drop(int target) {
        sums.erase(target);
    }

    /** Keeps the targets that have at least this sum and are no known links of the node, and clears the vector. */
    void collect(Adjacency lists, int node, double least) {
        // A node and its neighbours share the most with it, and would take the places of those that can count.
        drop(node);
        int end = graph.linksAreKnown() ? lists.end(node) : 0;
        for (int entry = lists.begin(node); entry < end && lists.target(entry) < limit; entry++) {
            drop(lists.target(entry));
        }
        makeRoom(1 + sums.size());
        double bar = Math.max(least, Double.MIN_NORMAL);
        size = unlisted ? sums.drainBelow(limit, bar, targets, shared) : sums.drain(bar, targets, shared);
        if (counts != null) {
            for (int i = 0; i < size; i++) {
                ties[i] = (int) counts.get(targets[i]);
            }
            counts.clear();
        }
    }

    private void makeRoom(int count) {
        if (count > targets.length) {
            targets = job.grow(targets, count);
            shared = job.grow(shared, count);
            room = job.grow(room, count);
            ties = job.grow(ties, count);
        }
    }

    /** Adds terms that were not scattered. */
    void add(int position, double terms, int count) {
        shared[position] += terms;
        if (counts != null) {
            ties[position] += count;
        }
    }

    @FunctionalInterface
    interface Filter {
        boolean keeps(int target, double sum);
    }

    void keep(Filter filter) {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            targets[kept] = targets[i];
            shared[kept] = shared[i];
            if (counts != null) {
                ties[kept] = ties[i];
            }
            kept += filter.keeps(targets[i], shared[i]) ? 1 : 0;
        }
        size = kept;
    }

    @FunctionalInterface
    interface Estimate {
        double of(int target, double sum);
    }

    /** Keeps about so many of the most promising. */
    void keepBest(int count, Estimate estimate) {
        for (int i = 0; i < size; i++) {
            room[i] = estimate.of(targets[i], shared[i]);
        }
        double least = leastOfBest(room, count);
        keep((target, sum) -> estimate.of(target, sum) >= least);
        size = (int) Math.min(size, 2L * count);
    }

    /** For sums that were kept by other numbers than the nodes' own. */
    void renumber(int[] nodeOf) {
        for (int i = 0; i < size; i++) {
            targets[i] = nodeOf[targets[i]];
        }
    }

    /** @param byRisingMiddle whether the terms were added in the order in which a pair adds them */
    void offer(Collector row, boolean byRisingMiddle) {
        if (size > 0) {
            source = row.source();
            decisive = byRisingMiddle || scorer.sumsWholeNumbers();
            rough = scorer.roughScores(source, targets, shared, room, size);
            for (int i = 0; breaksTies && counts == null && i < size; i++) {
                ties[i] = (int) shared[i];
            }
            row.offerAll(this);
        }
    }

    /** A sum in another order differs by a rounding for each term. Where that could show, the pair is summed again. */
    @Override
    public double score(int position) {
        int target = targets[position];
        double sum = shared[position];
        if (decisive) {
            return scorer.score(sum, source, target);
        }
        double error = sum
                * Math.ulp(1.0)
                * Math.min(graph.out().degree(source), graph.in().degree(target));
        double low = scorer.score(sum - error, source, target);
        return low == scorer.score(sum + error, source, target)
                ? low
                : scorer.score(sumInOrder(target), source, target);
    }

    private double sumInOrder(int target) {
        if (!marked) {
            middles.mark(source, graph.out().end(source));
            marked = true;
        }
        return middles.sum(target);
    }
}
