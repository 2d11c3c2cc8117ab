package linkpred.measure.simrank;

import linkpred.measure.Search;
import linkpred.run.Job;

/** Orders sources by their {@link Ceilings}. {@link Twins}, which many graphs have enough of, are tried first. */
final class SeriesSearch implements Search {
    private final SeriesScorer scorer;
    private final Twins twins;
    private final Ceilings ceilings;
    private final int[] twinsBelow;

    SeriesSearch(SeriesScorer scorer, Job job) {
        this.scorer = scorer;
        this.twins = new Twins(scorer.graph(), scorer.decay());
        int count = scorer.graph().nodeCount();
        ceilings = Ceilings.of(scorer.graph(), scorer.decay(), job);
        twinsBelow = job.ints(count);
        for (int node = 0; node < count; node++) {
            if (twins.parent(node) != Twins.NONE) {
                twinsBelow[twins.parent(node)]++;
            }
        }
    }

    @Override
    public double bound(int source) {
        int parent = twins.parent(source);
        if (parent != Twins.NONE && twinsBelow[parent] > 1) {
            return twins.score();
        }
        return ceilings.get(source) == 0
                ? 0
                : Math.min(twins.bestOfOthers(), ceilings.get(source) + scorer.tolerance());
    }

    @Override
    public double[] trialFloors() {
        return new double[] {twins.score()};
    }
}
