package linkpred.measure.twohop;

import linkpred.graph.Adjacency;
import linkpred.measure.Kernel;
import linkpred.measure.Row;
import linkpred.measure.SparseVector;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/** Walks two hops from a source and offers what it reaches. On its own it prunes nothing but the last step. */
class TwoHopKernel implements Kernel {
    final Adjacency out;

    private final TwoHopScorer scorer;
    private final Job job;
    private @Nullable SparseVector sums;
    /** With weights, the common neighbours that break ties. Without, the sum is that count. */
    private @Nullable SparseVector counts;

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
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            spread(entry, out, out.begin(out.target(entry)), Integer.MAX_VALUE);
        }
        // A source's neighbours share the most with it, and would each cost the row a search to turn away.
        SparseVector shared = sums();
        for (int entry = out.begin(source); scorer.graph.linksAreKnown() && entry < out.end(source); entry++) {
            shared.erase(out.target(entry));
        }
        offer(row, null);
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

    /** Adds the terms of one of the source's links, for the middle node's list from an entry up to a limit on the target. */
    final void spread(int link, Adjacency lists, int from, int limit) {
        SparseVector shared = sums();
        int middle = out.target(link);
        int to = lists.end(middle);
        int[] targets = lists.targets();
        double[] weights = lists.weights();
        double factor = scorer.factor(middle);
        if (weights == null) {
            shared.addBelow(targets, from, to, limit, factor);
            return;
        }
        double first = out.weight(link);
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
        SparseVector ties = counts == null ? shared : counts;
        boolean breaksTies = scorer.breaksTies();
        int source = row.source();
        double least = leastShared(row);
        for (int i = 0, size = shared.size(); i < size; i++) {
            int reached = shared.node(i);
            double sum = shared.get(reached);
            if (sum >= least) {
                int target = nodeOfRank == null ? reached : nodeOfRank[reached];
                if (row.offer(target, scorer.score(sum, source, target), breaksTies ? (int) ties.get(reached) : 0)) {
                    least = leastShared(row);
                }
            }
        }
        clear();
    }

    private double leastShared(Row row) {
        return Math.max(Double.MIN_VALUE, scorer.leastShared(row.source(), Math.max(0, row.floor())));
    }

    final void clear() {
        sums().clear();
        if (counts != null) {
            counts.clear();
        }
    }
}
