package linkpred.rank;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import linkpred.graph.NodeSet;
import linkpred.graph.Order;
import linkpred.graph.TypeConstraints;
import linkpred.run.Job;
import linkpred.score.Floor;
import linkpred.score.Kernel;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;
import linkpred.score.TwinBounds;

/** Sources by the best place that a link of theirs could take, so that once one cannot count, no later one can. */
final class SourceOrder {
    private static final int NODES_PER_TASK = 2048;

    private final Scorer scorer;
    private final ScoreBounds scoreBounds;
    private final int[] sources;
    private final double[] bounds;

    private SourceOrder(Scorer scorer, ScoreBounds scoreBounds, int[] sources, Job job) {
        this(scorer, scoreBounds, scoreBounds::bound, sources, job);
    }

    private SourceOrder(Scorer scorer, ScoreBounds scoreBounds, IntToDoubleFunction bound, int[] sources, Job job) {
        this.scorer = scorer;
        this.scoreBounds = scoreBounds;
        this.sources = sources;
        this.bounds = job.doubles(sources.length);
        try (Job scratch = job.step()) {
            double[] unsorted = scratch.doubles(sources.length);
            scratch.parallel(sources.length, NODES_PER_TASK, () -> (from, to) -> {
                for (int i = from; i < to; i++) {
                    unsorted[i] = bound.applyAsDouble(sources[i]);
                }
            });
            int[] order = Order.falling(sources.length, i -> mostTies(sources[i]), scratch);
            Order.sortFalling(order, i -> unsorted[i], scratch);
            Arrays.setAll(bounds, i -> unsorted[order[i]]);
            Arrays.setAll(order, i -> sources[order[i]]);
            System.arraycopy(order, 0, sources, 0, order.length);
        }
    }

    /** All nodes, by the scorer's bounds. Kept with the graph. */
    static SourceOrder ofAll(Scorer scorer, boolean once, Job job) {
        return scorer.graph().derived().get(List.of(SourceOrder.class, scorer, once), job, step -> {
            int[] all = step.ints(scorer.graph().nodeCount());
            Arrays.setAll(all, node -> node);
            return new SourceOrder(scorer, scorer.search(once, step), all, step);
        });
    }

    /** From the order of all nodes. The best pair of a hub's leaf is mostly another leaf, which the constraints may forbid. */
    SourceOrder within(TypeConstraints constraints, Job job) {
        if (constraints.isNone() || !scoreBounds.twinsTie()) {
            return this;
        }
        double[] byNode = job.doubles(sources.length);
        for (int i = 0; i < sources.length; i++) {
            byNode[sources[i]] = bounds[i];
        }
        Function<Job, Kernel> kernels =
                scorer.searchesByTarget() ? step -> scoreBounds.kernel(scorer, step) : scorer::kernel;
        if (!TwinBounds.tighten(byNode, scorer, kernels, constraints, job)) {
            return this;
        }
        int[] all = job.ints(sources.length);
        Arrays.setAll(all, node -> node);
        return new SourceOrder(scorer, scoreBounds, node -> byNode[node], all, job);
    }

    /** For a few sources, where bounds would cost more than they save, or if there are none by source. */
    static SourceOrder unbounded(Scorer scorer, NodeSet few, Job job) {
        int[] sources = few.toArray();
        IntArrays.unstableSort(sources);
        return new SourceOrder(scorer, _ -> Double.POSITIVE_INFINITY, sources, job);
    }

    ScoreBounds scoreBounds() {
        return scoreBounds;
    }

    int size() {
        return sources.length;
    }

    int source(int position) {
        return sources[position];
    }

    double bound(int position) {
        return bounds[position];
    }

    boolean canCount(int position, Floor floor) {
        int source = sources[position];
        return bounds[position] > scorer.noEvidence() && floor.admits(0, source, bounds[position], mostTies(source));
    }

    /** The first position from which no source can count. */
    int end(int from, Floor floor) {
        return Order.firstWhere(from, sources.length, position -> !canCount(position, floor));
    }

    private int mostTies(int source) {
        return scorer.breaksTies() ? scorer.graph().out().degree(source) : 0;
    }
}
