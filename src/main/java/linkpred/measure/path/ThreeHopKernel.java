package linkpred.measure.path;

import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.graph.NodeSet;
import linkpred.linalg.Scatter;
import linkpred.linalg.SparseRows;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;
import linkpred.run.ScratchPool;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Rounding;
import linkpred.score.TopKSelector;
import org.jspecify.annotations.Nullable;

/**
 * A source's three-hop scores, as three sparse matrix-vector products (Gustavson, 1978). Walks that meet after two steps are
 * merged before the third, so a row costs at most one pass over the graph. By the Cauchy–Schwarz inequality, a score is at
 * most the norm of that two-step vector times the target's norm: under a floor few targets remain, and they pull the third
 * step instead of its being pushed everywhere (Beamer, Asanović and Patterson, 2012). These sums are plain doubles. Only the
 * best are rounded, and only those that could round two ways are summed again by {@link ThreeHopPairs}.
 */
final class ThreeHopKernel implements Kernel {
    /** Targets are sorted and tried one by one if they are at most this fraction of the nodes. */
    private static final int FEW_DIVISOR = 16;
    /** A push of more links than this fraction of the nodes does not list its targets, but looks at all nodes afterwards. */
    private static final int DENSE_DIVISOR = 8;
    /** The roundings in a walk's product, here and in a pair's score, beside one for each term of the two sums. */
    private static final int ROUNDINGS_PER_WALK = 14;

    private static final int PREFETCHED_LISTS = 32;
    private static final int INTS_PER_CACHE_LINE = 16;
    private static final double UNIT_ROUNDOFF = 0x1p-53;

    private final ThreeHopScorer scorer;
    private final @Nullable ThreeHopBounds bounds;
    private final Job job;
    private final ThreeHopPairs pairs;
    private @Nullable RowFiller filler;

    ThreeHopKernel(ThreeHopScorer scorer, @Nullable ThreeHopBounds bounds, Job job) {
        this.scorer = scorer;
        this.bounds = bounds;
        this.job = job;
        this.pairs = new ThreeHopPairs(scorer, job);
    }

    @Override
    public double score(int source, int target) {
        return pairs.score(source, target);
    }

    @Override
    public void fill(Collector row) {
        if (filler == null) {
            filler = new RowFiller(row.targets());
        }
        filler.fill(row);
    }

    /** The scratch space that only rows need. */
    private final class RowFiller {
        private final Adjacency out = scorer.graph().out();
        private final Adjacency in = scorer.graph().in();
        private final int nodeCount = out.nodeCount();
        private final SparseVector sums = SparseVector.borrow(nodeCount, job);
        /** The walks of two steps. */
        private final SparseVector twoSteps = SparseVector.borrow(nodeCount, job);
        /** By position in those, the same over s^α of the node reached: what goes on along a link of weight 1. */
        private double[] onward = {};

        private final @Nullable TargetsByNorm few;
        private double[] denseSums = {};
        private final double largestFactor = scorer.largestTargetFactor(job) * Rounding.SLACK;

        @SuppressWarnings("UnusedVariable") // Without it, the compiler would drop the reads.
        private int prefetched;

        /** The wanted targets that were among the best when they were met, and their scores before rounding. */
        private int[] contenders = {};

        private double[] unrounded = {};
        private int contenderCount;
        private final TopKSelector best = new TopKSelector(job);
        /** No lower unrounded score can count. Above 0. */
        private double cutoff;
        /** Nor can a lower sum, before it is divided by s^β of its target. Above 0. */
        private double leastSum;

        RowFiller(NodeSet targets) {
            boolean areFew = targets.size() <= nodeCount / FEW_DIVISOR;
            job.reserve(areFew ? (long) Integer.BYTES * targets.size() : 0);
            few = areFew ? new TargetsByNorm(scorer, targets.toArray(), job) : null;
        }

        void fill(Collector row) {
            contenderCount = 0;
            best.start(row.limit());
            cutoff = Double.MIN_VALUE;
            raiseCutoff(row.floor());
            walkTwoSteps(row.source());
            walkThirdStep(row);
            for (int i = 0; i < contenderCount; i++) {
                if (unrounded[i] >= cutoff) {
                    offer(row, contenders[i], unrounded[i]);
                }
            }
        }

        private void walkTwoSteps(int source) {
            twoSteps.clear();
            for (int entry = out.begin(source); entry < out.end(source); entry++) {
                int node = out.target(entry);
                Scatter.along(out, node, scorer.through(node, out.weight(entry)), twoSteps);
            }
            onward = job.grow(onward, twoSteps.size());
            job.check();
        }

        private void walkThirdStep(Collector row) {
            double sourceFactor = 1 / scorer.sourceDivisor(row.source());
            double squares = 0;
            long pushCost = 0;
            for (int i = 0; i < twoSteps.size(); i++) {
                int node = twoSteps.node(i);
                onward[i] = Scatter.positive(scorer.through(node, twoSteps.get(node)) * sourceFactor);
                squares += onward[i] * onward[i];
                pushCost += out.degree(node);
            }
            // Squares of tiny sums underflow, which this makes up for.
            double leastNorm = row.floor() / (Math.sqrt(squares + Double.MIN_NORMAL) * Rounding.SLACK);
            if (few != null && few.cost(few.countFrom(leastNorm)) < pushCost) {
                pull(row, few, few.countFrom(leastNorm));
                return;
            }
            if (bounds != null) {
                int count =
                        Math.min(bounds.ownedBy(row.source()), bounds.targets().countFrom(leastNorm));
                if (bounds.targets().cost(count) < pushCost) {
                    pull(row, bounds.targets(), count);
                    return;
                }
            }
            if (pushCost > nodeCount / DENSE_DIVISOR) {
                pushDense(row);
            } else {
                pushSparse(row);
            }
        }

        private void pull(Collector row, TargetsByNorm targets, int count) {
            sums.clear();
            for (int i = 0; count > 0 && i < twoSteps.size(); i++) {
                sums.add(twoSteps.node(i), onward[i]);
            }
            for (int rank = 0; rank < count; rank++) {
                int target = targets.node(rank);
                double sum = 0;
                for (int entry = in.begin(target), end = in.end(target); entry < end; entry++) {
                    sum += sums.get(in.target(entry)) * in.weight(entry);
                }
                consider(row, target, sum);
            }
        }

        private void pushSparse(Collector row) {
            sums.clear();
            for (int i = 0; i < twoSteps.size(); i++) {
                Scatter.along(out, twoSteps.node(i), onward[i], sums);
                job.checkAt(i + 1);
            }
            for (int i = 0; i < sums.size(); i++) {
                int target = sums.node(i);
                consider(row, target, sums.get(target));
            }
        }

        private void pushDense(Collector row) {
            if (denseSums.length == 0) {

                denseSums = ScratchPool.zeros(nodeCount, job);
            }
            // On a two-sided graph the targets are often one stretch of the nodes.
            int first = nodeCount;
            int end = 0;
            for (int i = 0; i < twoSteps.size(); i++) {
                if (i % PREFETCHED_LISTS == 0) {
                    prefetch(i, Math.min(twoSteps.size(), i + PREFETCHED_LISTS));
                }
                int node = twoSteps.node(i);
                if (out.degree(node) > 0) {
                    SparseRows.addRow(out, node, onward[i], denseSums);
                    first = Math.min(first, out.target(out.begin(node)));
                    end = Math.max(end, out.target(out.end(node) - 1) + 1);
                }
                job.checkAt(i + 1);
            }
            for (int target = nextAboveCutoff(first, end); target < end; target = nextAboveCutoff(target + 1, end)) {
                consider(row, target, denseSums[target]);
            }
            Arrays.fill(denseSums, first, end, 0);
        }

        /** Reads the first cache lines of some lists, so that the processor waits for all of them at once and not in turn. */
        private void prefetch(int from, int to) {
            int[] targets = out.targets();
            int read = 0;
            for (int i = from; i < to; i++) {
                int begin = out.begin(twoSteps.node(i));
                int last = out.end(twoSteps.node(i)) - 1;
                if (begin <= last) {
                    read += targets[begin]
                            + targets[Math.min(begin + INTS_PER_CACHE_LINE, last)]
                            + targets[Math.min(begin + 2 * INTS_PER_CACHE_LINE, last)]
                            + targets[last];
                }
            }
            prefetched = read;
        }

        /** By itself, so that the loop over all nodes holds no call. */
        private int nextAboveCutoff(int from, int end) {
            double[] values = denseSums;
            double least = leastSum;
            for (int target = from; target < end; target++) {
                if (values[target] >= least) {
                    return target;
                }
            }
            return end;
        }

        private void consider(Collector row, int target, double sum) {
            double score = sum < leastSum ? 0 : scorer.atTarget(target, sum);
            if (score < cutoff || !row.wants(target)) {
                return;
            }
            if (row.limit() >= nodeCount) {
                offer(row, target, score);
                return;
            }
            contenders = job.grow(contenders, contenderCount + 1L);
            unrounded = job.grow(unrounded, contenderCount + 1L);
            contenders[contenderCount] = target;
            unrounded[contenderCount++] = score;
            best.offer(target, score);
            raiseCutoff(best.floor().score());
        }

        private void raiseCutoff(double floor) {
            cutoff = Math.max(cutoff, floor / Rounding.SLACK);
            leastSum = Math.max(Double.MIN_VALUE, cutoff / largestFactor);
        }

        private void offer(Collector row, int target, double sum) {
            int source = row.source();
            double error = sum * UNIT_ROUNDOFF * (ROUNDINGS_PER_WALK + out.degree(source) + in.degree(target));
            double highest = Rounding.exact(sum + error);
            if (highest == Rounding.exact(sum - error)) {
                row.offer(target, highest, 0);
            } else if (row.admits(target, highest)) {
                row.offer(target, pairs.score(source, target, twoSteps), 0);
            }
        }
    }
}
