package linkpred.measure.walk;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import linkpred.measure.walk.ConjugateGradient.Tracking;
import linkpred.measure.walk.DiffusionOperator.Waiting;
import linkpred.run.Job;
import linkpred.score.Rounding;
import org.jspecify.annotations.Nullable;

/**
 * Sums the walks from one node by passing amounts along links: the push method of Andersen, Chung and Lang (2006). It
 * begins with local {@link ForwardPush}, which over-relax without direction, and changes to {@link ConjugateGradient} once much of
 * the graph is reached. What still waits bounds every error. It ends when all that waits is lost in the rounding of its
 * own node's total, so tiny scores are as accurate as large.
 */
public final class Push implements Approximation {
    /** Below this rate, over-relaxation leaves more behind than it gains. */
    private static final double RELAXED_RATE = 0.6;
    /** Overshooting leaves rounding errors that would show once what waits has shrunk further than this. */
    private static final double TRUSTED_SHRINKING = 1e-13;

    private final DiffusionOperator spread;
    private final boolean relaxes;
    private final Job job;
    private final ForwardPush rounds;

    private int root;
    /** What waited at each node at first. */
    private IntToDoubleFunction given = node -> 0;

    private Waiting size;
    private boolean wide;
    private boolean done;
    /** The length of what waited when overshooting began, or 0. */
    private double overshotFrom;

    private @Nullable ConjugateGradient gradients;
    /** The gradients, while they hold the amounts in place of the rounds. */
    private @Nullable ConjugateGradient holder;

    private @Nullable CloserLook look;

    public Push(DiffusionOperator spread, Job job) {
        this.spread = spread;
        this.relaxes = !spread.graph().directed() && spread.rate() >= RELAXED_RATE;
        this.job = job;
        rounds = new ForwardPush(spread, job);
        size = rounds.size();
    }

    /** The best over-relaxation for a symmetric spread whose terms shrink at this rate (Young, 1950). */
    public static double relaxationFor(double rate) {
        return 2 / (1 + Math.sqrt(1 - rate * rate));
    }

    @Override
    public void start(int next) {
        root = next;
        rounds.startAt(next);
        begin(node -> node == next ? 1 : 0);
    }

    /** Spreads an amount from every node, to the end. */
    public void spreadFromAll(IntToDoubleFunction amounts) {
        rounds.startEverywhere(amounts);
        begin(amounts);
        refineUntil(() -> done);
    }

    private void begin(IntToDoubleFunction amounts) {
        if (look != null) {
            look.forget();
        }
        given = amounts;
        wide = false;
        overshotFrom = 0;
        followRounds();
    }

    private void followRounds() {
        holder = null;
        size = rounds.size();
        done = rounds.isDone();
    }

    private ConjugateGradient gradients() {
        gradients = gradients == null
                ? new ConjugateGradient(spread.graph(), spread.links(), spread.shares(), job)
                : gradients;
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
            rounds.passLarge(relaxes ? relaxationFor(spread.rate()) : 1);
            followRounds();
            // The gradients' units need a spread that cannot grow.
            wide = spread.rate() < 1 && rounds.hasGrownWide();
        }
        if (overshotFrom > 0 && (done || size.length() < TRUSTED_SHRINKING * overshotFrom)) {
            if (holder != null) {
                rounds.takeFrom(holder);
            }
            rounds.recount(given);
            followRounds();
            overshotFrom = 0;
        }
    }

    private void stepByGradients() {
        if (holder == null) {
            holder = gradients();
            holder.start(size.length(), spread.needsOnlyLength() ? Tracking.PASSED : Tracking.ALL_SIZES);
            rounds.handTo(holder);
            overshotFrom = overshotFrom == 0 ? size.length() : overshotFrom;
        }
        boolean moved = holder.step(Double.MAX_VALUE);
        size = moved ? holder.size() : size;
        done = !moved || holder.isLostInRounding();
    }

    /** Passes on only what a link of weight 1 would carry more of than this, until nothing is. It stays most local. */
    public void passAllAbove(double carried) {
        while (!done && size.largest() > carried) {
            rounds.passFrom(carried / 2);
            followRounds();
        }
    }

    /** What a node has got so far, before its factor. */
    public double amount(int node) {
        return holder == null ? rounds.amount(node) : holder.passed(node) + holder.waiting(node);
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
    public double decided(int node, Precision precision) {
        double score = Approximation.super.decided(node, precision);
        return Double.isNaN(score) && look != null ? look.decided(node) : score;
    }

    @Override
    public boolean decidesAll(IntList nodes, Precision precision) {
        if (holder == null || !(spread instanceof KatzOperator fading)) {
            return Approximation.super.decidesAll(nodes, precision);
        }
        look = look == null ? new CloserLook(fading, job) : look;
        return look.decidesAll(nodes, this, holder, precision);
    }

    @Override
    public double largestError() {
        return done ? 0 : spread.largestError(root, size);
    }

    @Override
    public int reachedCount() {
        return holder == null ? rounds.reachedCount() : spread.links().nodeCount();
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
            for (int place = 0; place < rounds.reachedCount(); place++) {
                keep.accept(rounds.reached(place));
            }
        } else {
            holder.forEachFrom(Math.max(Double.MIN_VALUE, least / spread.largestFactor(root) / Rounding.SLACK), keep);
        }
    }
}
