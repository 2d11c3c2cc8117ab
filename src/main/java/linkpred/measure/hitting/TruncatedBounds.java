package linkpred.measure.hitting;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;
import linkpred.graph.Graph;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;
import linkpred.score.Rounding;
import linkpred.score.ScoreBounds;
import linkpred.score.TrialFloors;
import linkpred.score.TwinBounds;

/**
 * Upper bounds of truncated times' scores. It runs {@link ReverseWalks} from every target, but only while the savings
 * are large, which is near it. That gives nearly each source's best score. These bounds also foretell the floor, and
 * above it a row has few targets to follow in full.
 */
final class TruncatedBounds implements ScoreBounds {
    private static final double NEGLIGIBLE = 1 / 32.0;
    private static final int TARGETS_PER_TASK = 256;

    private final Graph graph;
    private final double[] bounds;
    private final double[] floors;

    TruncatedBounds(TruncatedTimes times, Job job) {
        graph = times.graph;
        bounds = job.doubles(graph.nodeCount());
        try (Job step = job.step("Bounding scores")) {
            boundAll(times, step);
            TwinBounds.tighten(bounds, times, times::kernel, step);
            double[] guesses = step.doubles(bounds.length);
            Arrays.setAll(guesses, source -> bounds[source] - NEGLIGIBLE * times.limit);
            floors = TrialFloors.from(guesses, times.noEvidence(), step);
        }
    }

    private void boundAll(TruncatedTimes times, Job job) {
        int count = bounds.length;
        int limit = times.limit;
        double reached = Math.min(count, limit * (limit / 2.0) / NEGLIGIBLE);
        job.requireWithinReach(reached * limit * graph.out().entryCount(), times.advice());
        // The bits of numbers that are not negative sort as the numbers do. The last entry is for every source.
        AtomicLongArray there = new AtomicLongArray(job.reserveArray(count + 1L, Long.BYTES));
        double[] back = job.doubles(count);
        job.parallel(count, TARGETS_PER_TASK, () -> {
            ReverseWalks walks = new ReverseWalks(graph, limit, job);
            return (from, to) -> {
                job.progress(from, count);
                for (int target = from; target < to; target++) {
                    back[target] = boundSavings(target, walks, there);
                }
            };
        });
        Arrays.setAll(bounds, source -> {
            double saving = Double.longBitsToDouble(Math.max(there.get(source), there.get(count)));
            return times.scoreOf(
                    -times.noEvidence() - Rounding.SLACK * (times.roundTrip ? saving + back[source] : saving));
        });
    }

    /**
     * Raises the sources' bounds to their savings for this node, and returns the most that one of its targets saves.
     */
    private double boundSavings(int node, ReverseWalks walks, AtomicLongArray there) {
        walks.find(node, NEGLIGIBLE, ReverseWalks.NO_RETURNS);
        SparseVector others = walks.sources();
        double back = 0;
        for (int i = 0; i < others.size(); i++) {
            int other = others.node(i);
            if (other != node) {
                double saving = walks.saving(other);
                long bits = Double.doubleToRawLongBits(saving + walks.error());
                if (bits > there.get(other) && !graph.isExcluded(other, node)) {
                    there.accumulateAndGet(other, bits, Math::max);
                }
                back = saving > back && !graph.isExcluded(node, other) ? saving : back;
            }
        }
        there.accumulateAndGet(graph.nodeCount(), Double.doubleToRawLongBits(walks.error()), Math::max);
        return back + walks.error();
    }

    @Override
    public boolean twinsTie() {
        return true;
    }

    @Override
    public double bound(int source) {
        return bounds[source];
    }

    @Override
    public double[] trialFloors() {
        return floors;
    }
}
