package linkpred.measure.hitting;

import linkpred.graph.Graph;
import linkpred.linalg.SparseVector;
import linkpred.linalg.Walks;
import linkpred.run.Job;

/**
 * The walks of limited length that end at one target, followed backwards. A source's gain is the steps that its walk can
 * expect to have left when it first arrives, so its truncated hitting time is the limit less its gain.
 */
final class Approaches {
    static final double[] NO_RETURNS = {};

    private final Graph graph;
    private final int limit;
    private final Walks walks;
    private double dropped;
    private double largestDropped;

    Approaches(Graph graph, int limit, Job job) {
        this.graph = graph;
        this.limit = limit;
        this.walks = new Walks(graph.nodeCount(), job);
    }

    /**
     * Finds all gains.
     *
     * @param negligible a gain below this is not followed further
     * @param returns as far as it is long, takes for each limit the truncated time from the target back to itself
     */
    void find(int target, double negligible, double[] returns) {
        walks.start(target);
        dropped = 0;
        for (int left = 1; left < limit; left++) {
            if (left < returns.length) {
                returns[left] = left - (left == 1 ? 0 : gain(target));
            }
            int atTarget = left;
            largestDropped = 0;
            walks.ends().add(target, 1);
            walks.step(graph.in(), node -> node == target ? atTarget : followed(gain(node), negligible));
            dropped += largestDropped;
        }
    }

    private double followed(double gain, double negligible) {
        if (gain >= negligible) {
            return gain;
        }
        largestDropped = Math.max(largestDropped, gain);
        return 0;
    }

    double gain(int source) {
        double sum = walks.ends().get(source);
        return sum == 0 ? 0 : sum / graph.out().strength(source);
    }

    /** Lists the sources that have a gain, and perhaps the target. */
    SparseVector sources() {
        return walks.ends();
    }

    /** No gain is more than this too low. */
    double error() {
        return dropped;
    }
}
