package linkpred.feature;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.linalg.SparseVector;

/**
 * Proposes the nodes three hops away, and further ones for as long as it meets too few targets. It is a beam search: each
 * step goes on only from the best nodes of the last, within a budget of links.
 */
final class BeamWalk implements CandidateGenerator {
    private static final int MOST_HOPS = 8;
    private static final int ENOUGH_SHARE = 4;

    private final FeatureContext context;
    private final Walks walks;
    private final IntToDoubleFunction prior;
    private final IntToDoubleFunction damping;
    private final IntList beam = new IntArrayList();

    /**
     * @param walks they take the first two steps
     * @param prior a factor for each node that is reached
     */
    BeamWalk(Walks walks, IntToDoubleFunction prior, FeatureContext context) {
        this.context = context;
        this.walks = walks;
        this.prior = prior;
        damping = context.inverseRootOfDegree();
    }

    @Override
    public void propose(int source, Proposals proposals) {
        walks.offer(damping, proposals);
        IntToDoubleFunction arrived = walks::twoSteps;
        for (int hop = 3; ; hop++) {
            SparseVector next = context.scratch(hop % 2);
            proposals.select(node -> node != source, beam);
            push(arrived, next, proposals.entryBudget());
            offer(next, prior, proposals);
            if (proposals.submit() > proposals.places() / ENOUGH_SHARE || hop == MOST_HOPS) {
                return;
            }
            offer(next, damping, proposals);
            arrived = next::get;
        }
    }

    private void push(IntToDoubleFunction arrived, SparseVector next, long budget) {
        Adjacency links = context.links;
        long left = budget;
        for (int i = 0; i < beam.size(); i++) {
            int node = beam.getInt(i);
            double amount = arrived.applyAsDouble(node) * damping.applyAsDouble(node);
            if (links.degree(node) <= left && amount > 0) {
                left -= links.degree(node);
                next.addToAll(links.targets(), links.begin(node), links.end(node), amount);
            }
        }
    }

    static void offer(SparseVector reached, IntToDoubleFunction factor, Proposals proposals) {
        for (int i = 0; i < reached.size(); i++) {
            int node = reached.node(i);
            proposals.offer(node, reached.get(node) * factor.applyAsDouble(node));
        }
    }
}
