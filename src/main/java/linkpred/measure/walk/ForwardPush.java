package linkpred.measure.walk;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.linalg.Ball;
import linkpred.linalg.SparseRows;
import linkpred.linalg.Walks;
import linkpred.measure.walk.DiffusionOperator.Waiting;
import linkpred.run.Job;
import linkpred.run.ScratchPool;

/**
 * The amounts of a {@link Push} at the nodes that it has reached. Each round passes on only what is large for its cost,
 * so work stays near the root while it can.
 */
final class ForwardPush {
    private static final double UNDERFLOW = 1e-300;
    private static final double SAFE_TO_SQUARE = 1e50;
    /** A round passes on what is above this share of the mean, for its cost. */
    private static final double EAGERNESS = 0.25;
    /** A round that follows this fraction of the links takes as long as a step of the gradients. */
    private static final int GRADIENTS_DIVISOR = 32;
    /** Rounds that grow this many times will soon cover the graph, so they give way that much sooner. */
    private static final int QUICK_GROWTH = 4;

    private static final int LEAST_DENSE_COST = 500;
    private static final int NOISE_PER_RECOUNT = 16;
    private static final Waiting ONE = new Waiting(1, 1, 1);

    private static final ScratchPool<Scratch> POOL = new ScratchPool<>(Scratch.BYTES_PER_NODE, Scratch::new, _ -> {});

    /** Between two uses, nothing is listed and all amounts are 0. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Scratch(double[] passed, double[] waiting, boolean[] listed, int[] reached) {
        static final int BYTES_PER_NODE = 2 * Double.BYTES + 1 + Integer.BYTES;

        Scratch(int capacity) {
            // One more, as a node is written to the list before it is known to be new.
            this(new double[capacity], new double[capacity], new boolean[capacity], new int[capacity + 1]);
        }
    }

    private final Adjacency links;
    private final double[] shares;
    private final Job job;
    private final double[] passed;
    private final double[] waiting;
    private final boolean[] listed;
    private final int[] reached;

    private int count;
    private Waiting size = ONE;
    private double reachedCost;
    private double roundCost;
    private boolean done;
    private int recounts;

    ForwardPush(DiffusionOperator spread, Job job) {
        this.links = spread.links();
        this.shares = spread.shares();
        this.job = job;
        // Before the pool takes the scratch space back.
        job.onClose(this::clear);
        Scratch scratch = POOL.borrow(links.nodeCount(), job);
        passed = scratch.passed;
        waiting = scratch.waiting;
        listed = scratch.listed;
        reached = scratch.reached;
    }

    static boolean matters(double waits, double total) {
        return Math.abs(waits) >= Walks.ROUNDING_ERROR * Math.abs(total) + UNDERFLOW;
    }

    void startAt(int root) {
        clear();
        waiting[root] = 1;
        listed[root] = true;
        reached[count++] = root;
        measure();
    }

    void startEverywhere(IntToDoubleFunction amounts) {
        clear();
        reachAll();
        for (int node = 0; node < count; node++) {
            waiting[node] = amounts.applyAsDouble(node);
        }
        measure();
    }

    private void reachAll() {
        count = links.nodeCount();
        Arrays.setAll(reached, node -> node);
        Arrays.fill(listed, 0, count, true);
    }

    private void clear() {
        for (int i = 0; i < count; i++) {
            passed[reached[i]] = 0;
            waiting[reached[i]] = 0;
            listed[reached[i]] = false;
        }
        count = 0;
        size = ONE;
        recounts = 0;
    }

    Waiting size() {
        return size;
    }

    /** Whether nothing waits that matters. */
    boolean isDone() {
        return done;
    }

    int reachedCount() {
        return count;
    }

    int reached(int place) {
        return reached[place];
    }

    double amount(int node) {
        return passed[node] + waiting[node];
    }

    /** Whether the gradients would be quicker than the next round. */
    boolean hasGrownWide() {
        double step = Ball.sweepCost(links) / GRADIENTS_DIVISOR;
        double ifGrowing = Math.max(step / QUICK_GROWTH, QUICK_GROWTH * roundCost);
        double limit = Math.max(LEAST_DENSE_COST, Math.min(step, ifGrowing));
        if (reachedCost <= limit) {
            return false;
        }
        double cost = count;
        for (int i = 0; i < count && cost <= limit; i++) {
            cost += isDue(reached[i], 1 / size.length(), EAGERNESS / reachedCost)
                    ? SparseRows.cost(links, reached[i])
                    : 0;
        }
        return cost > limit;
    }

    private boolean isDue(int node, double scale, double leastSquarePerCost) {
        double amount = waiting[node] * scale;
        return amount * (amount * shares[node]) >= leastSquarePerCost * SparseRows.cost(links, node);
    }

    /** A node passes on so many times what waits there. */
    void passLarge(double relaxation) {
        pass(relaxation, EAGERNESS / reachedCost, 0);
    }

    /** Passes on only what a link of weight 1 would carry at least this much of. */
    void passFrom(double leastCarried) {
        pass(1, 0, leastCarried);
    }

    private void pass(double relaxation, double leastSquarePerCost, double leastCarried) {
        job.check();
        double scale = 1 / size.length();
        roundCost = count;
        for (int i = 0; i < count; i++) {
            int node = reached[i];
            double amount = waiting[node];
            double carried = amount * shares[node];
            if (isDue(node, scale, leastSquarePerCost)
                    && Math.abs(carried) >= leastCarried
                    && matters(amount, passed[node])) {
                roundCost += SparseRows.cost(links, node);
                passed[node] += relaxation * amount;
                waiting[node] -= relaxation * amount;
                Walks.requireFinite(passed[node]);
                SparseRows.addRow(links, node, relaxation * carried, waiting);
                if (count < links.nodeCount()) {
                    listNeighbours(node);
                }
            }
        }
        measure();
    }

    private void listNeighbours(int node) {
        int[] targets = links.targets();
        int listedCount = count;
        for (int entry = links.begin(node), end = links.end(node); entry < end; entry++) {
            int target = targets[entry];
            reached[listedCount] = target;
            listedCount += listed[target] ? 0 : 1;
            listed[target] = true;
        }
        count = listedCount;
    }

    void handTo(ConjugateGradient gradients) {
        for (int i = 0; i < count; i++) {
            int node = reached[i];
            gradients.set(node, passed[node], isNoise(node, 0) ? 0 : waiting[node]);
        }
    }

    /** Takes what has been passed on. A {@link #recount} must follow. */
    void takeFrom(ConjugateGradient gradients) {
        reachAll();
        for (int node = 0; node < count; node++) {
            passed[node] = gradients.passed(node);
        }
    }

    /** Finds what waits anew from what was passed, so that the errors of overshooting are passed on and cancel. */
    void recount(IntToDoubleFunction given) {
        for (int i = 0; i < count; i++) {
            waiting[reached[i]] = given.applyAsDouble(reached[i]) - passed[reached[i]];
        }
        for (int i = 0; i < count; i++) {
            int node = reached[i];
            if (passed[node] != 0) {
                SparseRows.addRow(links, node, passed[node] * shares[node], waiting);
            }
        }
        // The margin grows, so that what was dropped as noise once never comes back.
        recounts++;
        for (int i = 0; i < count; i++) {
            if (isNoise(reached[i], NOISE_PER_RECOUNT * recounts)) {
                waiting[reached[i]] = 0;
            }
        }
        measure();
    }

    /** Whether what waits is within so many rounding errors of a node's total, beside those of summing its links. */
    private boolean isNoise(int node, double errors) {
        return !matters(waiting[node], passed[node] * (errors + SparseRows.cost(links, node) / 4));
    }

    private void measure() {
        double scale = 1 / size.sum();
        double largest = 0;
        double squares = 0;
        double sum = 0;
        double cost = 0;
        for (int i = 0; i < count; i++) {
            int node = reached[i];
            cost += SparseRows.cost(links, node);
            double amount = matters(waiting[node], passed[node]) ? Math.abs(waiting[node]) : 0;
            double carried = amount * shares[node];
            largest = carried > largest ? carried : largest;
            squares += (amount * scale) * (carried * scale);
            sum += amount;
        }
        Walks.requireFinite(sum);
        reachedCost = cost;
        done = largest < Double.MIN_NORMAL;
        if (!done) {
            size = new Waiting(largest, Math.sqrt(squares) / scale, sum);
            if (sum * scale > SAFE_TO_SQUARE || sum * scale < 1 / SAFE_TO_SQUARE) {
                measure();
            }
        }
    }
}
