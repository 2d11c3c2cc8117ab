package linkpred.measure.laplacian;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import linkpred.run.Job;
import linkpred.run.ScratchPool;

/**
 * The effective resistance between two nodes that are close, in microseconds, from an exact {@link Factor}. A unit current between
 * them is passed on through the factor only until it lies within one column. The inverse is known for every two nodes of a
 * column, and gives the rest of the energy.
 */
public final class NearResistances {
    private final Factor factor;
    private final Factor.Inverse inverse;
    private final double[] currents;
    private final boolean[] holds;
    private final IntArrayList holders = new IntArrayList();
    private long steps;

    NearResistances(Factor factor, Factor.Inverse inverse, Job job) {
        this.factor = factor;
        this.inverse = inverse;
        currents = ScratchPool.zeros(inverse.diagonal().length, job);
        holds = new boolean[job.reserveArray(inverse.diagonal().length, 1)];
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
            double current = release(holders.popInt());
            energy += current * factor.resistances[earliest] * current;
            for (int entry = factor.begins[earliest]; entry < factor.begins[earliest + 1]; entry++) {
                add(factor.later[entry], current * factor.shares[entry]);
            }
        }
        if (energy <= enough) {
            for (int i = 0; i < holders.size(); i++) {
                energy += currents[holders.getInt(i)] * ownPart(holders.getInt(i));
            }
        }
        while (!holders.isEmpty()) {
            release(holders.popInt());
        }
        return energy;
    }

    private void add(int position, double current) {
        if (!holds[position]) {
            holds[position] = true;
            holders.add(position);
        }
        currents[position] += current;
    }

    private double release(int position) {
        double current = currents[position];
        currents[position] = 0;
        holds[position] = false;
        return current;
    }

    private int moveEarliestLast() {
        int[] all = holders.elements();
        int last = holders.size() - 1;
        for (int i = 0; i < last; i++) {
            if (all[i] < all[last]) {
                IntArrays.swap(all, i, last);
            }
        }
        steps += 4L * holders.size();
        return all[last];
    }

    /** Whether all the other holders are in this one's column. */
    private boolean coversAll(int position) {
        int covered = 1;
        for (int entry = factor.begins[position]; entry < factor.begins[position + 1]; entry++) {
            covered += holds[factor.later[entry]] ? 1 : 0;
        }
        return covered == holders.size();
    }

    /** The potential at a position from its own current, and twice that from the later ones. */
    private double ownPart(int position) {
        double fromLater = 0;
        for (int entry = factor.begins[position]; entry < factor.begins[position + 1]; entry++) {
            fromLater += inverse.entries()[entry] * currents[factor.later[entry]];
        }
        steps += factor.entryCount(position, position + 1);
        return inverse.diagonal()[position] * currents[position] + 2 * fromLater;
    }
}
