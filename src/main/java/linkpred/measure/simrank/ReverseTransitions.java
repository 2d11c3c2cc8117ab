package linkpred.measure.simrank;

import java.util.SplittableRandom;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.run.Job;
import linkpred.score.Rounding;

/**
 * The transition matrix P of a random walk against the arrows, to a predecessor in proportion to its link's weight. A
 * step is drawn by inversion with a guide table (Chen and Asau, 1974).
 */
final class ReverseTransitions {
    static final int NOWHERE = -1;

    private final Adjacency in;
    /** With weights, each row's cumulative probabilities. */
    private final double[] cumulative;

    /** At a row's i-th of d entries, the entry where a draw of i / d falls. A search from there takes a step or two. */
    private final int[] guides;

    private final double[] collisions;
    private final double[] largestProbabilities;

    private ReverseTransitions(Graph graph, Job job) {
        in = graph.in();
        cumulative = job.doubles(graph.weighted() ? in.targets().length : 0);
        guides = job.ints(cumulative.length);
        collisions = job.doubles(graph.nodeCount());
        largestProbabilities = job.doubles(graph.nodeCount());
        for (int node = 0; node < graph.nodeCount(); node++) {
            double sum = 0;
            for (int entry = in.begin(node); entry < in.end(node); entry++) {
                double probability = probability(node, entry);
                collisions[node] += probability * probability;
                if (probability > largestProbabilities[in.target(entry)]) {
                    largestProbabilities[in.target(entry)] = probability;
                }
                if (graph.weighted()) {
                    sum += probability;
                    cumulative[entry] = sum;
                }
            }
            for (int i = 0, entry = in.begin(node); graph.weighted() && i < in.degree(node); i++) {
                entry = search(entry, in.end(node), i / Rounding.SLACK / in.degree(node));
                guides[in.begin(node) + i] = entry;
            }
        }
    }

    /** Kept with the graph. */
    static ReverseTransitions of(Graph graph, Job job) {
        return graph.derived().get(ReverseTransitions.class, job, step -> new ReverseTransitions(graph, step));
    }

    /** The chance that a walk at this node takes this entry of its predecessors. */
    double probability(int node, int entry) {
        return in.weight(entry) / in.strength(node);
    }

    /** The chance that two walks at this node step to the same one. */
    double collision(int node) {
        return collisions[node];
    }

    /** The largest chance that a walk, wherever it is, steps to this node. */
    double largestProbabilityTo(int node) {
        return largestProbabilities[node];
    }

    /** A predecessor, or {@link #NOWHERE}. */
    int sample(int node, SplittableRandom random) {
        int begin = in.begin(node);
        int end = in.end(node);
        if (begin == end) {
            return NOWHERE;
        }
        double draw = random.nextDouble();
        int even = begin + (int) (draw * (end - begin));
        return in.target(guides.length == 0 ? even : search(guides[even], end, draw));
    }

    /** The first entry from this one on whose cumulative probability is above the draw, or the row's last. */
    private int search(int from, int end, double draw) {
        int entry = from;
        while (entry < end - 1 && cumulative[entry] <= draw) {
            entry++;
        }
        return entry;
    }
}
