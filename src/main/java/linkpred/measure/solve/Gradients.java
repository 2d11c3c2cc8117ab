package linkpred.measure.solve;

import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.measure.solve.Spread.Waiting;
import linkpred.run.Job;

/**
 * Carries on a {@link Push} without direction by conjugate gradients (Hestenes and Stiefel, 1952), on all threads. The
 * spread is symmetric when each node is weighed by its share. Sums are kept by range, so threads do not change them.
 */
final class Gradients {
    private static final int ROWS_PER_TASK = 2 * Sweep.BLOCK;
    private static final int VALUES_PER_TASK = 32 * Sweep.BLOCK;

    private final Adjacency links;
    private final double[] shares;
    private final int[] order;
    private final double[] passed;
    private final double[] waiting;
    private final Job job;
    /** What each node passes on in this step, up to a common factor; that times its share; and what it takes off. */
    private final double[] direction;

    private final double[] carried;
    private final double[] change;
    private final double[] sums;
    private final Waiting[] sizes;
    private double lengthBefore = 1;
    private volatile boolean matters;

    Gradients(Spread spread, double[] passed, double[] waiting, Job job) {
        this.links = spread.links();
        this.shares = spread.shares();
        this.order = Sweep.order(spread.graph(), links, job);
        this.passed = passed;
        this.waiting = waiting;
        this.job = job;
        direction = job.doubles(order.length);
        carried = job.doubles(order.length);
        change = job.doubles(order.length);
        sums = new double[(order.length - 1) / ROWS_PER_TASK + 1];
        sizes = new Waiting[(order.length - 1) / VALUES_PER_TASK + 1];
    }

    /** Takes the size of what waits, and returns it after one step. Vectors are scaled by it, so squares stay in range. */
    Waiting step(Waiting size, boolean afresh) {
        double length = size.length();
        double kept = afresh ? 0 : length / lengthBefore;
        lengthBefore = length;
        job.parallel(order.length, VALUES_PER_TASK, () -> (from, to) -> turn(from, to, 1 / length, kept));
        job.parallel(order.length, ROWS_PER_TASK, () -> this::multiply);
        double stride = length / Arrays.stream(sums).sum();
        matters = false;
        job.parallel(order.length, VALUES_PER_TASK, () -> (from, to) -> move(from, to, stride, 1 / length));
        double largest = 0;
        double squares = 0;
        double sum = 0;
        for (Waiting part : sizes) {
            largest = Math.max(largest, part.largest());
            squares += part.length() * part.length();
            sum += part.sum();
        }
        return matters ? new Waiting(largest, length * Math.sqrt(squares), sum) : size;
    }

    /** Whether the last step left nothing that matters. */
    boolean isLostInRounding() {
        return !matters;
    }

    private void turn(int from, int to, double scale, double kept) {
        for (int node = from; node < to; node++) {
            double next = scale * waiting[node] + kept * direction[node];
            direction[node] = next;
            carried[node] = next * shares[node];
        }
    }

    private void multiply(int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            int node = order[i];
            double net = direction[node] - Sweep.rowTimes(links, node, carried);
            change[node] = net;
            sum += net * carried[node];
        }
        sums[from / ROWS_PER_TASK] = sum;
    }

    private void move(int from, int to, double stride, double scale) {
        for (int node = from; node < to; node++) {
            passed[node] += stride * direction[node];
            waiting[node] -= stride * change[node];
        }
        double largest = 0;
        double squares = 0;
        double sum = 0;
        for (int node = from; node < to; node++) {
            double amount = Math.abs(waiting[node]);
            double sent = amount * shares[node];
            if (sent > largest) {
                largest = sent;
            }
            squares += (amount * scale) * (sent * scale);
            sum += amount;
        }
        sizes[from / VALUES_PER_TASK] = new Waiting(largest, Math.sqrt(squares), sum);
        for (int node = from; node < to && !matters; node++) {
            if (Push.matters(waiting[node], passed[node])) {
                matters = true;
            }
        }
    }
}
