package linkpred.measure.walk;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import linkpred.graph.Adjacency;

/**
 * Stands in for the first product of some {@link ConjugateGradient} if few nodes have a value: only those send it along their
 * links.
 */
final class FirstProduct {
    /** Sending along this fraction of the links takes as long as a whole product. */
    private static final int WHOLE_DIVISOR = 12;

    private final Adjacency along;
    private final PackedLinks links;
    private final IntList senders = new IntArrayList();
    private double budget;

    FirstProduct(Adjacency along, PackedLinks links) {
        this.along = along;
        this.links = links;
    }

    void clear() {
        senders.clear();
        budget = links.passCost() / WHOLE_DIVISOR;
    }

    void add(int sender) {
        if (isDue()) {
            budget -= along.degree(sender) + 1;
            senders.add(sender);
        }
    }

    /** Whether it is the quicker way, and has not been taken yet. */
    boolean isDue() {
        return budget > 0;
    }

    /** As {@link ParallelProduct#multiply}, into sums of 0. */
    double multiply(double[] values, double[] sums) {
        budget = 0;
        for (int i = 0; i < senders.size(); i++) {
            int node = senders.getInt(i);
            double sent = values[links.position(node)];
            for (int entry = along.begin(node), end = along.end(node); entry < end; entry++) {
                sums[links.position(along.target(entry))] += sent * along.weight(entry);
            }
        }
        double form = 0;
        for (int i = 0; i < senders.size(); i++) {
            int position = links.position(senders.getInt(i));
            form += values[position] * sums[position];
        }
        return form;
    }
}
