package linkpred.measure.hitting;

import linkpred.graph.Graph;
import linkpred.linalg.SparseVector;
import linkpred.linalg.Walks;
import linkpred.run.Job;

/**
 * One target's truncated hitting times, by the dynamic programme of Sarkar and Moore (2007), as sparse products against
 * the arrows that read only its surroundings. A source's saving is the steps that its walk can expect to have left when
 * it first arrives, so its truncated hitting time is the limit less its saving.
 */
final class ReverseWalks {
    static final double[] NO_RETURNS = {};

    private final Graph graph;
    private final int limit;
    private final Walks walks;
    private double dropped;
    private double largestDropped;

    ReverseWalks(Graph graph, int limit, Job job) {
        this.graph = graph;
        this.limit = limit;
        this.walks = new Walks(graph.nodeCount(), job);
    }

    /**
     * Finds all savings.
     *
     * @param negligible a saving below this is not followed further
     * @param returns as far as it is long, takes for each limit the truncated return time of the target
     */
    void find(int target, double negligible, double[] returns) {
        walks.start(target);
        dropped = 0;
        for (int left = 1; left < limit; left++) {
            if (left < returns.length) {
                returns[left] = left - (left == 1 ? 0 : saving(target));
            }
            int atTarget = left;
            largestDropped = 0;
            walks.ends().add(target, 1);
            walks.step(graph.in(), node -> node == target ? atTarget : followed(saving(node), negligible));
            dropped += largestDropped;
        }
    }

    private double followed(double saving, double negligible) {
        if (saving >= negligible) {
            return saving;
        }
        largestDropped = Math.max(largestDropped, saving);
        return 0;
    }

    double saving(int source) {
        double sum = walks.ends().get(source);
        return sum == 0 ? 0 : sum / graph.out().strength(source);
    }

    /** Lists the sources that have a saving, and perhaps the target. */
    SparseVector sources() {
        return walks.ends();
    }

    /** No saving is more than this too low. */
    double error() {
        return dropped;
    }
}
