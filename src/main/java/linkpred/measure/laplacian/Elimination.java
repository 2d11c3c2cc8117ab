package linkpred.measure.laplacian;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import linkpred.graph.Adjacency;
import linkpred.measure.laplacian.ShrinkingGraph.Star;
import linkpred.run.Job;

/**
 * Gaussian elimination on a graph, the lowest degree first. Taking a node out links all its neighbours with one another.
 * That is affordable on small graphs, trees, road maps and grids. On the others a random tree with the same expected
 * weights stands for those links, which gives a preconditioner that is good on any graph (Gao, Kyng and Spielman,
 * "Robust and practical solution of Laplacian equations by approximate elimination", 2023). Nothing is subtracted, so weak
 * links keep their digits beside strong ones.
 */
final class Elimination {
    private static final double MOST_WORK = 2e9;
    private static final double WORK_PER_ENTRY = 5000;
    /** A graph that grows beyond this while it loses nodes has a large dense core. */
    private static final long MOST_ENTRIES = 1_500_000;
    /** Up to this degree, all the links are no more than were taken out. */
    private static final int FREE_DEGREE = 3;

    private static final int ENTRY_BYTES = Integer.BYTES + Double.BYTES;
    /** Growing arrays, and then their final copy, need this many times their content. */
    private static final int PEAK_COPIES = 4;

    private static final long SEED = 42;

    private final Adjacency links;
    private final BitSet grounds;
    private final Job job;
    private final SplittableRandom random = new SplittableRandom(SEED);

    /** The eliminated nodes in order, and for each its total weight and its neighbours' shares of that. */
    final int[] order;

    final double[] totals;
    final int[] begins;
    int[] neighbours = {};
    double[] shares = {};
    int count;
    final boolean exact;

    /** Eliminates all but the grounds, one in each component. */
    Elimination(Adjacency links, BitSet grounds, boolean tryExact, Job job) {
        this.links = links;
        this.grounds = grounds;
        this.job = job;
        order = job.ints(links.nodeCount());
        totals = job.doubles(links.nodeCount());
        begins = job.ints(links.nodeCount() + 1L);
        exact = tryExact && eliminateAll(true);
        if (!exact) {
            eliminateAll(false);
        }
    }

    /** False if it gave up. */
    private boolean eliminateAll(boolean exactly) {
        double budget = Math.min(MOST_WORK, WORK_PER_ENTRY * links.entryCount());
        long mostEntries = Math.max(MOST_ENTRIES, links.entryCount() * 5L / 4);
        long mostShares = job.freeBytes() / (2 * PEAK_COPIES * ENTRY_BYTES);
        try (Job step = job.step()) {
            ShrinkingGraph rest = new ShrinkingGraph(links, grounds, step);
            for (count = 0; rest.nodeCount() > 0; count++) {
                step.progress(count, order.length);
                Star star = rest.removeLowest();
                double total = record(star);
                double work = (double) star.size() * star.size();
                budget -= work;
                if (star.size() <= FREE_DEGREE) {
                    rest.linkAll(star, total);
                } else if (!exactly) {
                    linkAtRandom(star, total, rest);
                } else if (work * rest.nodeCount() / 3 > budget
                        || rest.entryCount() > mostEntries
                        || begins[count] + rest.entryCount() > mostShares) {
                    return false;
                } else {
                    rest.linkAll(star, total);
                }
            }
            return true;
        }
    }

    /** Returns the star's total weight. */
    private double record(Star star) {
        int begin = begins[count];
        if ((long) begin + star.size() > neighbours.length) {
            long before = neighbours.length;
            int capacity = job.reserveArray(begin + begin / 2L + star.size(), ENTRY_BYTES);
            neighbours = Arrays.copyOf(neighbours, capacity);
            shares = Arrays.copyOf(shares, capacity);
            job.release(before * ENTRY_BYTES);
        }
        double total = 0;
        for (int i = 0; i < star.size(); i++) {
            total += star.weights()[i];
        }
        for (int i = 0; i < star.size(); i++) {
            neighbours[begin + i] = star.nodes()[i];
            shares[begin + i] = star.weights()[i] / total;
        }
        order[count] = star.centre();
        totals[count] = total;
        begins[count + 1] = begin + star.size();
        return total;
    }

    /** Links each neighbour to a heavier one, drawn by weight. */
    private void linkAtRandom(Star star, double total, ShrinkingGraph rest) {
        int size = star.size();
        double[] weights = star.weights();
        int[] rising = new int[size];
        Arrays.setAll(rising, i -> i);
        DoubleArrays.quickSortIndirect(rising, weights, 0, size);
        double[] sums = new double[size];
        for (int i = 0; i < size; i++) {
            sums[i] = (i == 0 ? 0 : sums[i - 1]) + weights[rising[i]];
        }
        for (int i = 0; i < size - 1; i++) {
            double heavier = sums[size - 1] - sums[i];
            int found = Arrays.binarySearch(sums, i + 1, size - 1, sums[i] + heavier * random.nextDouble());
            int drawn = rising[found < 0 ? -found - 1 : found];
            rest.link(star.nodes()[rising[i]], star.nodes()[drawn], weights[rising[i]] * (heavier / total));
        }
    }
}
