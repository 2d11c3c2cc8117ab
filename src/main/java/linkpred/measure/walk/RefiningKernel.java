package linkpred.measure.walk;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import linkpred.graph.NodeSet;
import linkpred.graph.Nodes;
import linkpred.linalg.Approximation;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Rounding;
import linkpred.score.TopKSelector;

/**
 * Refines an {@link Approximation} just until the answer is certain: until every target is either known to be too low
 * to count, or known to all its reported digits. A row that cannot reach its floor therefore ends after a few local
 * pushes.
 */
final class RefiningKernel implements Kernel {
    /** For estimates of cost: a score is decided once its error has shrunk about this much. */
    static final double USUAL_REDUCTION = 1e-9;

    /** A scan of the whole support is repeated only when the error has shrunk this many times, or enough. */
    private static final int RESCAN_REDUCTION = 32;

    private final Approximation scores;
    private final Rounding rounding;
    private final IntList contenders = new IntArrayList();
    private final TopKSelector lowerBounds;

    /** Whether the contenders hold all that can count in the row at hand. */
    private boolean listed;

    /** No lower score can count in that row. */
    private double cutoff;

    private double rescanBelow;
    private int root = Nodes.ABSENT;

    RefiningKernel(Approximation scores, Rounding rounding, int nodeCount, Job job) {
        this.scores = scores;
        this.rounding = rounding;
        lowerBounds = new TopKSelector(job);
        // The list seldom grows long, so it is only reserved.
        job.reserveArray(2L * nodeCount, Integer.BYTES);
    }

    /** Pairs that follow one another with the same source share their work. */
    @Override
    public double score(int source, int target) {
        startAt(source);
        scores.refineUntil(() -> isDecided(target));
        return rounding.round(scores.estimate(target));
    }

    @Override
    public void fill(Collector row) {
        startAt(row.source());
        listed = false;
        cutoff = lowestThatCounts(row.floor());
        rescanBelow = Double.MAX_VALUE;
        scores.refineUntil(() -> isSettled(row));
        for (int i = 0; i < contenders.size(); i++) {
            row.offer(contenders.getInt(i), rounding.round(scores.estimate(contenders.getInt(i))), 0);
        }
    }

    private void startAt(int source) {
        if (source != root) {
            scores.start(source);
            scores.refine();
            root = source;
        }
    }

    private boolean isDecided(int node) {
        return rounding.decides(scores.estimate(node), scores.error(node));
    }

    /** Whether the contenders are known and decided. */
    private boolean isSettled(Collector row) {
        if (listed) {
            pruneContenders(row);
        } else {
            listed = findContenders(row);
        }
        boolean settled = listed;
        for (int i = 0; settled && i < contenders.size(); i++) {
            settled = isDecided(contenders.getInt(i));
        }
        return settled;
    }

    /** False while a node that has not been reached can count. */
    private boolean findContenders(Collector row) {
        NodeSet targets = row.targets();
        if (targets.size() < scores.supportSize()) {
            contenders.clear();
            for (int i = 0; i < targets.size(); i++) {
                contenders.add(targets.get(i));
            }
            pruneContenders(row);
            return true;
        }
        double error = scores.largestError();
        if (error >= cutoff && error < rescanBelow && row.limit() < scores.supportSize()) {
            // The cutoff is of use only once it is above the error.
            scores.listAtLeast(error, contenders);
            pruneContenders(row);
            if (cutoff >= 2 * error) {
                return true;
            }
            rescanBelow = Math.max(cutoff, error / RESCAN_REDUCTION);
        }
        if (error >= cutoff) {
            return false;
        }
        scores.listAtLeast(cutoff - error, contenders);
        pruneContenders(row);
        return true;
    }

    /** Keeps the contenders that can still count, and raises the cutoff to the k-th best of their lower bounds. */
    private void pruneContenders(Collector row) {
        int count = contenders.size();
        double largestError = scores.largestError();
        boolean limited = row.limit() <= count;
        int kept = 0;
        lowerBounds.start(row.limit());
        for (int i = 0; i < count; i++) {
            int node = contenders.getInt(i);
            double estimate = scores.estimate(node);
            if (estimate + largestError < cutoff) {
                continue;
            }
            double error = scores.error(node);
            if (estimate + error < cutoff || !row.wants(node)) {
                continue;
            }
            contenders.set(kept++, node);
            if (limited && estimate - error > cutoff && lowerBounds.offer(node, estimate - error)) {
                cutoff = Math.max(cutoff, lowestThatCounts(lowerBounds.floor().score()));
            }
        }
        cutoff = Math.max(cutoff, lowestThatCounts(lowerBounds.exactFloor().score()));
        contenders.size(kept);
        contenders.removeIf(node -> scores.estimate(node) + scores.error(node) < cutoff);
    }

    private double lowestThatCounts(double floor) {
        return floor > Rounding.TINIEST ? rounding.justBelow(Math.min(floor, Double.MAX_VALUE)) : Rounding.TINIEST;
    }
}
