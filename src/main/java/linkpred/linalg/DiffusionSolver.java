package linkpred.linalg;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import linkpred.linalg.ConjugateGradient.Tracking;
import linkpred.linalg.DiffusionOperator.Norms;
import linkpred.run.Job;
import linkpred.score.Rounding;
import org.jspecify.annotations.Nullable;

/**
 * Solves a {@link DiffusionOperator}'s system for one root, as far as it is asked to. It begins with a local {@link
 * ForwardPush}, over-relaxed if the matrix is symmetric, and changes to {@link ConjugateGradient} once the residual
 * covers much of the graph. The residual bounds every error. It has converged when each residual is lost in the
 * rounding of its own estimate, so tiny entries are as accurate as large ones.
 */
public final class DiffusionSolver implements Approximation {
    /** Below this rate, over-relaxation leaves more residual behind than it removes. */
    private static final double LEAST_RELAXED_RATE = 0.6;

    /** Residuals of both signs cancel with rounding errors, which would show after a greater reduction than this. */
    private static final double TRUSTED_REDUCTION = 1e-13;

    private final DiffusionOperator operator;
    private final boolean overRelaxes;
    private final Job job;
    private final ForwardPush push;
    private int root;
    private IntToDoubleFunction rightHandSide = _ -> 0;
    private Norms norms;
    private boolean dense;
    private boolean converged;

    /** The residual's norm when it began to take both signs, or 0. */
    private double signedSince;

    private @Nullable ConjugateGradient cg;

    /** The same, while it holds the vectors in place of the push. */
    private @Nullable ConjugateGradient activeCg;

    public DiffusionSolver(DiffusionOperator operator, Job job) {
        this.operator = operator;
        this.overRelaxes = !operator.graph().directed() && operator.rate() >= LEAST_RELAXED_RATE;
        this.job = job;
        push = new ForwardPush(operator, job);
        norms = push.norms();
    }

    /** The best factor of successive over-relaxation for a symmetric system of this rate (Young, 1950). */
    public static double relaxationFor(double rate) {
        return 2 / (1 + Math.sqrt(1 - rate * rate));
    }

    @Override
    public void start(int next) {
        root = next;
        push.startAt(next);
        begin(node -> node == next ? 1 : 0);
    }

    /** Solves for any right-hand side, to convergence. */
    public void solve(IntToDoubleFunction b) {
        push.startEverywhere(b);
        begin(b);
        refineUntil(() -> converged);
    }

    private void begin(IntToDoubleFunction b) {
        rightHandSide = b;
        dense = false;
        signedSince = 0;
        activatePush();
    }

    private void activatePush() {
        activeCg = null;
        norms = push.norms();
        converged = push.hasConverged();
    }

    private ConjugateGradient cg() {
        cg = cg == null ? new ConjugateGradient(operator.graph(), operator.matrix(), operator.diagonal(), job) : cg;
        return cg;
    }

    @Override
    public void refineUntil(BooleanSupplier enough) {
        while (!enough.getAsBoolean()) {
            if (dense) {
                cg().withThreads(() -> {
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
        if (dense && !converged) {
            iterateCg();
        } else {
            signedSince = signedSince == 0 && overRelaxes ? norms.l2() : signedSince;
            push.pushLarge(overRelaxes ? relaxationFor(operator.rate()) : 1);
            activatePush();
            // Conjugate gradients count in units of the first residual, which therefore must not grow.
            dense = operator.rate() < 1 && push.isDense();
        }
        if (signedSince > 0 && (converged || norms.l2() < TRUSTED_REDUCTION * signedSince)) {
            if (activeCg != null) {
                push.copyEstimateFrom(activeCg);
            }
            push.replaceResidual(rightHandSide);
            activatePush();
            signedSince = 0;
        }
    }

    private void iterateCg() {
        if (activeCg == null) {
            activeCg = cg();
            activeCg.start(norms.l2(), operator.needsOnlyL2() ? Tracking.ESTIMATE : Tracking.ALL_NORMS);
            push.copyTo(activeCg);
            signedSince = signedSince == 0 ? norms.l2() : signedSince;
        }
        boolean moved = activeCg.iterate(Double.MAX_VALUE);
        norms = moved ? activeCg.norms() : norms;
        converged = !moved || activeCg.hasConverged();
    }

    /** Only pushes, until the residual's {@link Norms#max} is at most this. That stays most local. */
    public void pushDownTo(double threshold) {
        while (!converged && norms.max() > threshold) {
            push.pushAtLeast(threshold / 2);
            activatePush();
        }
    }

    /** A node's estimate plus its residual, not scaled. */
    public double solution(int node) {
        return activeCg == null ? push.solution(node) : activeCg.estimate(node) + activeCg.residual(node);
    }

    @Override
    public double estimate(int node) {
        return solution(node) * operator.scale(root, node);
    }

    @Override
    public double error(int node) {
        return converged ? 0 : operator.error(node, norms) * operator.scale(root, node);
    }

    @Override
    public double largestError() {
        return converged ? 0 : operator.largestError(root, norms);
    }

    @Override
    public int supportSize() {
        return activeCg == null ? push.reachedCount() : operator.matrix().nodeCount();
    }

    @Override
    public void listAtLeast(double least, IntList nodes) {
        nodes.clear();
        IntConsumer keep = node -> {
            if (estimate(node) >= least) {
                nodes.add(node);
            }
        };
        if (activeCg == null) {
            for (int i = 0; i < push.reachedCount(); i++) {
                keep.accept(push.reached(i));
            }
        } else {
            activeCg.forEachAtLeast(
                    Math.max(Double.MIN_VALUE, least / operator.largestScale(root) / Rounding.SLACK), keep);
        }
    }
}
