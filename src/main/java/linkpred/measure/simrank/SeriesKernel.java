package linkpred.measure.simrank;

import linkpred.graph.Adjacency;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Rounding;

/**
 * Reads scores from a source's {@link LinearizedSeries}. Under a high floor it first sums the series roughly, which takes few levels
 * and few samples, and leaves the row if nothing in it comes near the floor.
 */
final class SeriesKernel implements Kernel {
    /** The first rough sum is accurate to this share of the floor, and each further one this many times better. */
    private static final double FIRST_ROUGHNESS = 0.5;

    private static final int REFINEMENT = 4;
    private static final double ROUNDING_UP = 1 + 1e-6;

    private final SeriesScorer scorer;
    private final Siblings siblings;
    private final LinearizedSeries series;
    private final Job job;
    private int summedSource = -1;

    SeriesKernel(SeriesScorer scorer, Job job) {
        this.scorer = scorer;
        this.siblings = new Siblings(scorer.graph(), scorer.decay());
        this.series = new LinearizedSeries(scorer, job);
        this.job = job;
    }

    @Override
    public double score(int source, int target) {
        if (source != summedSource && !siblings.are(source, target)) {
            scorer.requireWithinReach(source, job);
            series.sum(source, scorer.tolerance());
            summedSource = source;
        }
        return reported(source, target);
    }

    private double reported(int source, int target) {
        return siblings.are(source, target)
                ? siblings.score()
                : Math.min(
                        siblings.bestOfOthers(),
                        Rounding.toDigits(series.scores().get(target), Rounding.ITERATIVE_DIGITS));
    }

    @Override
    public void fill(Collector row) {
        int source = row.source();
        if (offerSiblings(row) >= row.limit() || row.floor() > siblings.bestOfOthers()) {
            return;
        }
        scorer.requireWithinReach(source, job);
        summedSource = -1;
        double tolerance = scorer.tolerance();
        for (double error = row.floor() * FIRST_ROUGHNESS; error > REFINEMENT * tolerance; error /= REFINEMENT) {
            if (!hasOtherFrom(row, row.floor() - tolerance - series.sumRoughly(source, error))) {
                return;
            }
        }
        series.sum(source, tolerance);
        Frontier scores = series.scores();
        for (int i = 0; i < scores.size(); i++) {
            int target = scores.node(i);
            if (scores.get(target) * ROUNDING_UP >= row.floor() && !siblings.are(source, target)) {
                row.offer(target, reported(source, target), 0);
            }
        }
    }

    /** Returns how many the row took. They come in rising order, so those after the row's limit cannot count. */
    private int offerSiblings(Collector row) {
        int parent = siblings.parent(row.source());
        if (parent == Siblings.NONE) {
            return 0;
        }
        Adjacency out = scorer.graph().out();
        int taken = 0;
        for (int entry = out.begin(parent); entry < out.end(parent) && taken < row.limit(); entry++) {
            int target = out.target(entry);
            if (siblings.parent(target) == parent && row.wants(target)) {
                row.offer(target, siblings.score(), 0);
                taken++;
            }
        }
        return taken;
    }

    private boolean hasOtherFrom(Collector row, double least) {
        Frontier scores = series.scores();
        for (int i = 0; i < scores.size(); i++) {
            int target = scores.node(i);
            if (scores.get(target) >= least && !siblings.are(row.source(), target) && row.wants(target)) {
                return true;
            }
        }
        return false;
    }
}
