package linkpred.feature;

import it.unimi.dsi.fastutil.ints.IntList;
import linkpred.graph.Graph;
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
    /** What building a graph costs. */
    static final int STEPS_PER_LINK = 100;

    private final Measure measure;
    private final History history;
    private final Job job;
    private double[] ofTargets = {};
    private long scoredList;

    MeasureFormula(Measure measure, FeatureContext context) {
        this.measure = measure;
        history = context.input.history();
        job = context.job;
    }

    @Override
    public double of(Pair pair) {
        int source = pair.source.node;
        int target = pair.target.node;
        if (pair.isLinked() && history.graph().isExcluded(source, target)) {
            try (Job step = job.step()) {
                Relationships all = history.relationships();
                History without = history.keeping(r -> !isLinkToPredict(all, r, source, target), step);
                return scores(without.graph(), source, IntList.of(target), step)[0];
            }
        }
        if (scoredList != pair.listSerial) {
            ofTargets = scores(history.graph(), source, pair.targets, job);
            scoredList = pair.listSerial;
        }
        return ofTargets[pair.position];
    }

    private boolean isLinkToPredict(Relationships all, int relationship, int source, int target) {
        long ends = Pairs.pack(all.source(relationship), all.target(relationship));
        return all.role(relationship).predicted()
                && (ends == Pairs.pack(source, target)
                        || (!history.graph().directed()
                                && ends == Pairs.pack(/* source= */ target, /* target= */ source)));
    }

    private double[] scores(Graph graph, int source, IntList targets, Job holder) {
        Scorer scorer = measure.on(graph, Config.EMPTY, holder);
        try (Job step = holder.step()) {
            Pairs pairs = new Pairs(step.reserveArray(targets.size(), Pairs.BYTES_EACH));
            targets.forEach(target -> pairs.add(source, target));
            return scorer.scores(pairs, step);
        }
    }
}
