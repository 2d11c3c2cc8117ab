package linkpred.measure.walk;

import it.unimi.dsi.fastutil.ints.IntList;
import linkpred.graph.Adjacency;
import linkpred.linalg.Approximation;
import linkpred.linalg.SparseVector;
import linkpred.linalg.Walks;
import linkpred.run.Job;

/**
 * The Neumann series Σ (βA)ˡ for one root over a limited number of steps l, term by term. Each term is a sparse
 * product, so a short series reads only the root's surroundings. The last term's norm bounds all that follow.
 */
final class TruncatedSeries implements Approximation {
    private final Adjacency links;
    private final double beta;
    private final double rate;
    private final int maxLength;
    private final Walks walks;
    private final SparseVector sum;
    private int length;
    private double error;

    /** No step may stretch a vector by more than the {@code rate}. */
    TruncatedSeries(Adjacency links, double beta, double rate, int maxLength, Job job) {
        this.links = links;
        this.beta = beta;
        this.rate = rate;
        this.maxLength = maxLength;
        this.walks = new Walks(links.nodeCount(), job);
        this.sum = SparseVector.borrow(links.nodeCount(), job);
    }

    /** At least 1 + rate + rate² + …, to this many terms. */
    static double geometricSum(double rate, int terms) {
        if (terms <= 0) {
            return 0;
        }
        return rate < 1 ? Math.min(terms, 1 / (1 - rate)) : terms * Math.pow(rate, terms - 1);
    }

    @Override
    public void start(int root) {
        walks.start(root);
        sum.clear();
        length = 0;
        error = Double.POSITIVE_INFINITY;
    }

    @Override
    public void refine() {
        SparseVector before = walks.ends();
        walks.step(links, node -> beta * before.get(node));
        length++;
        SparseVector term = walks.ends();
        double largest = 0;
        double total = 0;
        boolean significant = false;
        for (int i = 0; i < term.size(); i++) {
            int node = term.node(i);
            double amount = term.get(node);
            sum.add(node, amount);
            if (sum.get(node) == Double.POSITIVE_INFINITY) {
                throw Katz.overflow();
            }
            significant |= amount > Walks.ROUNDING_ERROR * sum.get(node);
            largest = Math.max(largest, amount);
            total += amount;
        }
        error = !significant || length == maxLength
                ? 0
                : Math.sqrt(largest) * Math.sqrt(total) * rate * geometricSum(rate, maxLength - length);
    }

    @Override
    public double estimate(int node) {
        return sum.get(node);
    }

    @Override
    public double error(int node) {
        return error;
    }

    @Override
    public double largestError() {
        return error;
    }

    @Override
    public int supportSize() {
        return sum.size();
    }

    @Override
    public void listAtLeast(double least, IntList nodes) {
        nodes.clear();
        for (int i = 0; i < sum.size(); i++) {
            if (sum.get(sum.node(i)) >= least) {
                nodes.add(sum.node(i));
            }
        }
    }
}
