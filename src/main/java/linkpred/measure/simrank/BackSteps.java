package linkpred.measure.simrank;

import java.util.SplittableRandom;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.run.Job;
import linkpred.score.Rounding;

/** One step of a random walk against the arrows, to a predecessor in proportion to its link's weight. */
final class BackSteps {
    static final int NOWHERE = -1;

    private final Adjacency in;
    /** With weights, the sum of each row's shares up to and including an entry. */
    private final double[] sharesSoFar;

    /** At a row's i-th of d entries, the entry where a draw of i / d falls. A search from there takes a step or two. */
    private final int[] guides;

    private final double[] collisions;
    private final double[] largestShares;

    private BackSteps(Graph graph, Job job) {
        in = graph.in();
        sharesSoFar = job.doubles(graph.weighted() ? in.targets().length : 0);
        guides = job.ints(sharesSoFar.length);
        collisions = job.doubles(graph.nodeCount());
        largestShares = job.doubles(graph.nodeCount());
        for (int node = 0; node < graph.nodeCount(); node++) {
            double sum = 0;
            for (int entry = in.begin(node); entry < in.end(node); entry++) {
                double share = share(node, entry);
                collisions[node] += share * share;
                if (share > largestShares[in.target(entry)]) {
                    largestShares[in.target(entry)] = share;
                }
                if (graph.weighted()) {
                    sum += share;
                    sharesSoFar[entry] = sum;
                }
            }
            for (int i = 0, entry = in.begin(node); graph.weighted() && i < in.degree(node); i++) {
                entry = passOver(entry, in.end(node), i / Rounding.SLACK / in.degree(node));
                guides[in.begin(node) + i] = entry;
            }
        }
    }

    /** Kept with the graph. */
    static BackSteps of(Graph graph, Job job) {
        return graph.derived().get(BackSteps.class, job, step -> new BackSteps(graph, step));
    }

    /** The chance that a walk at this node takes this entry of its predecessors. */
    double share(int node, int entry) {
        return in.weight(entry) / in.strength(node);
    }

    /** The chance that two walks at this node step to the same one. */
    double collision(int node) {
        return collisions[node];
    }

    /** The largest chance that a walk, wherever it is, steps to this node. */
    double largestShareTo(int node) {
        return largestShares[node];
    }

    /** A predecessor, or {@link #NOWHERE}. */
    int take(int node, SplittableRandom random) {
        int begin = in.begin(node);
        int end = in.end(node);
        if (begin == end) {
            return NOWHERE;
        }
        double draw = random.nextDouble();
        int even = begin + (int) (draw * (end - begin));
        return in.target(guides.length == 0 ? even : passOver(guides[even], end, draw));
    }

    /** The first entry from this one on whose shares so far are above the draw, or the row's last. */
    private int passOver(int from, int end, double draw) {
        int entry = from;
        while (entry < end - 1 && sharesSoFar[entry] <= draw) {
            entry++;
        }
        return entry;
    }
}
