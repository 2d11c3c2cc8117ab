package linkpred.measure.solve;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.measure.Rounding;
import linkpred.measure.solve.Gradients.Tracking;
import linkpred.measure.solve.Spread.Waiting;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Sums the walks from one node by passing amounts along links: the push method of Andersen, Chung and Lang (2006). Each
 * round passes on only what is large for its cost, so work stays near the root while it can. Without direction it
 * over-relaxes. It changes to {@link Gradients} once much of the graph is reached. What still waits bounds every error.
 * It ends when all that waits is lost in the rounding of its own node's total, so tiny scores are as accurate as large.
 */
public final class Push implements Approximation {
    private static final double UNDERFLOW = 1e-300;
    private static final double SAFE_TO_SQUARE = 1e50;
    /** A round passes on what is above this share of the mean, for its cost. */
    private static final double EAGERNESS = 0.25;
    /** A round that follows this fraction of the links takes as long as a step of the gradients. */
    private static final int GRADIENTS_DIVISOR = 32;
    /** Rounds that grow this many times will soon cover the graph, so they give way that much sooner. */
    private static final int QUICK_GROWTH = 4;

    private static final int LEAST_DENSE_COST = 500;
    /** Below this rate, over-relaxation leaves more behind than it gains. */
    private static final double RELAXED_RATE = 0.6;
    /** Overshooting leaves rounding errors that would show once what waits has shrunk further than this. */
    private static final double TRUSTED_SHRINKING = 1e-13;

    private static final int NOISE_PER_RECOUNT = 16;
    private static final Waiting ONE = new Waiting(1, 1, 1);

    private final Spread spread;
    private final Adjacency links;
    private final double[] shares;
    private final boolean relaxes;
    private final Job job;
    private final double[] passed;
    private final double[] waiting;
    private final boolean[] listed;
    private final int[] reached;

    private int count;
    private int root;
    /** What waited at each node at first. */
    private IntToDoubleFunction given = node -> 0;

    private Waiting size = ONE;
    private double reachedCost;
    private double roundCost;
    private boolean wide;
    private boolean done;
    /** The length of what waited when overshooting began, or 0. */
    private double overshotFrom;

    private int recounts;

    private @Nullable Gradients gradients;
    /** The gradients, while they hold the amounts in place of this push. */
    private @Nullable Gradients holder;

    public Push(Spread spread, Job job) {
        this.spread = spread;
        this.links = spread.links();
        this.shares = spread.shares();
        this.relaxes = !spread.graph().directed() && spread.rate() >= RELAXED_RATE;
        this.job = job;
        int nodes = links.nodeCount();
        passed = Vectors.borrow(nodes, job);
        waiting = Vectors.borrow(nodes, job);
        listed = new boolean[job.reserveArray(nodes, 1)];
        reached = job.ints(nodes + 1L);
    }

    /** The best over-relaxation for a symmetric spread whose terms shrink at this rate (Young, 1950). */
    public static double relaxationFor(double rate) {
        return 2 / (1 + Math.sqrt(1 - rate * rate));
    }

    @Override
    public void start(int next) {
        clear();
        root = next;
        given = node -> node == next ? 1 : 0;
        waiting[root] = 1;
        listed[root] = true;
        reached[count++] = root;
        measure();
    }

    /** Spreads an amount from every node, to the end. */
    public void spreadFromAll(IntToDoubleFunction amounts) {
        clear();
        given = amounts;
        reachAll();
        for (int node = 0; node < count; node++) {
            waiting[node] = amounts.applyAsDouble(node);
        }
        measure();
        refineUntil(() -> done);
    }

    private void reachAll() {
        count = listed.length;
        Arrays.setAll(reached, node -> node);
        Arrays.fill(listed, true);
    }

    private void clear() {
        for (int i = 0; i < count; i++) {
            passed[reached[i]] = 0;
            waiting[reached[i]] = 0;
            listed[reached[i]] = false;
        }
        holder = null;
        wide = false;
        count = 0;
        size = ONE;
        overshotFrom = 0;
        recounts = 0;
    }

    /** Whether the gradients would be quicker than the next round. Their units need a spread that cannot grow. */
    private boolean hasGrownWide() {
        double step = Ball.sweepCost(links) / GRADIENTS_DIVISOR;
        double limit =
                Math.max(LEAST_DENSE_COST, Math.min(step, Math.max(step / QUICK_GROWTH, QUICK_GROWTH * roundCost)));
        if (reachedCost <= limit || spread.rate() >= 1) {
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

    private Gradients gradients() {
        gradients = gradients == null ? new Gradients(spread.graph(), links, shares, job) : gradients;
        return gradients;
    }

    @Override
    public void refineUntil(BooleanSupplier enough) {
        while (!enough.getAsBoolean()) {
            if (wide) {
                gradients().support(() -> {
                    refine();
                    Approximation.super.refineUntil(enough);
                });
                return;
            }
            refine();
        }
    }

    @Override
    public void refine() {
        if (wide && !done) {
            stepByGradients();
        } else {
            overshotFrom = overshotFrom == 0 && relaxes ? size.length() : overshotFrom;
            pass(relaxes ? relaxationFor(spread.rate()) : 1, EAGERNESS / reachedCost, 0);
            wide = hasGrownWide();
        }
        if (overshotFrom > 0 && (done || size.length() < TRUSTED_SHRINKING * overshotFrom)) {
            recount();
        }
    }

    private void stepByGradients() {
        if (holder == null) {
            holder = gradients();
            holder.start(size.length(), spread.needsOnlyLength() ? Tracking.PASSED : Tracking.ALL_SIZES);
            for (int i = 0; i < count; i++) {
                int node = reached[i];
                holder.set(node, passed[node], isNoise(node, 0) ? 0 : waiting[node]);
            }
            overshotFrom = overshotFrom == 0 ? size.length() : overshotFrom;
        }
        boolean moved = holder.step(Double.MAX_VALUE);
        size = moved ? holder.size() : size;
        done = !moved || holder.isLostInRounding();
    }

    /** Passes on only what a link of weight 1 would carry more of than this, until nothing is. It stays most local. */
    public void passAllAbove(double carried) {
        while (!done && size.largest() > carried) {
            pass(1, 0, carried / 2);
        }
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
                if (count < listed.length) {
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

    static boolean matters(double waits, double total) {
        return Math.abs(waits) >= Walks.ROUNDING_ERROR * Math.abs(total) + UNDERFLOW;
    }

    /** Finds what waits anew from what was passed, so that the errors of overshooting are passed on and cancel. */
    private void recount() {
        if (holder != null) {
            reachAll();
            for (int node = 0; node < count; node++) {
                passed[node] = holder.passed(node);
            }
            holder = null;
        }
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
        size = ONE;
        measure();
        overshotFrom = 0;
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

    /** What a node has got so far, before its factor. */
    public double amount(int node) {
        return holder == null ? passed[node] + waiting[node] : holder.passed(node) + holder.waiting(node);
    }

    @Override
    public double estimate(int node) {
        return amount(node) * spread.factor(root, node);
    }

    @Override
    public double error(int node) {
        return done ? 0 : spread.error(node, size) * spread.factor(root, node);
    }

    /** A score that is all but decided is summed once more from the neighbours, which often spares the last step. */
    @Override
    public double decided(int node, Precision precision) {
        double score = Approximation.super.decided(node, precision);
        if (!Double.isNaN(score) || holder == null || !precision.isClose(estimate(node), error(node))) {
            return score;
        }
        double error = spread.errorByNeighbours(node, size);
        if (error == Double.POSITIVE_INFINITY) {
            return score;
        }
        Adjacency in = spread.graph().opposite(links);
        double amount = given.applyAsDouble(node);
        for (int entry = in.begin(node); entry < in.end(node); entry++) {
            amount += in.weight(entry) * (shares[in.target(entry)] * amount(in.target(entry)));
        }
        return precision.ifDecided(amount * spread.factor(root, node), error * spread.factor(root, node));
    }

    @Override
    public double largestError() {
        return done ? 0 : spread.largestError(root, size);
    }

    @Override
    public int reachedCount() {
        return holder == null ? count : links.nodeCount();
    }

    @Override
    public void listFrom(double least, IntList nodes) {
        nodes.clear();
        IntConsumer keep = node -> {
            if (estimate(node) >= least) {
                nodes.add(node);
            }
        };
        if (holder == null) {
            Arrays.stream(reached, 0, count).forEach(keep);
        } else {
            holder.forEachFrom(Math.max(Double.MIN_VALUE, least / spread.largestFactor(root) / Rounding.SLACK), keep);
        }
    }
}
