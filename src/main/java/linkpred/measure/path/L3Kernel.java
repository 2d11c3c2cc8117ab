package linkpred.measure.path;

import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.linalg.Scatter;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Rounding;
import org.jspecify.annotations.Nullable;

/**
 * A source's L3 scores. Walks that meet after two steps are merged before the third, so a row costs at most one pass over
 * the graph. By Cauchy and Schwarz, a score is at most the length of that two-step vector times the length of the target's
 * weights: under a floor few targets remain, and they fetch the third step instead of its being sent everywhere. These
 * sums are plain doubles, and only those that could round two ways are summed again by {@link L3Pairs}.
 */
public final class L3Kernel implements Kernel {
    /** Targets are sorted and tried one by one if they are at most this fraction of the nodes. */
    private static final int FEW_DIVISOR = 16;

    /** The roundings in a walk's product, beside one for each term of the two sums. */
    private static final int ROUNDINGS_PER_WALK = 8;

    private static final double UNIT_ROUNDOFF = 0x1p-53;

    private final Graph graph;
    private final @Nullable L3Search search;
    private final Job job;
    private final L3Pairs pairs;
    private @Nullable RowFiller filler;

    public L3Kernel(Graph graph, @Nullable L3Search search, Job job) {
        this.graph = graph;
        this.search = search;
        this.job = job;
        this.pairs = new L3Pairs(graph, job);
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
        private final Adjacency out = graph.out();
        private final Adjacency in = graph.in();
        private final SparseVector sums = SparseVector.borrow(graph.nodeCount(), job);
        /** The walks of two steps, each already divided by √s of the node that it has reached. */
        private final SparseVector twoSteps = SparseVector.borrow(graph.nodeCount(), job);

        private final @Nullable L3Targets few;

        RowFiller(NodeSet targets) {
            boolean areFew = targets.size() <= graph.nodeCount() / FEW_DIVISOR;
            job.reserve(areFew ? (long) Integer.BYTES * targets.size() : 0);
            few = areFew ? new L3Targets(in, targets.toArray(), job) : null;
        }

        void fill(Collector row) {
            walkTwoSteps(row.source());
            double squares = 0;
            long sendingCost = 0;
            for (int i = 0; i < twoSteps.size(); i++) {
                int node = twoSteps.node(i);
                squares += twoSteps.get(node) * twoSteps.get(node);
                sendingCost += out.degree(node);
            }
            // Squares of tiny sums underflow, which this makes up for.
            double leastLength = row.floor() / (Math.sqrt(squares + Double.MIN_NORMAL) * Rounding.SLACK);
            if (few != null && few.cost(few.countFrom(leastLength)) < sendingCost) {
                fetch(row, few, few.countFrom(leastLength));
                return;
            }
            if (search != null) {
                int count =
                        Math.min(search.ownedBy(row.source()), search.targets().countFrom(leastLength));
                if (search.targets().cost(count) < sendingCost) {
                    fetch(row, search.targets(), count);
                    return;
                }
            }
            send(row);
        }

        private void walkTwoSteps(int source) {
            sums.clear();
            twoSteps.clear();
            for (int entry = out.begin(source); entry < out.end(source); entry++) {
                int node = out.target(entry);
                Scatter.along(out, node, L3.outerLink(graph, node, out.weight(entry)), sums);
            }
            for (int i = 0; i < sums.size(); i++) {
                int node = sums.node(i);
                twoSteps.add(node, Scatter.positive(L3.outerLink(graph, node, sums.get(node))));
            }
            job.check();
        }

        private void fetch(Collector row, L3Targets targets, int count) {
            for (int place = 0; place < count; place++) {
                int target = targets.node(place);
                double sum = 0;
                for (int entry = in.begin(target), end = in.end(target); entry < end; entry++) {
                    sum += twoSteps.get(in.target(entry)) * in.weight(entry);
                }
                offer(row, target, sum);
            }
        }

        private void send(Collector row) {
            sums.clear();
            for (int i = 0; i < twoSteps.size(); i++) {
                int node = twoSteps.node(i);
                Scatter.along(out, node, twoSteps.get(node), sums);
                job.checkAt(i + 1);
            }
            for (int i = 0; i < sums.size(); i++) {
                offer(row, sums.node(i), sums.get(sums.node(i)));
            }
        }

        private void offer(Collector row, int target, double sum) {
            if (sum == 0 || sum * Rounding.SLACK < row.floor() || !row.wants(target)) {
                return;
            }
            int source = row.source();
            double error = sum * UNIT_ROUNDOFF * (ROUNDINGS_PER_WALK + out.degree(source) + in.degree(target));
            double score = Rounding.exact(sum - error);
            row.offer(target, score == Rounding.exact(sum + error) ? score : pairs.score(source, target), 0);
        }
    }
}
