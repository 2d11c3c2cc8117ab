package linkpred.linalg.laplacian;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import linkpred.run.Job;
import linkpred.run.ScratchPool;

/**
 * The effective resistance between two nodes that are close, in microseconds, from an exact {@link CholeskyFactor}.
 * Forward substitution of a unit current between them goes on only until its support lies within one column. The
 * selected inverse is known for every two nodes of a column, and gives the rest of the energy.
 */
public final class LocalResistance {
    private final CholeskyFactor factor;
    private final CholeskyFactor.SelectedInverse inverse;
    private final double[] currents;
    private final boolean[] inSupport;
    private final IntArrayList support = new IntArrayList();
    private long steps;

    LocalResistance(CholeskyFactor factor, CholeskyFactor.SelectedInverse inverse, Job job) {
        this.factor = factor;
        this.inverse = inverse;
        currents = ScratchPool.zeros(inverse.diagonal().length, job);
        inSupport = new boolean[job.reserveArray(inverse.diagonal().length, 1)];
    }

    /** The work of all calls so far. */
    public long steps() {
        return steps;
    }

    /** Of two different positions in one component. If it is above {@code enough}, any other such number may stand for it. */
    public double between(int first, int second, double enough) {
        add(first, 1);
        add(second, -1);
        double energy = 0;
        for (int earliest = moveEarliestLast();
                energy <= enough && !coversAll(earliest);
                earliest = moveEarliestLast()) {
            double current = release(support.popInt());
            energy += current * factor.inversePivots[earliest] * current;
            for (int entry = factor.begins[earliest]; entry < factor.begins[earliest + 1]; entry++) {
                add(factor.rows[entry], current * factor.multipliers[entry]);
            }
        }
        if (energy <= enough) {
            for (int i = 0; i < support.size(); i++) {
                energy += currents[support.getInt(i)] * ownPart(support.getInt(i));
            }
        }
        while (!support.isEmpty()) {
            release(support.popInt());
        }
        return energy;
    }

    private void add(int position, double current) {
        if (!inSupport[position]) {
            inSupport[position] = true;
            support.add(position);
        }
        currents[position] += current;
    }

    private double release(int position) {
        double current = currents[position];
        currents[position] = 0;
        inSupport[position] = false;
        return current;
    }

    private int moveEarliestLast() {
        int[] all = support.elements();
        int last = support.size() - 1;
        for (int i = 0; i < last; i++) {
            if (all[i] < all[last]) {
                IntArrays.swap(all, i, last);
            }
        }
        steps += 4L * support.size();
        return all[last];
    }

    /** Whether all the rest of the support is in this position's column. */
    private boolean coversAll(int position) {
        int covered = 1;
        for (int entry = factor.begins[position]; entry < factor.begins[position + 1]; entry++) {
            covered += inSupport[factor.rows[entry]] ? 1 : 0;
        }
        return covered == support.size();
    }

    /** The potential at a position from its own current, and twice that from the later ones. */
    private double ownPart(int position) {
        double fromLater = 0;
        for (int entry = factor.begins[position]; entry < factor.begins[position + 1]; entry++) {
            fromLater += inverse.entries()[entry] * currents[factor.rows[entry]];
        }
        steps += factor.entryCount(position, position + 1);
        return inverse.diagonal()[position] * currents[position] + 2 * fromLater;
    }
}
