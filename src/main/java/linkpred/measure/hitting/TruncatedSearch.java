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
 * Follows every target backwards, but only while its gains are large, which is near it. That gives nearly each source's
 * best score. These bounds also foretell the floor, and above it a row has few targets to follow in full.
 */
final class TruncatedSearch implements ScoreBounds {
    private static final double NEGLIGIBLE = 1 / 32.0;
    private static final int TARGETS_PER_TASK = 256;

    private final Graph graph;
    private final double[] bounds;
    private final double[] floors;

    TruncatedSearch(TruncatedTimes times, Job job) {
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
            Approaches approaches = new Approaches(graph, limit, job);
            return (from, to) -> {
                job.progress(from, count);
                for (int target = from; target < to; target++) {
                    back[target] = boundGains(target, approaches, there);
                }
            };
        });
        Arrays.setAll(bounds, source -> {
            double gain = Double.longBitsToDouble(Math.max(there.get(source), there.get(count)));
            return times.scoreOf(-times.noEvidence() - Rounding.SLACK * (times.roundTrip ? gain + back[source] : gain));
        });
    }

    /** Raises the sources' bounds to their gains for this node, and returns the most that one of its targets gains. */
    private double boundGains(int node, Approaches approaches, AtomicLongArray there) {
        approaches.find(node, NEGLIGIBLE, Approaches.NO_RETURNS);
        SparseVector others = approaches.sources();
        double back = 0;
        for (int i = 0; i < others.size(); i++) {
            int other = others.node(i);
            if (other != node) {
                double gain = approaches.gain(other);
                long bits = Double.doubleToRawLongBits(gain + approaches.error());
                if (bits > there.get(other) && !graph.isExcluded(other, node)) {
                    there.accumulateAndGet(other, bits, Math::max);
                }
                back = gain > back && !graph.isExcluded(node, other) ? gain : back;
            }
        }
        there.accumulateAndGet(graph.nodeCount(), Double.doubleToRawLongBits(approaches.error()), Math::max);
        return back + approaches.error();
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
