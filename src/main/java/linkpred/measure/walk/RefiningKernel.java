package linkpred.measure.walk;

import it.unimi.dsi.fastutil.doubles.DoubleHeapPriorityQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import linkpred.graph.NodeSet;
import linkpred.graph.Nodes;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;

/**
 * Refines an {@link Approximation} just until the answer is certain: until every target is either known to be too low to
 * count, or known to all its reported digits. A row that cannot reach its floor therefore ends after a few local steps.
 */
public final class RefiningKernel implements Kernel {
    /** A look at all reached nodes is repeated only when the error has shrunk this many times, or enough. */
    private static final int PATIENCE = 32;

    private final Approximation scores;
    private final Precision precision;
    private final IntList contenders = new IntArrayList();
    private final DoubleHeapPriorityQueue best = new DoubleHeapPriorityQueue();

    /** Whether the contenders hold all that can count in the row at hand. */
    private boolean listed;

    /** No lower score can count in that row. */
    private double cut;

    private double worthLooking;
    private int root = Nodes.ABSENT;

    public RefiningKernel(Approximation scores, Precision precision, int nodeCount, Job job) {
        this.scores = scores;
        this.precision = precision;
        // The list seldom grows long, so it is only reserved.
        job.reserveArray(2L * nodeCount, Integer.BYTES);
    }

    /** Pairs that follow one another with the same source share their work. */
    @Override
    public double score(int source, int target) {
        startAt(source);
        IntList only = IntList.of(target);
        scores.refineUntil(() -> scores.decidesAll(only, precision));
        return scores.decided(target, precision);
    }

    @Override
    public void fill(Collector row) {
        startAt(row.source());
        listed = false;
        cut = lowestThatCounts(row.floor());
        worthLooking = Double.MAX_VALUE;
        scores.refineUntil(() -> settles(row));
        for (int i = 0; i < contenders.size(); i++) {
            row.offer(contenders.getInt(i), scores.decided(contenders.getInt(i), precision), 0);
        }
    }

    private void startAt(int source) {
        if (source != root) {
            scores.start(source);
            scores.refine();
            root = source;
        }
    }

    /** Whether the contenders are known and decided. */
    private boolean settles(Collector row) {
        if (listed) {
            keepContenders(row);
        } else {
            listed = findContenders(row);
        }
        return listed && scores.decidesAll(contenders, precision);
    }

    /** False while a node that has not been reached can count. */
    private boolean findContenders(Collector row) {
        NodeSet targets = row.targets();
        if (targets.size() < scores.reachedCount()) {
            contenders.clear();
            for (int i = 0; i < targets.size(); i++) {
                contenders.add(targets.get(i));
            }
            keepContenders(row);
            return true;
        }
        double error = scores.largestError();
        if (error >= cut && error < worthLooking && row.limit() < scores.reachedCount()) {
            // The cut is of use only once it is above the error.
            scores.listFrom(error, contenders);
            keepContenders(row);
            if (cut >= 2 * error) {
                return true;
            }
            worthLooking = Math.max(cut, error / PATIENCE);
        }
        if (error >= cut) {
            return false;
        }
        scores.listFrom(cut - error, contenders);
        keepContenders(row);
        return true;
    }

    /** Keeps the contenders that can still count, and raises the cut by them. */
    private void keepContenders(Collector row) {
        int count = contenders.size();
        double largestError = scores.largestError();
        boolean limited = row.limit() <= count;
        int kept = 0;
        best.clear();
        for (int i = 0; i < count; i++) {
            int node = contenders.getInt(i);
            double estimate = scores.estimate(node);
            if (estimate + largestError < cut) {
                continue;
            }
            double error = scores.error(node);
            if (estimate + error < cut || !row.wants(node)) {
                continue;
            }
            contenders.set(kept++, node);
            if (limited && estimate - error > cut) {
                best.enqueue(estimate - error);
                if (best.size() > row.limit()) {
                    best.dequeueDouble();
                }
                if (best.size() == row.limit()) {
                    cut = Math.max(cut, lowestThatCounts(best.firstDouble()));
                }
            }
        }
        contenders.size(kept);
        contenders.removeIf(node -> scores.estimate(node) + scores.error(node) < cut);
    }

    private double lowestThatCounts(double floor) {
        return floor > Precision.TINIEST ? precision.justBelow(Math.min(floor, Double.MAX_VALUE)) : Precision.TINIEST;
    }
}
