package linkpred.linalg;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * The rows at a range of positions, in the sliced ELLPACK format (Kreutzer et al., "A unified sparse matrix data format
 * for efficient general sparse matrix-vector multiplication on modern processors with wide SIMD units", 2014). Eight
 * neighbouring rows are interleaved in a slice and summed side by side, and the shorter are padded with the vacant
 * position. A row that is far longer than the others ends in a slice of its own, a tail, which takes all eight lanes.
 */
final class SlicedRows {
    static final int LANES = 8;

    /** Beginning and ending a slice takes as long as this many entries. */
    private static final int SLICE_COST = 32;

    /** Each slice's first row, or for a tail the complement of its only row. */
    private final int[] rows;

    private final int[] begins;
    private final int[] columns;

    private final double @Nullable [] weights;

    SlicedRows(Adjacency csr, RowPermutation permutation, int from, int to, Job job) {
        IntArrayList firstRows = new IntArrayList((to - from) / LANES);
        IntArrayList firstEntries = IntArrayList.of(0);
        int[] degrees = new int[LANES];
        for (int first = from; first < to; first += LANES) {
            for (int lane = 0; lane < LANES; lane++) {
                degrees[lane] = degree(csr, permutation.node(first + lane));
            }
            int length = cheapestLength(degrees);
            firstRows.add(first);
            firstEntries.add(firstEntries.topInt() + LANES * length);
            for (int lane = 0; lane < LANES; lane++) {
                if (degrees[lane] > length) {
                    firstRows.add(~(first + lane));
                    firstEntries.add(firstEntries.topInt() + Math.ceilDiv(degrees[lane] - length, LANES) * LANES);
                }
            }
        }
        job.reserveArray(2L * firstEntries.size(), Integer.BYTES);
        rows = firstRows.toIntArray();
        begins = firstEntries.toIntArray();
        int count = firstEntries.topInt();
        columns = job.ints(count);
        weights = csr.weights() == null ? null : job.doubles(count);
        Arrays.fill(columns, permutation.vacant());

        copyRows(csr, permutation);
    }

    private static int degree(Adjacency csr, int node) {
        return node < csr.nodeCount() ? csr.degree(node) : 0;
    }

    private static int cheapestLength(int[] degrees) {
        int cheapest = -1;
        long leastCost = Long.MAX_VALUE;
        for (int length : degrees) {
            if (length != cheapest) {
                long cost = (long) LANES * length;
                for (int degree : degrees) {
                    cost += degree > length ? SLICE_COST + degree - length : 0;
                }
                cheapest = cost < leastCost ? length : cheapest;
                leastCost = Math.min(leastCost, cost);
            }
        }
        return cheapest;
    }

    private void copyRows(Adjacency csr, RowPermutation permutation) {
        int length = 0;
        for (int slice = 0; slice < rows.length; slice++) {
            if (rows[slice] < 0) {
                int node = permutation.node(~rows[slice]);
                copy(csr, permutation, csr.begin(node) + length, csr.end(node), begins[slice], 1);
                continue;
            }
            length = (begins[slice + 1] - begins[slice]) / LANES;
            for (int lane = 0; lane < LANES; lane++) {
                int node = permutation.node(rows[slice] + lane);
                int count = Math.min(length, degree(csr, node));
                if (count > 0) {
                    copy(csr, permutation, csr.begin(node), csr.begin(node) + count, begins[slice] + lane, LANES);
                }
            }
        }
    }

    private void copy(Adjacency csr, RowPermutation permutation, int from, int to, int firstPlace, int spacing) {
        for (int entry = from, place = firstPlace; entry < to; entry++, place += spacing) {
            columns[place] = permutation.of(csr.target(entry));
            if (weights != null) {
                weights[place] = csr.weight(entry);
            }
        }
    }

    long bytes() {
        int bytesEach = Integer.BYTES + (weights == null ? 0 : Double.BYTES);
        return 2L * Integer.BYTES * begins.length + (long) bytesEach * begins[rows.length];
    }

    /** As {@link SlicedMatrix#multiply}. */
    double multiply(double[] values, double[] original, double beta, double[] sums) {
        int[] at = columns;

        double[] by = weights;
        double quadraticForm = 0;
        for (int slice = 0; slice < rows.length; slice++) {
            int end = begins[slice + 1];
            double a = 0;
            double b = 0;
            double c = 0;
            double d = 0;
            double e = 0;
            double f = 0;
            double g = 0;
            double h = 0;
            if (by == null) {
                for (int entry = begins[slice]; entry < end; entry += LANES) {
                    a += values[at[entry]];
                    b += values[at[entry + 1]];
                    c += values[at[entry + 2]];
                    d += values[at[entry + 3]];
                    e += values[at[entry + 4]];
                    f += values[at[entry + 5]];
                    g += values[at[entry + 6]];
                    h += values[at[entry + 7]];
                }
            } else {
                for (int entry = begins[slice]; entry < end; entry += LANES) {
                    a += by[entry] * values[at[entry]];
                    b += by[entry + 1] * values[at[entry + 1]];
                    c += by[entry + 2] * values[at[entry + 2]];
                    d += by[entry + 3] * values[at[entry + 3]];
                    e += by[entry + 4] * values[at[entry + 4]];
                    f += by[entry + 5] * values[at[entry + 5]];
                    g += by[entry + 6] * values[at[entry + 6]];
                    h += by[entry + 7] * values[at[entry + 7]];
                }
            }
            int row = rows[slice];
            if (row < 0) {
                double tail = ((a + b) + (c + d)) + ((e + f) + (g + h));
                quadraticForm += tail * values[~row];
                sums[~row] += tail;
            } else {
                quadraticForm += ((a * values[row] + b * values[row + 1]) + (c * values[row + 2] + d * values[row + 3]))
                        + ((e * values[row + 4] + f * values[row + 5]) + (g * values[row + 6] + h * values[row + 7]));
                original[row] = values[row];
                sums[row] = beta * sums[row] + a;
                sums[row + 1] = beta * sums[row + 1] + b;
                sums[row + 2] = beta * sums[row + 2] + c;
                sums[row + 3] = beta * sums[row + 3] + d;
                sums[row + 4] = beta * sums[row + 4] + e;
                sums[row + 5] = beta * sums[row + 5] + f;
                sums[row + 6] = beta * sums[row + 6] + g;
                sums[row + 7] = beta * sums[row + 7] + h;
            }
        }
        return quadraticForm;
    }
}
