package linkpred.measure.walk;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * The rows at a range of {@link Positions}. Eight neighbouring rows are interleaved in a slice and summed side by side
 * (the sliced ELLPACK format; Kreutzer et al., 2014), and the shorter are filled up with the vacant position. A row
 * that is far longer than the others ends in a slice of its own, a tail, which takes all eight lanes.
 */
final class Slices {
    static final int LANES = 8;

    /** Beginning and ending a slice takes as long as this many entries. */
    private static final int SLICE_COST = 32;

    /** Each slice's first row, or for a tail the complement of its only row. */
    private final int[] rows;

    private final int[] begins;
    private final int[] targets;
    /** Take the place of the targets where they fit and there are no weights. Half the memory is a little quicker. */
    private final char @Nullable [] shortTargets;

    private final double @Nullable [] weights;

    Slices(Adjacency links, Positions positions, int from, int to, Job job) {
        IntArrayList firstRows = new IntArrayList((to - from) / LANES);
        IntArrayList firstEntries = IntArrayList.of(0);
        int[] degrees = new int[LANES];
        for (int first = from; first < to; first += LANES) {
            for (int lane = 0; lane < LANES; lane++) {
                degrees[lane] = degree(links, positions.node(first + lane));
            }
            int length = cheapestLength(degrees);
            firstRows.add(first);
            firstEntries.add(firstEntries.topInt() + LANES * length);
            for (int lane = 0; lane < LANES; lane++) {
                if (degrees[lane] > length) {
                    firstRows.add(~(first + lane));
                    firstEntries.add(firstEntries.topInt() + (degrees[lane] - length + LANES - 1) / LANES * LANES);
                }
            }
        }
        job.reserveArray(2L * firstEntries.size(), Integer.BYTES);
        rows = firstRows.toIntArray();
        begins = firstEntries.toIntArray();
        int count = firstEntries.topInt();
        boolean isShort = links.weights() == null && positions.vacant() <= Character.MAX_VALUE;
        targets = job.ints(isShort ? 0 : count);
        shortTargets = isShort ? new char[job.reserveArray(count, Character.BYTES)] : null;
        weights = links.weights() == null ? null : job.doubles(count);
        Arrays.fill(targets, positions.vacant());
        if (shortTargets != null) {
            Arrays.fill(shortTargets, (char) positions.vacant());
        }
        copyRows(links, positions);
    }

    private static int degree(Adjacency links, int node) {
        return node < links.nodeCount() ? links.degree(node) : 0;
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

    private void copyRows(Adjacency links, Positions positions) {
        int length = 0;
        for (int slice = 0; slice < rows.length; slice++) {
            if (rows[slice] < 0) {
                int node = positions.node(~rows[slice]);
                copy(links, positions, links.begin(node) + length, links.end(node), begins[slice], 1);
                continue;
            }
            length = (begins[slice + 1] - begins[slice]) / LANES;
            for (int lane = 0; lane < LANES; lane++) {
                int node = positions.node(rows[slice] + lane);
                int count = Math.min(length, degree(links, node));
                if (count > 0) {
                    copy(links, positions, links.begin(node), links.begin(node) + count, begins[slice] + lane, LANES);
                }
            }
        }
    }

    private void copy(Adjacency links, Positions positions, int from, int to, int firstPlace, int spacing) {
        for (int entry = from, place = firstPlace; entry < to; entry++, place += spacing) {
            int target = positions.of(links.target(entry));
            if (shortTargets != null) {
                shortTargets[place] = (char) target;
            } else {
                targets[place] = target;
            }
            if (weights != null) {
                weights[place] = links.weight(entry);
            }
        }
    }

    long bytes() {
        int bytesEach = shortTargets != null ? Character.BYTES : Integer.BYTES + (weights == null ? 0 : Double.BYTES);
        return 2L * Integer.BYTES * begins.length + (long) bytesEach * begins[rows.length];
    }

    /** As {@link PackedLinks#multiply}. */
    double multiply(double[] values, double[] original, double kept, double[] sums) {
        int[] at = targets;
        char[] near = shortTargets;
        double[] by = weights;
        double form = 0;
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
            if (near != null) {
                for (int entry = begins[slice]; entry < end; entry += LANES) {
                    a += values[near[entry]];
                    b += values[near[entry + 1]];
                    c += values[near[entry + 2]];
                    d += values[near[entry + 3]];
                    e += values[near[entry + 4]];
                    f += values[near[entry + 5]];
                    g += values[near[entry + 6]];
                    h += values[near[entry + 7]];
                }
            } else if (by == null) {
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
                form += tail * values[~row];
                sums[~row] += tail;
            } else {
                form += ((a * values[row] + b * values[row + 1]) + (c * values[row + 2] + d * values[row + 3]))
                        + ((e * values[row + 4] + f * values[row + 5]) + (g * values[row + 6] + h * values[row + 7]));
                original[row] = values[row];
                sums[row] = kept * sums[row] + a;
                sums[row + 1] = kept * sums[row + 1] + b;
                sums[row + 2] = kept * sums[row + 2] + c;
                sums[row + 3] = kept * sums[row + 3] + d;
                sums[row + 4] = kept * sums[row + 4] + e;
                sums[row + 5] = kept * sums[row + 5] + f;
                sums[row + 6] = kept * sums[row + 6] + g;
                sums[row + 7] = kept * sums[row + 7] + h;
            }
        }
        return form;
    }
}
