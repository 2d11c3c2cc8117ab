package linkpred.linalg.laplacian;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import linkpred.graph.Adjacency;
import linkpred.linalg.laplacian.EliminationGraph.Star;
import linkpred.run.Job;

/**
 * Sparse Cholesky factorisation of a Laplacian, in minimum-degree order. Eliminating a node joins its neighbours in a
 * clique. That fill is affordable on small graphs, trees, road maps and grids. On the others a random tree with the
 * same expected weights stands for the clique, which gives a preconditioner that is good on any graph (Gao, Kyng and
 * Spielman, "Robust and practical solution of Laplacian equations by approximate elimination", 2023). Nothing is
 * subtracted, so light edges keep their digits beside heavy ones.
 */
final class Elimination {
    private static final double MOST_WORK = 2e9;
    private static final double WORK_PER_ENTRY = 5000;
    /** A graph that grows beyond this while it loses nodes has a large dense core. */
    private static final long MOST_ENTRIES = 1_500_000;
    /** Up to this degree, the clique has no more edges than the star that it replaces. */
    private static final int FREE_DEGREE = 3;

    private static final int ENTRY_BYTES = Integer.BYTES + Double.BYTES;
    /** Growing arrays, and then their final copy, need this many times their content. */
    private static final int PEAK_COPIES = 4;

    private static final long SEED = 42;

    private final Adjacency matrix;
    private final BitSet grounds;
    private final Job job;
    private final SplittableRandom random = new SplittableRandom(SEED);

    /** The eliminated nodes in order, and for each its pivot and its neighbours' weights over that. */
    final int[] order;

    final double[] pivots;
    final int[] begins;
    int[] neighbours = {};
    double[] multipliers = {};
    int count;
    final boolean exact;

    /** Eliminates all but the grounds, one in each component. */
    Elimination(Adjacency matrix, BitSet grounds, boolean tryExact, Job job) {
        this.matrix = matrix;
        this.grounds = grounds;
        this.job = job;
        order = job.ints(matrix.nodeCount());
        pivots = job.doubles(matrix.nodeCount());
        begins = job.ints(matrix.nodeCount() + 1L);
        exact = tryExact && eliminateAll(true);
        if (!exact) {
            eliminateAll(false);
        }
    }

    /** False if it gave up. */
    private boolean eliminateAll(boolean exactly) {
        double budget = Math.min(MOST_WORK, WORK_PER_ENTRY * matrix.entryCount());
        long mostEntries = Math.max(MOST_ENTRIES, matrix.entryCount() * 5L / 4);
        long mostMultipliers = job.freeBytes() / (2 * PEAK_COPIES * ENTRY_BYTES);
        try (Job step = job.step()) {
            EliminationGraph rest = new EliminationGraph(matrix, grounds, step);
            for (count = 0; rest.nodeCount() > 0; count++) {
                step.progress(count, order.length);
                Star star = rest.removeLowest();
                double pivot = recordColumn(star);
                double work = (double) star.size() * star.size();
                budget -= work;
                if (star.size() <= FREE_DEGREE) {
                    rest.addClique(star, pivot);
                } else if (!exactly) {
                    addSampledTree(star, pivot, rest);
                } else if (work * rest.nodeCount() / 3 > budget
                        || rest.entryCount() > mostEntries
                        || begins[count] + rest.entryCount() > mostMultipliers) {
                    return false;
                } else {
                    rest.addClique(star, pivot);
                }
            }
            return true;
        }
    }

    /** Returns the pivot: the star's total weight. */
    private double recordColumn(Star star) {
        int begin = begins[count];
        neighbours = job.grow(neighbours, (long) begin + star.size());
        multipliers = job.grow(multipliers, (long) begin + star.size());
        double pivot = 0;
        for (int i = 0; i < star.size(); i++) {
            pivot += star.weights()[i];
        }
        for (int i = 0; i < star.size(); i++) {
            neighbours[begin + i] = star.nodes()[i];
            multipliers[begin + i] = star.weights()[i] / pivot;
        }
        order[count] = star.centre();
        pivots[count] = pivot;
        begins[count + 1] = begin + star.size();
        return pivot;
    }

    /** Joins each neighbour to a heavier one, drawn by weight. */
    private void addSampledTree(Star star, double pivot, EliminationGraph rest) {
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
            rest.addEdge(star.nodes()[rising[i]], star.nodes()[drawn], weights[rising[i]] * (heavier / pivot));
        }
    }
}
