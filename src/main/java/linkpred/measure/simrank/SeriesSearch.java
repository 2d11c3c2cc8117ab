package linkpred.measure.simrank;

import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.measure.Search;
import linkpred.run.Job;

/**
 * Bounds a source's SimRank. The best that a target's walk can do is to step to one of the source's predecessors: there it
 * meets the source's walk with that link's share, and otherwise the two are at most as similar as the bounds of the other
 * predecessors allow. Repeating this tightens all bounds. Twins, which many graphs have enough of, are tried first.
 */
final class SeriesSearch implements Search {
    private static final int ROUNDS = 6;

    private final SeriesScorer scorer;
    private final Twins twins;
    private final double[] bounds;
    private final int[] twinsBelow;

    SeriesSearch(SeriesScorer scorer, Job job) {
        this.scorer = scorer;
        this.twins = new Twins(scorer.graph(), scorer.decay());
        int count = scorer.graph().nodeCount();
        bounds = job.doubles(count);
        twinsBelow = job.ints(count);
        Arrays.fill(bounds, scorer.decay());
        for (int round = 0; round < ROUNDS; round++) {
            job.check();
            Arrays.setAll(bounds, this::tightened);
        }
        for (int node = 0; node < count; node++) {
            if (twins.parent(node) != Twins.NONE) {
                twinsBelow[twins.parent(node)]++;
            }
        }
    }

    private double tightened(int node) {
        Adjacency in = scorer.graph().in();
        double apart = 0;
        double gainByMeeting = 0;
        for (int entry = in.begin(node); entry < in.end(node); entry++) {
            int parent = in.target(entry);
            apart += in.weight(entry) * bounds[parent];
            double gain = scorer.graph().out().degree(parent) > 1 ? in.weight(entry) * (1 - bounds[parent]) : 0;
            gainByMeeting = gain > gainByMeeting ? gain : gainByMeeting;
        }
        return in.degree(node) == 0 ? 0 : scorer.decay() * (apart + gainByMeeting) / in.strength(node);
    }

    @Override
    public double bound(int source) {
        int parent = twins.parent(source);
        if (parent != Twins.NONE && twinsBelow[parent] > 1) {
            return twins.score();
        }
        return bounds[source] == 0 ? 0 : Math.min(twins.bestOfOthers(), bounds[source] + scorer.tolerance());
    }

    @Override
    public double[] trialFloors() {
        return new double[] {twins.score()};
    }
}
