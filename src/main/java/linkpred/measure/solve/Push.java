package linkpred.measure.solve;

import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.run.Job;

/**
 * Sums the walks from one node by passing amounts along links, the largest first: the push method of Andersen, Chung and
 * Lang (2006) with over-relaxation. Each round passes on only what is large for its cost, so work stays near the root
 * while it can, and later goes to the dense core, where the series is slowest. What still waits bounds every error. It
 * ends when all that waits is lost in the rounding of its own node's total, so tiny scores are as accurate as large ones.
 */
public final class Push implements Approximation {
    private static final double UNDERFLOW = 1e-300;
    private static final double SAFE_TO_SQUARE = 1e100;
    /** Visiting a node takes as long as this many links. */
    static final int NODE_COST = 8;
    /** A round passes on what is above this share of the root mean square. */
    private static final double EAGERNESS = 0.5;
    /** Once this fraction of the nodes is reached, it is quicker to take them all in order than to keep a list. */
    private static final int DENSE_DIVISOR = 4;

    private static final Spread.Waiting ONE = new Spread.Waiting(1, 1, 1);

    private final Spread spread;
    private final Adjacency links;
    private final Job job;
    private final double[] passed;
    private final double[] waiting;
    private final boolean[] listed;
    private final int[] list;
    private int count;
    private boolean dense;
    private int root;

    private double threshold;
    private Spread.Waiting size = ONE;
    private boolean done;

    public Push(Spread spread, Job job) {
        this.spread = spread;
        this.links = spread.links();
        this.job = job;
        int nodes = links.nodeCount();
        passed = job.doubles(nodes);
        waiting = job.doubles(nodes);
        listed = new boolean[job.reserveArray(nodes, 1)];
        list = job.ints(nodes + 1L);
    }

    /** The work of passing on what waits at a node. */
    public static double cost(Adjacency links, int node) {
        return links.degree(node) + NODE_COST;
    }

    /** The best over-relaxation for a symmetric spread whose terms shrink at this rate (Young, 1950). */
    public static double relaxationFor(double rate) {
        return 2 / (1 + Math.sqrt(1 - rate * rate));
    }

    @Override
    public void start(int next) {
        clear();
        root = next;
        waiting[root] = 1;
        listed[root] = true;
        list[count++] = root;
        measure();
    }

    /** Begins with one unit at every node. */
    public void startEverywhere() {
        clear();
        Arrays.setAll(waiting, spread::unit);
        dense = true;
        count = waiting.length;
        measure();
    }

    private void clear() {
        if (dense) {
            Arrays.fill(passed, 0);
            Arrays.fill(waiting, 0);
            Arrays.fill(listed, false);
        } else {
            for (int i = 0; i < count; i++) {
                int node = list[i];
                passed[node] = 0;
                waiting[node] = 0;
                listed[node] = false;
            }
        }
        size = ONE;
        dense = false;
        count = 0;
    }

    @Override
    public void refine() {
        pass(spread.relaxation());
    }

    /** Passes on only what is above so many units, until nothing is. This stays as near the root as it can. */
    public void passAllAbove(double units) {
        while (!done && size.largest() > units) {
            threshold = units / 2;
            pass(1);
        }
    }

    private void pass(double relaxation) {
        job.check();
        for (int i = 0; i < count; i++) {
            int node = reached(i);
            double amount = waiting[node];
            if (Math.abs(amount) > threshold * spread.unit(node) && matters(node)) {
                amount *= relaxation;
                passed[node] += amount;
                Walks.requireFinite(passed[node]);
                waiting[node] -= amount;
                Sweep.addRow(links, node, amount * spread.share(node), waiting);
                if (!dense) {
                    listNeighbours(node);
                }
            }
        }
        if (count > waiting.length / DENSE_DIVISOR) {
            dense = true;
            count = waiting.length;
        }
        measure();
    }

    private void listNeighbours(int node) {
        int[] targets = links.targets();
        int listedCount = count;
        for (int entry = links.begin(node), end = links.end(node); entry < end; entry++) {
            int target = targets[entry];
            list[listedCount] = target;
            listedCount += listed[target] ? 0 : 1;
            listed[target] = true;
        }
        count = listedCount;
    }

    private boolean matters(int node) {
        return Math.abs(waiting[node]) >= Walks.ROUNDING_ERROR * Math.abs(passed[node]) + UNDERFLOW;
    }

    private void measure() {
        double scale = 1 / size.largest();
        double most = 0;
        double squares = 0;
        double sum = 0;
        double costs = 0;
        for (int i = 0; i < count; i++) {
            int node = reached(i);
            double cost = cost(links, node);
            costs += cost;
            if (matters(node)) {
                double amount = Math.abs(waiting[node]);
                double units = amount / spread.unit(node);
                most = units > most ? units : most;
                squares += (units * scale) * (units * scale) * cost;
                sum += amount;
            }
        }
        Walks.requireFinite(sum);
        done = most < Double.MIN_NORMAL;
        if (done) {
            return;
        }
        size = new Spread.Waiting(most, Math.sqrt(squares) / scale, sum);
        if (most * scale > SAFE_TO_SQUARE || most * scale < 1 / SAFE_TO_SQUARE) {
            measure();
            return;
        }
        threshold = EAGERNESS * Math.sqrt(squares / costs) / scale;
    }

    /** What a node has got so far, before its factor. */
    public double amount(int node) {
        return passed[node] + waiting[node];
    }

    @Override
    public double estimate(int node) {
        return amount(node) * spread.factor(root, node);
    }

    @Override
    public double error(int node) {
        return done ? 0 : spread.error(node, size) * spread.factor(root, node);
    }

    @Override
    public double largestError() {
        return done ? 0 : spread.largestError(root, size);
    }

    @Override
    public int reachedCount() {
        return count;
    }

    @Override
    public int reached(int position) {
        return dense ? position : list[position];
    }
}
