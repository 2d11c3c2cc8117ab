package linkpred.bench;

import java.util.List;
import java.util.Map;
import linkpred.bench.Check.Tolerance;

/** The time to evaluate. */
final class EvaluationSuite implements Suite {
    private static final List<String> GRAPHS = List.of("condmat", "loc-gowalla");

    @Override
    public String name() {
        return "evaluation";
    }

    @Override
    public String title() {
        return "Evaluation";
    }

    @Override
    public List<Job> jobs() {
        return List.of(
                Job.of("evaluate-default", GRAPHS, EvaluationSuite::defaultCall),
                Job.of("evaluate-one", GRAPHS, EvaluationSuite::oneMeasure));
    }

    private static void defaultCall(Trial on) {
        Outcome ours = on.neo4j().once(Statement.evaluate(Map.of(), "precision"));
        on.record("The default call, with " + ours.answer().size() + " measures", ours);
    }

    /** The times are random, so both sides hide the same random tenth. Sampled columns are held to 2%. */
    private static void oneMeasure(Trial on) {
        Map<String, Object> config =
                Map.of("predictors", List.of("adamicAdar"), "timeProperty", "time", "asOf", Dataset.NINE_TENTHS);
        Statement samples = Statement.of("CALL linkpred.evaluate($config) YIELD sampled RETURN size(sampled)");
        boolean sampled = on.neo4j().answer(samples.with("config", config)).cells[0] > 0;
        Outcome ours = on.ours(Statement.evaluate(config, "precision, auroc, averagePrecision"));
        on.race(
                        "adamicAdar alone" + (sampled ? ", partly sampled" : ""),
                        ours,
                        Check.values(new Tolerance(sampled ? 0.02 : 1e-4, 0)))
                .against(
                        "SciPy and scikit-learn",
                        5,
                        () -> on.python.call("products.evaluate_adamic_adar", Dataset.NINE_TENTHS));
    }
}
