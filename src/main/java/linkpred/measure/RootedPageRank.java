package linkpred.measure;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.measure.solve.Ball;
import linkpred.measure.solve.PairsBySource;
import linkpred.measure.solve.Precision;
import linkpred.measure.solve.Push;
import linkpred.measure.solve.RefiningKernel;
import linkpred.measure.solve.Spread;
import linkpred.measure.solve.Twins;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;

/**
 * The share of its time that a random walk spends at the target, if it returns to the source with a fixed chance at each
 * step, and from every dead end (Liben-Nowell and Kleinberg, "The link-prediction problem for social networks", 2007). A
 * row is pushed out from its source until the digits of the scores that count are certain, tiny ones too: about twenty
 * passes over the source's component, and three times as many with direction. A top-n goes by target, because a push
 * against the arrows (Andersen et al., 2007) bounds all of a target's scores after a few local steps.
 */
public final class RootedPageRank implements Measure {
    public static final Key<Double> DAMPING_FACTOR = Key.fraction(
                    "dampingFactor", "The chance that the walk goes on at each step, and does not restart.")
            .orElse(0.85);

    @Override
    public String name() {
        return "rootedPageRank";
    }

    @Override
    public List<Key<?>> keys() {
        return List.of(DAMPING_FACTOR, Precision.TOLERANCE);
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        double damping = config.get(DAMPING_FACTOR);
        double strongest = IntStream.range(0, graph.nodeCount())
                .mapToDouble(graph.out()::strength)
                .max()
                .orElse(0);
        Walk walk = new Walk(graph, damping, strongest, node -> 1 / (1 - damping));
        job.requireWithinReach(walk.passes(Math.ulp(1.0)) * Ball.sweepCost(graph.out()), "Lower `dampingFactor`");
        return new Scores(graph, walk.withDeadEnds(job), Precision.of(config));
    }

    /** @param visits how many nodes a walk from this one visits before it restarts */
    private record Walk(Graph graph, double damping, double strongest, IntToDoubleFunction visits) {
        Walk withDeadEnds(Job job) {
            if (IntStream.range(0, graph.directed() ? graph.nodeCount() : 0)
                    .noneMatch(
                            node -> graph.out().degree(node) == 0 && graph.in().degree(node) > 0)) {
                return this;
            }
            double[] counts = job.doubles(graph.nodeCount());
            try (Job step = job.step()) {
                Push push = new Push(new Backward(this), step);
                push.startEverywhere();
                while (push.largestError() > 0) {
                    push.refine();
                }
                Arrays.setAll(counts, node -> push.amount(node) / strength(node));
            }
            return new Walk(graph, damping, strongest, node -> counts[node]);
        }

        /** Any number serves for a dead end, which has no link to divide among. */
        double strength(int node) {
            return graph.out().degree(node) == 0 ? 1 : graph.out().strength(node);
        }

        double relaxation() {
            return graph.directed() ? 1 : Push.relaxationFor(damping);
        }

        /** About how many passes shrink the error by this factor. */
        double passes(double shrinking) {
            return 1 + Math.log(shrinking) / Math.log(graph.directed() ? damping * damping : relaxation() - 1);
        }
    }

    private interface WalkSpread extends Spread {
        Walk walk();

        @Override
        default double share(int node) {
            return walk().damping / walk().strength(node);
        }

        @Override
        default double relaxation() {
            return walk().relaxation();
        }
    }

    /** From a source. Without direction, what is spread in proportion to strength stays so, which bounds each node. */
    private record Forward(Walk walk) implements WalkSpread {
        @Override
        public Adjacency links() {
            return walk.graph.out();
        }

        @Override
        public double unit(int node) {
            return walk.graph.directed() ? Push.cost(links(), node) : walk.strength(node);
        }

        @Override
        public double factor(int root, int node) {
            return 1 / walk.visits.applyAsDouble(root);
        }

        @Override
        public double error(int node, Waiting waiting) {
            return errorAt(walk.strength(node), waiting);
        }

        @Override
        public double largestError(int root, Waiting waiting) {
            return factor(root, root) * errorAt(walk.strongest, waiting);
        }

        private double errorAt(double strength, Waiting waiting) {
            double perStep =
                    walk.graph.directed() ? waiting.sum() : Math.min(waiting.sum(), waiting.largest() * strength);
            return perStep * walk.damping / (1 - walk.damping);
        }
    }

    /** From a target, against the arrows. A node's amount is its visits to the target, times its strength. */
    private record Backward(Walk walk) implements WalkSpread {
        @Override
        public Adjacency links() {
            return walk.graph.in();
        }

        @Override
        public double unit(int node) {
            return walk.strength(node);
        }

        @Override
        public double factor(int root, int node) {
            return walk.strength(root) / (walk.strength(node) * walk.visits.applyAsDouble(node));
        }

        @Override
        public double error(int node, Waiting waiting) {
            return waiting.largest() * walk.strength(node) * walk.visits.applyAsDouble(node) * walk.damping;
        }

        @Override
        public double largestError(int root, Waiting waiting) {
            return waiting.largest() * walk.strength(root) * walk.damping;
        }
    }

    private record Scores(Graph graph, Walk walk, Precision precision) implements Scorer {
        /** A target's bound is at most this far above its best score. */
        private static final double BOUND_ERROR = 1 / 64.0;

        private static final int TARGETS_PER_TASK = 256;

        @Override
        public boolean symmetric() {
            return false;
        }

        @Override
        public Kernel kernel(Job job) {
            return kernel(new Forward(walk), job);
        }

        private Kernel kernel(Spread spread, Job job) {
            return new RefiningKernel(new Push(spread, job), precision, graph.nodeCount(), job);
        }

        @Override
        public double[] scores(Pairs pairs, Job job) {
            return PairsBySource.scores(this, pairs, job);
        }

        @Override
        public double rowCost(int source) {
            double passes = walk.passes(Precision.USUAL_SHRINKING);
            return passes * Ball.sweepCost(graph.out(), source, passes);
        }

        @Override
        public double fullRowCost(int source) {
            return 2 * walk.passes(Math.ulp(1.0)) * Ball.sweepCost(graph.out(), source, walk.passes(Double.MIN_NORMAL));
        }

        @Override
        public String advice() {
            return "Ask for fewer `sources`, or raise `tolerance`";
        }

        @Override
        public boolean searchesByTarget() {
            return true;
        }

        @Override
        public Search search(boolean once, Job job) {
            double[] bounds = job.doubles(graph.nodeCount());
            try (Job step = job.step("Bounding scores")) {
                step.parallel(bounds.length, TARGETS_PER_TASK, () -> {
                    Push push = new Push(new Backward(walk), step);
                    return (from, to) -> {
                        step.progress(from, bounds.length);
                        for (int target = from; target < to; target++) {
                            bounds[target] = bound(target, push);
                        }
                    };
                });
            }
            Twins.tighten(bounds, this, step -> kernel(new Backward(walk), step), job);
            return new Search() {
                @Override
                public double bound(int target) {
                    return bounds[target];
                }

                @Override
                public double rowCost(Scorer scorer, int target, double floor) {
                    double whole = scorer.rowCost(target);
                    return floor > 0
                            ? Math.min(whole, Push.cost(graph.in(), target) / (floor * (1 - walk.damping)))
                            : whole;
                }

                @Override
                public Kernel kernel(Scorer scorer, Job job) {
                    return Scores.this.kernel(new Backward(walk), job);
                }
            };
        }

        private double bound(int target, Push push) {
            push.start(target);
            push.passAllAbove(BOUND_ERROR / walk.strength(target));
            double best = 0;
            for (int i = 0; i < push.reachedCount(); i++) {
                int source = push.reached(i);
                if (push.estimate(source) > best && source != target && !graph.isBarred(source, target)) {
                    best = push.estimate(source);
                }
            }
            return precision.round(Rounding.SLACK * (best + push.largestError()));
        }
    }
}
