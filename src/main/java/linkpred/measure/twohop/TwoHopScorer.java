package linkpred.measure.twohop;

import java.util.List;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.Overlap;
import linkpred.run.Job;
import linkpred.score.Kernel;
import linkpred.score.Scorer;

/**
 * A score made from what two nodes share: a sum with one term for each z with u → z → v. A pair merges two sorted rows, and
 * a source walks two hops into a dense accumulator. Both add the terms by rising z, so they agree to the last bit.
 */
public abstract sealed class TwoHopScorer implements Scorer permits SharedSum, SharedRatio {
    private static final int STEPS_PER_MIDDLE = 8;
    private static final int STEPS_PER_ROW = 200;
    private static final double STEPS_TO_RANK_A_LINK = 200;
    private static final int ROOM_TO_RANK = 8;

    /** How the weights of a walk's two links make its term. */
    public enum Blend {
        MEAN,
        LEAST,
        PRODUCT;

        public double of(double first, double second) {
            return this == MEAN
                    ? (first + second) / 2
                    : this == PRODUCT ? first * second : first < second ? first : second;
        }
    }

    final Graph graph;
    public final Blend blend;

    TwoHopScorer(Graph graph, Blend blend) {
        this.graph = graph;
        this.blend = blend;
    }

    /** What the terms of this middle node are multiplied by. Above 0. */
    public abstract double factor(int middle);

    /** The reported score of a pair whose terms add up to {@code shared}. */
    abstract double score(double shared, int source, int target);

    /** The scores of the first so many targets, before rounding. They may be the sums themselves, or else in {@code room}. */
    abstract double[] roughScores(int source, int[] targets, double[] shared, double[] room, int count);

    /** Then the order of a sum's terms does not matter. */
    abstract boolean sumsWholeNumbers();

    /** With a smaller sum, no target of this source reaches the floor. */
    abstract double leastShared(int source, double floor);

    /** All that a score reads of its source beside the sum. */
    abstract double sourceSize(int source);

    /** Computes what rows read of all nodes. Pairs do without it. */
    void prepareRows(Job job) {}

    /** What one common neighbour adds to the sum. */
    public final double term(int source, int middle, int target) {
        return factor(middle)
                * blend.of(
                        graph.out().weightBetween(source, middle), graph.out().weightBetween(middle, target));
    }

    final double score(int source, int target) {
        Adjacency out = graph.out();
        Adjacency in = graph.in();
        double shared = 0;
        for (Overlap common = new Overlap(out, source, in, target); common.next(); ) {
            shared +=
                    factor(common.shared()) * blend.of(out.weight(common.leftEntry()), in.weight(common.rightEntry()));
        }
        return shared == 0 ? 0 : score(shared, source, target);
    }

    @Override
    public final Graph graph() {
        return graph;
    }

    @Override
    public final boolean symmetric() {
        return !graph.directed();
    }

    @Override
    public final Kernel kernel(Job job) {
        return new TwoHopKernel(this, job);
    }

    /** Numbering the nodes by size costs about as much as reading the graph, and a copy of it. */
    @Override
    public final Kernel kernelForMany(double steps, Job job) {
        boolean pays = steps > STEPS_TO_RANK_A_LINK * graph.out().entryCount()
                && job.freeBytes() > ROOM_TO_RANK * graph.bytes();
        return new HubKernel(this, pays ? prunedKernel(false, job) : kernel(job), job);
    }

    final Kernel prunedKernel(boolean once, Job job) {
        return new PrunedKernel(this, filter(once, job), job);
    }

    abstract SizeFilter filter(boolean once, Job job);

    /** Kept with the graph. */
    final SizeOrderedGraph ranked(Job job) {
        prepareRows(job);
        return graph.derived().get(List.of(this, SizeOrderedGraph.class), job, this::rank);
    }

    /** Numbers the nodes by the size that this scorer's size filter goes by. */
    abstract SizeOrderedGraph rank(Job job);

    @Override
    public final double rowCost(int source) {
        Adjacency out = graph.out();
        double steps = STEPS_PER_ROW;
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            steps += STEPS_PER_MIDDLE + 2.0 * out.degree(out.target(entry));
        }
        return steps;
    }
}
