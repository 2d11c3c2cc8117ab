package linkpred.feature;

import java.util.Arrays;
import linkpred.graph.History;
import linkpred.graph.Pairs;
import linkpred.graph.Relationships;
import linkpred.measure.Measure;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Scorer;

/**
 * A measure that looks at the whole graph, as a feature. Its own scorer takes all of a source's targets at once. Such a
 * measure cannot overlook one link, so each known pair costs a graph that is built without it.
 */
final class MeasureFormula implements Formula {
    private static final int STEPS_PER_RELATIONSHIP = 100;

    private final Measure measure;
    private final History history;
    private final Scorer scorer;

    MeasureFormula(Measure measure, FeatureArrays evidence) {
        this.measure = measure;
        history = evidence.facts.history();
        scorer = measure.on(history.graph(), Config.EMPTY, evidence.job);
    }

    double rowCost(int source) {
        return scorer.rowCost(source);
    }

    /** What a known pair costs. */
    double rebuildCost(int source) {
        return (double) STEPS_PER_RELATIONSHIP * history.relationships().size() + rowCost(source);
    }

    @Override
    public double of(Pair pair) {
        int source = pair.source.node;
        int target = pair.target.node;
        if (pair.source.link == End.UNLINKED || !history.graph().isExcluded(source, target)) {
            return pair.amongTargets(this, () -> scores(scorer, source, pair.targets.toIntArray(), pair.job));
        }
        try (Job step = pair.job.step()) {
            History without = history.keeping(r -> !isLinkToPredict(r, source, target), step);
            return scores(measure.on(without.graph(), Config.EMPTY, step), source, new int[] {target}, step)[0];
        }
    }

    private boolean isLinkToPredict(int relationship, int source, int target) {
        Relationships all = history.relationships();
        long ends = Pairs.pack(all.source(relationship), all.target(relationship));
        return all.role(relationship).predicted()
                && (ends == Pairs.pack(source, target)
                        || (!history.graph().directed() && ends == Pairs.pack(target, source)));
    }

    private static double[] scores(Scorer scorer, int source, int[] targets, Job job) {
        try (Job step = job.step()) {
            Pairs pairs = new Pairs(step.reserveArray(targets.length, Pairs.BYTES_EACH));
            Arrays.stream(targets).forEach(target -> pairs.add(source, target));
            return scorer.scores(pairs, step);
        }
    }
}
