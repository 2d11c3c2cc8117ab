package linkpred.measure.solve;

import it.unimi.dsi.fastutil.doubles.DoubleHeapPriorityQueue;
import java.util.function.IntUnaryOperator;
import linkpred.graph.NodeSet;
import linkpred.graph.Nodes;
import linkpred.measure.Kernel;
import linkpred.measure.Row;
import linkpred.run.Job;

/**
 * Refines an {@link Approximation} just until the answer is certain: until every target is either known to be too low to
 * count, or known to all its reported digits. A row that cannot reach its floor therefore ends after a few local steps.
 */
public final class RefiningKernel implements Kernel {
    /** A look at all reached nodes is repeated only when the error has shrunk this many times, or enough. */
    private static final int PATIENCE = 32;

    private final Approximation scores;
    private final Precision precision;
    private final int[] contenders;
    private final DoubleHeapPriorityQueue best = new DoubleHeapPriorityQueue();
    private int contenderCount;
    /** Whether the contenders hold all that can count in the row at hand. */
    private boolean listed;

    /** No lower score can count in that row. */
    private double cut;

    private double worthLooking;
    private int root = Nodes.ABSENT;

    public RefiningKernel(Approximation scores, Precision precision, int nodeCount, Job job) {
        this.scores = scores;
        this.precision = precision;
        this.contenders = job.ints(nodeCount);
    }

    /** Pairs that follow one another with the same source share their work. */
    @Override
    public double score(int source, int target) {
        startAt(source);
        scores.refineUntil(() -> isDecided(target));
        return reported(target);
    }

    @Override
    public void fill(Row row) {
        startAt(row.source());
        listed = false;
        cut = lowestThatCounts(row.floor());
        worthLooking = Double.MAX_VALUE;
        scores.refineUntil(() -> settles(row));
        for (int i = 0; i < contenderCount; i++) {
            row.offer(contenders[i], reported(contenders[i]), 0);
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
    private boolean settles(Row row) {
        if (listed) {
            keepContenders(row, contenderCount, position -> contenders[position]);
        } else {
            listed = findContenders(row);
        }
        return listed && allDecided();
    }

    /** False while a node that has not been reached can count. */
    private boolean findContenders(Row row) {
        NodeSet targets = row.targets();
        if (targets.size() < scores.reachedCount()) {
            keepContenders(row, targets.size(), targets::get);
            return true;
        }
        double error = scores.largestError();
        if (error >= cut && error < worthLooking && row.limit() < scores.reachedCount()) {
            // The cut is of use only once it is above the error.
            keepContenders(row, scores.listFrom(error, contenders), position -> contenders[position]);
            if (cut >= 2 * error) {
                return true;
            }
            worthLooking = Math.max(cut, error / PATIENCE);
        }
        if (error >= cut) {
            return false;
        }
        keepContenders(row, scores.listFrom(cut - error, contenders), position -> contenders[position]);
        return true;
    }

    /** Keeps those of some nodes that can still count, and raises the cut by them. */
    private void keepContenders(Row row, int count, IntUnaryOperator nodeAt) {
        double largestError = scores.largestError();
        boolean limited = row.limit() <= count;
        int kept = 0;
        best.clear();
        for (int i = 0; i < count; i++) {
            int node = nodeAt.applyAsInt(i);
            double estimate = scores.estimate(node);
            if (estimate + largestError < cut) {
                continue;
            }
            double error = scores.error(node);
            if (estimate + error < cut || !row.wants(node)) {
                continue;
            }
            contenders[kept++] = node;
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
        contenderCount = 0;
        for (int i = 0; i < kept; i++) {
            int node = contenders[i];
            if (!(scores.estimate(node) + scores.error(node) < cut)) {
                contenders[contenderCount++] = node;
            }
        }
    }

    private double lowestThatCounts(double floor) {
        return floor > Precision.TINIEST ? precision.justBelow(Math.min(floor, Double.MAX_VALUE)) : Precision.TINIEST;
    }

    private boolean allDecided() {
        for (int i = 0; i < contenderCount; i++) {
            if (!isDecided(contenders[i])) {
                return false;
            }
        }
        return true;
    }

    private boolean isDecided(int node) {
        return !Double.isNaN(reported(node));
    }

    private double reported(int node) {
        return scores.decided(node, precision);
    }
}
