package linkpred.measure.simrank;

import linkpred.graph.NodeSet;
import linkpred.run.Job;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;

/** Orders sources by their {@link UpperBounds}. {@link Siblings}, which many graphs have enough of, are tried first. */
final class SeriesBounds implements ScoreBounds {
    /** The error, as a share of the floor, at which a row is mostly ruled out. */
    private static final double USUAL_ROUGHNESS = 1 / 8.0;

    private final SeriesScorer scorer;
    private final Siblings siblings;
    private final UpperBounds upperBounds;
    private final int[] siblingsBelow;
    private long siblingPairs;

    SeriesBounds(SeriesScorer scorer, Job job) {
        this.scorer = scorer;
        this.siblings = new Siblings(scorer.graph(), scorer.decay());
        int count = scorer.graph().nodeCount();
        upperBounds = UpperBounds.of(scorer.graph(), scorer.decay(), job);
        siblingsBelow = job.ints(count);
        for (int node = 0; node < count; node++) {
            if (siblings.parent(node) != Siblings.NONE) {
                siblingPairs += siblingsBelow[siblings.parent(node)]++;
            }
        }
    }

    @Override
    public double bound(int source) {
        int parent = siblings.parent(source);
        if (parent != Siblings.NONE && siblingsBelow[parent] > 1) {
            return siblings.score();
        }
        return upperBounds.get(source) == 0
                ? 0
                : Math.min(siblings.bestOfOthers(), upperBounds.get(source) + scorer.tolerance());
    }

    /** Most rows end with a rough sum. */
    @Override
    public double rowCost(Scorer full, int source, double floor) {
        double tolerance = Math.max(scorer.tolerance(), USUAL_ROUGHNESS * Math.min(floor, 1));
        return new SeriesScorer(scorer.graph(), scorer.decay(), tolerance, scorer.seed()).rowCost(source);
    }

    /** A list that siblings can fill is quick, and so is one whose rows are within reach even in full. */
    @Override
    public double expectedCost(int count, double threshold, NodeSet sources, Job job) {
        if (2 * siblingPairs >= count
                || threshold > siblings.bestOfOthers()
                || Job.withinReach(sources.size() * scorer.largestRowCost())) {
            return 0;
        }
        try (Job step = job.step()) {
            return new CostForecast(scorer, this, step).steps(count, threshold, sources);
        }
    }

    @Override
    public double[] trialFloors() {
        return new double[] {siblings.score()};
    }
}
