package linkpred.measure.laplacian;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import linkpred.graph.Adjacency;
import linkpred.linalg.Scatter;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Bounds a diagonal entry of the {@link Green}'s function from below, at a small fraction of the cost of a solve. For the currents
 * b and any potentials f, the energy is at least (b · f)² over the energy of f (Dirichlet's principle). Here f is exact for the few
 * nodes most tightly bound to the node, with all others at 0.
 */
public final class LocalEnergy {
    private static final int MOST_MEMBERS = 24;

    private final Adjacency links;
    private final IntArrayList members = new IntArrayList();
    /** Each node's weight to the members, and each member's place among them plus 1. */
    private final SparseVector ties;

    private final SparseVector places;

    public LocalEnergy(Adjacency links, Job job) {
        this.links = links;
        ties = SparseVector.borrow(links.nodeCount(), job);
        places = SparseVector.borrow(links.nodeCount(), job);
    }

    /**
     * What the bounds need of some potentials around a node, which are 0 at its ground.
     *
     * @param own the node's potential
     * @param weighted the sum of each potential times its node's strength
     * @param intoGround the current that they send into the ground
     */
    record Potentials(double own, double weighted, double energy, double intoGround) {
        /** 1 at the node alone. */
        static Potentials atOne(double strength, double weightToGround) {
            return new Potentials(1, strength, strength, weightToGround);
        }

        /** At most the energy of a unit current from the node to all, in proportion to their strengths. */
        double toAll(double volume) {
            double drop = own - weighted / volume;
            return drop * drop / energy;
        }

        /** At most the resistance to the ground, from these potentials less a spike there. */
        double toGround(double groundStrength) {
            double apart = own / energy * own + 1 / groundStrength;
            return apart / (1 + 2 * (own / energy) * (intoGround / groundStrength) / apart);
        }
    }

    Potentials around(int node, int ground) {
        gather(node, ground);
        int size = members.size();
        DMatrixRMaj matrix = new DMatrixRMaj(size, size);
        double[] outward = new double[size];
        for (int i = 0; i < size; i++) {
            int member = members.getInt(i);
            matrix.set(i, i, links.strength(member));
            for (int entry = links.begin(member); entry < links.end(member); entry++) {
                int place = (int) places.get(links.target(entry)) - 1;
                if (place < 0) {
                    outward[i] += links.weight(entry);
                } else {
                    matrix.set(i, place, -links.weight(entry));
                }
            }
        }
        DMatrixRMaj current = new DMatrixRMaj(size, 1);
        current.set(0, 1);
        DMatrixRMaj potentials = new DMatrixRMaj(size, 1);
        if (!CommonOps_DDRM.solve(matrix.copy(), current, potentials)) {
            return Potentials.atOne(links.strength(node), links.weightBetween(node, ground));
        }
        double weighted = 0;
        double intoGround = 0;
        double energy = 0;
        for (int i = 0; i < size; i++) {
            double own = potentials.get(i);
            weighted += own * links.strength(members.getInt(i));
            intoGround += own * links.weightBetween(members.getInt(i), ground);
            energy += outward[i] * own * own;
            for (int j = 0; j < i; j++) {
                energy -= matrix.get(i, j) * (own - potentials.get(j)) * (own - potentials.get(j));
            }
        }
        return new Potentials(potentials.get(0), weighted, energy, intoGround);
    }

    private void gather(int node, int ground) {
        members.clear();
        ties.clear();
        places.clear();
        for (int next = node; next != ground && members.size() < MOST_MEMBERS; next = mostTied(ground)) {
            members.add(next);
            places.add(next, members.size());
            Scatter.along(links, next, 1, ties);
        }
    }

    /** The outsider that would add the most energy, or the ground if there is no other. */
    private int mostTied(int ground) {
        int best = ground;
        double most = -1;
        for (int i = 0; i < ties.size(); i++) {
            int node = ties.node(i);
            double gain = ties.get(node) / links.strength(node) * ties.get(node);
            if (gain > most && node != ground && places.get(node) == 0) {
                best = node;
                most = gain;
            }
        }
        return best;
    }
}
