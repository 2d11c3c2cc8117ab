package linkpred.measure.hitting;

import java.util.Arrays;
import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.run.Job;
import linkpred.score.PairValue;
import linkpred.score.PairsBySource;
import linkpred.score.Rounding;
import linkpred.score.Scorer;

/** Scores a pair by the expected steps of a random walk, negated: from the source to the target, or there and back. */
abstract class PassageTimes implements Scorer {
    final Graph graph;
    final boolean roundTrip;
    final Rounding rounding;

    PassageTimes(Graph graph, boolean roundTrip, Rounding rounding) {
        this.graph = graph;
        this.roundTrip = roundTrip;
        this.rounding = rounding;
    }

    /** One thread's way to the steps from a source to a target. Pairs in a run with the same target share their work. */
    abstract PairValue oneWay(Job job);

    /** About the steps of that work. */
    abstract double columnCost(int target);

    @Override
    public Graph graph() {
        return graph;
    }

    @Override
    public boolean symmetric() {
        return roundTrip;
    }

    @Override
    public double noEvidence() {
        return Double.NEGATIVE_INFINITY;
    }

    /** The reported score for so many steps. */
    double scoreOf(double steps) {
        return -steps <= noEvidence() ? noEvidence() : Math.max(noEvidence(), rounding.round(-steps));
    }

    @Override
    public double[] scores(Pairs pairs, Job job) {
        double[] scores = PairsBySource.values(pairs, pairs::target, this::columnCost, this::oneWay, job);
        if (roundTrip) {
            try (Job step = job.step()) {
                double[] back = PairsBySource.values(pairs, pairs::source, this::columnCost, this::wayBack, step);
                Arrays.setAll(scores, pair -> scores[pair] + back[pair]);
            }
        }
        Arrays.setAll(scores, pair -> scoreOf(scores[pair]));
        return scores;
    }

    private PairValue wayBack(Job job) {
        PairValue steps = oneWay(job);
        return (there, back) -> steps.of(back, there);
    }
}
