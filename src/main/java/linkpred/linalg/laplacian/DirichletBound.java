package linkpred.linalg.laplacian;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import linkpred.graph.Adjacency;
import linkpred.linalg.Scatter;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Bounds a diagonal entry of the {@link GreensFunction} from below, at a small fraction of the cost of a solve. For the
 * currents b and any potentials f, the energy is at least (b · f)² over the energy of f (Dirichlet's principle; Doyle
 * and Snell, "Random walks and electric networks", 1984). Here f is exact for the few nodes most strongly connected to
 * the node, with all others at 0.
 */
public final class DirichletBound {
    private static final int MOST_MEMBERS = 24;

    private final Adjacency adjacency;
    private final IntArrayList members = new IntArrayList();
    /** Each node's weight to the members, and each member's index among them plus 1. */
    private final SparseVector connections;

    private final SparseVector indices;

    public DirichletBound(Adjacency adjacency, Job job) {
        this.adjacency = adjacency;
        connections = SparseVector.borrow(adjacency.nodeCount(), job);
        indices = SparseVector.borrow(adjacency.nodeCount(), job);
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
        chooseMembers(node, ground);
        int size = members.size();
        DMatrixRMaj matrix = new DMatrixRMaj(size, size);
        double[] outward = new double[size];
        for (int i = 0; i < size; i++) {
            int member = members.getInt(i);
            matrix.set(i, i, adjacency.strength(member));
            for (int entry = adjacency.begin(member); entry < adjacency.end(member); entry++) {
                int index = (int) indices.get(adjacency.target(entry)) - 1;
                if (index < 0) {
                    outward[i] += adjacency.weight(entry);
                } else {
                    matrix.set(i, index, -adjacency.weight(entry));
                }
            }
        }
        DMatrixRMaj current = new DMatrixRMaj(size, 1);
        current.set(0, 1);
        DMatrixRMaj potentials = new DMatrixRMaj(size, 1);
        if (!CommonOps_DDRM.solve(matrix.copy(), current, potentials)) {
            return Potentials.atOne(adjacency.strength(node), adjacency.weightBetween(node, ground));
        }
        double weighted = 0;
        double intoGround = 0;
        double energy = 0;
        for (int i = 0; i < size; i++) {
            double own = potentials.get(i);
            weighted += own * adjacency.strength(members.getInt(i));
            intoGround += own * adjacency.weightBetween(members.getInt(i), ground);
            energy += outward[i] * own * own;
            for (int j = 0; j < i; j++) {
                energy -= matrix.get(i, j) * (own - potentials.get(j)) * (own - potentials.get(j));
            }
        }
        return new Potentials(potentials.get(0), weighted, energy, intoGround);
    }

    private void chooseMembers(int node, int ground) {
        members.clear();
        connections.clear();
        indices.clear();
        for (int next = node; next != ground && members.size() < MOST_MEMBERS; next = bestConnected(ground)) {
            members.add(next);
            indices.add(next, members.size());
            Scatter.along(adjacency, next, 1, connections);
        }
    }

    /** The outsider that would add the most energy, or the ground if there is no other. */
    private int bestConnected(int ground) {
        int best = ground;
        double most = -1;
        for (int i = 0; i < connections.size(); i++) {
            int node = connections.node(i);
            double gain = connections.get(node) / adjacency.strength(node) * connections.get(node);
            if (gain > most && node != ground && indices.get(node) == 0) {
                best = node;
                most = gain;
            }
        }
        return best;
    }
}
