package linkpred.evaluate;

import linkpred.graph.History;
import linkpred.measure.Measure;
import linkpred.measure.Reach;
import linkpred.rank.Candidates;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Scorer;

/**
 * A way to score pairs that is given the visible side of a split and nothing else.
 *
 * @param reach anything less than the whole graph promises an exact formula of the links nearby, which allows shortcuts
 */
public record Predictor(String name, Fit fit, Reach reach) {
    @FunctionalInterface
    public interface Fit {
        /** The job holds the scorer's memory. */
        Scorer scorer(History visible, Candidates candidates, Job job);
    }

    public Predictor(String name, Fit fit) {
        this(name, fit, Reach.WHOLE_GRAPH);
    }

    public static Predictor of(Measure measure, Config config) {
        return new Predictor(
                measure.name(),
                (visible, candidates, job) -> measure.on(visible.graph(), config, job),
                measure.reach());
    }

    public Predictor named(String other) {
        return new Predictor(other, fit, reach);
    }

    public Evaluation on(Split split, Job job) {
        return new Evaluation(fit.scorer(split.visible(), split.candidates(), job), reach, split, Evaluation.BUDGET);
    }
}
