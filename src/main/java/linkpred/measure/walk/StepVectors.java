package linkpred.measure.walk;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import linkpred.measure.walk.ConjugateGradient.Tracking;
import linkpred.measure.walk.DiffusionOperator.Waiting;
import linkpred.run.Job;
import linkpred.run.ScratchPool;

/** The vectors of some {@link ConjugateGradient}, by position, and the loops over a block of them. */
final class StepVectors {
    private final PackedLinks links;
    private final double[] shares;
    final double[] passed;
    /** From here on, vectors count in the gradients' unit. */
    final double[] waiting;
    /** What a link of weight 1 would carry of what waits. */
    final double[] carried;
    /** What each node passes on in this step, up to the stride, and what that adds to what waits. */
    private final double[] direction;

    final double[] change;

    StepVectors(PackedLinks links, double[] shares, Job job) {
        this.links = links;
        this.shares = shares;
        passed = ScratchPool.doubles(links.size(), job);
        waiting = ScratchPool.doubles(links.size(), job);
        carried = ScratchPool.doubles(links.size(), job);
        direction = ScratchPool.doubles(links.size(), job);
        change = ScratchPool.doubles(links.size(), job);
    }

    void clear(int block, Tracking tracking) {
        List<double[]> vectors = tracking == Tracking.WAITING
                ? List.of(waiting, carried, change)
                : List.of(waiting, carried, change, passed, direction);
        for (double[] vector : vectors) {
            Arrays.fill(vector, links.begin(block), links.begin(block + 1), 0);
        }
    }

    /** Returns what this adds to the squared {@link Waiting#length}. */
    double set(int position, double passedOn, double waits) {
        passed[position] = passedOn;
        waiting[position] = waits;
        carried[position] = waits * shares[position];
        return waits * carried[position];
    }

    /** Ends a step whose product is in {@link #change}. The loops are apart so that two become vector instructions. */
    Waiting move(int block, double kept, double stride, double unit, Tracking tracking) {
        int from = links.begin(block);
        int to = links.begin(block + 1);
        if (tracking != Tracking.WAITING) {
            passOn(from, to, kept, unit * stride);
        }
        receive(from, to, stride);
        double length = Math.sqrt(sumOfSquares(from, to));
        return tracking == Tracking.ALL_SIZES
                ? allSizes(from, to, length)
                : new Waiting(Double.POSITIVE_INFINITY, length, Double.POSITIVE_INFINITY);
    }

    private void passOn(int from, int to, double kept, double by) {
        for (int i = from; i < to; i++) {
            double passes = waiting[i] + kept * direction[i];
            direction[i] = passes;
            passed[i] += by * passes;
        }
    }

    private void receive(int from, int to, double by) {
        for (int i = from; i < to; i++) {
            double changes = change[i] - waiting[i];
            double waits = waiting[i] + by * changes;
            change[i] = changes;
            waiting[i] = waits;
            carried[i] = waits * shares[i];
        }
    }

    private double sumOfSquares(int from, int to) {
        double even = 0;
        double odd = 0;
        for (int i = from; i < to; i += 4) {
            even += waiting[i] * carried[i] + waiting[i + 2] * carried[i + 2];
            odd += waiting[i + 1] * carried[i + 1] + waiting[i + 3] * carried[i + 3];
        }
        return even + odd;
    }

    private Waiting allSizes(int from, int to, double length) {
        double largest = 0;
        double sum = 0;
        for (int i = from; i < to; i++) {
            if (Math.abs(carried[i]) > largest) {
                largest = Math.abs(carried[i]);
            }
            sum += Math.abs(waiting[i]);
        }
        return new Waiting(largest, length, sum);
    }

    /** Whether nothing waits that matters. */
    boolean isLostInRounding(double unit) {
        for (int i = 0; i < shares.length; i++) {
            if (ForwardPush.matters(unit * waiting[i], passed[i])) {
                return false;
            }
        }
        return true;
    }

    /** The block's nodes whose amount is at least this, which is above 0. */
    IntList nodesFrom(int block, double least, double unit) {
        IntList nodes = new IntArrayList();
        int end = links.begin(block + 1);
        for (int i = next(links.begin(block), end, least, unit); i < end; i = next(i + 1, end, least, unit)) {
            nodes.add(links.node(i));
        }
        return nodes;
    }

    /** A loop without calls, which compiles to far quicker code. */
    private int next(int from, int to, double least, double unit) {
        for (int i = from; i < to; i++) {
            if (passed[i] + unit * waiting[i] >= least) {
                return i;
            }
        }
        return to;
    }
}
