package linkpred.evaluate;

import linkpred.graph.History;
import linkpred.measure.Measure;
import linkpred.measure.Structure;
import linkpred.rank.Candidates;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Scorer;

/**
 * A way to score pairs that is given the visible side of a split and nothing else.
 *
 * @param structure what evaluation may assume of its scores
 */
public record Predictor(String name, Fit fit, Structure structure) {
    @FunctionalInterface
    public interface Fit {
        /** The job holds the scorer's memory. */
        Scorer scorer(History visible, Candidates candidates, Job job);
    }

    public Predictor(String name, Fit fit) {
        this(name, fit, Structure.GENERAL);
    }

    public static Predictor of(Measure measure, Config config) {
        return new Predictor(
                measure.name(), (visible, _, job) -> measure.on(visible.graph(), config, job), measure.structure());
    }

    public Predictor named(String other) {
        return new Predictor(other, fit, structure);
    }

    public Evaluation on(Split split, Job job) {
        return new Evaluation(
                fit.scorer(split.visible(), split.candidates(), job), structure, split, Evaluation.BUDGET);
    }
}
