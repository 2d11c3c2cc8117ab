package linkpred.measure.twohop;

import linkpred.graph.Adjacency;
import linkpred.measure.Kernel;
import linkpred.measure.Row;
import linkpred.measure.SparseVector;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/** Walks two hops from a source and offers what it reaches. On its own it prunes nothing but the last step. */
class TwoHopKernel implements Kernel {
    /** Looking at this many targets costs what listing them costs one step of a walk. */
    private static final int TARGETS_PER_STEP = 2;

    final TwoHopScorer scorer;
    /** Of the last walk, without weights. */
    long steps;

    private final Adjacency out;
    private final Job job;
    private @Nullable SparseVector sums;
    /** With weights, the common neighbours that break ties. Without, the sum is that count. */
    private @Nullable SparseVector counts;

    private int limit;
    private boolean unlisted;

    TwoHopKernel(TwoHopScorer scorer, Job job) {
        this.scorer = scorer;
        this.out = scorer.graph.out();
        this.job = job;
    }

    @Override
    public final double score(int source, int target) {
        return scorer.score(source, target);
    }

    @Override
    public void fill(Row row) {
        int source = row.source();
        long expected = 0;
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            expected += out.degree(out.target(entry));
        }
        startWalk(out.nodeCount(), expected);
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            int middle = out.target(entry);
            spread(out.weight(entry), scorer.factor(middle), out, out.begin(middle), out.end(middle));
        }
        endWalk(out, source, leastShared(row));
        offer(row, null);
    }

    /** With more steps than targets, it is quicker to look at every target afterwards than to list them on the way. */
    final void startWalk(int targetLimit, long expectedSteps) {
        limit = targetLimit;
        unlisted = expectedSteps * TARGETS_PER_STEP > targetLimit && !scorer.graph.weighted();
        steps = 0;
    }

    /** Leaves listed at least the targets that are no known links and have this sum. */
    final void endWalk(Adjacency lists, int source, double least) {
        SparseVector shared = sums();
        // A node and its neighbours share the most with it, and would each cost the row a search to turn away.
        shared.erase(source);
        int end = scorer.graph.linksAreKnown() ? lists.end(source) : 0;
        for (int entry = lists.begin(source); entry < end && lists.target(entry) < limit; entry++) {
            shared.erase(lists.target(entry));
        }
        if (unlisted) {
            shared.relist(limit, Math.max(least, Double.MIN_NORMAL));
        }
    }

    final SparseVector sums() {
        if (sums == null) {
            sums = SparseVector.borrow(out.nodeCount(), job);
            if (scorer.graph.weighted() && scorer.breaksTies()) {
                counts = SparseVector.borrow(out.nodeCount(), job);
            }
        }
        return sums;
    }

    /** Adds the terms of a link of weight {@code first}, for a run of its middle node's list. */
    final void spread(double first, double factor, Adjacency lists, int from, int to) {
        SparseVector shared = sums();
        int[] targets = lists.targets();
        double[] weights = lists.weights();
        if (weights == null) {
            steps += unlisted
                    ? shared.addUnlisted(targets, from, to, limit, factor)
                    : shared.addBelow(targets, from, to, limit, factor);
            return;
        }

        TwoHopScorer.Blend blend = scorer.blend;
        for (int entry = from; entry < to && targets[entry] < limit; entry++) {
            shared.add(targets[entry], factor * blend.of(first, weights[entry]));
        }
        if (counts != null) {
            counts.addBelow(targets, from, to, limit, 1);
        }
    }

    /** Offers the sums and clears them. They are by rank if {@code nodeOfRank} is given. */
    final void offer(Row row, int @Nullable [] nodeOfRank) {
        SparseVector shared = sums();

        boolean breaksTies = scorer.breaksTies();
        int source = row.source();
        double least = leastShared(row);
        double floor = row.floor();
        for (int i = 0, size = shared.size(); i < size; i++) {
            int reached = shared.node(i);
            double sum = shared.take(reached);
            if (sum >= least && sum > 0) {
                int target = nodeOfRank == null ? reached : nodeOfRank[reached];
                double score = scorer.score(sum, source, target);
                if (score >= floor
                        && row.offer(
                                target, score, breaksTies ? (int) (counts == null ? sum : counts.get(reached)) : 0)) {
                    least = leastShared(row);
                    floor = row.floor();
                }
            }
        }
        shared.forgetTaken();
        clear();
    }

    /** With a smaller sum, no target reaches the row's floor. */
    double leastShared(Row row) {
        return scorer.leastShared(row.source(), Math.max(0, row.floor()));
    }

    final void clear() {
        sums().clear();
        if (counts != null) {
            counts.clear();
        }
    }
}
