package linkpred.bench;

import static linkpred.bench.Datasets.SMALL_AND_LARGE;

import java.util.List;
import java.util.Map;

/** The time to evaluate and to train. */
final class LearningSuite implements Suite {
    static final String METRICS = "precision, auroc, averagePrecision, recallAtK";

    /** The times are random, so every contender hides the same random tenth. */
    static final Map<String, Object> HOLDOUT = Map.of("timeProperty", "time", "asOf", Dataset.NINE_TENTHS);

    /** Scores that differ in their last digits tie for one contender and not for the other. */
    static final Check SAME_METRICS = Check.rows(new Check.Tolerance(1e-4, 0));

    @Override
    public String name() {
        return "learning";
    }

    @Override
    public List<Job> jobs() {
        Statement byDefault = Statement.evaluate(Map.of(), "precision");
        Statement train = Statement.train(Map.of("model", "bench"));
        return List.of(
                new Job("evaluate-adamicAdar", SMALL_AND_LARGE, LearningSuite::evaluateOne),
                new Job(
                        "evaluate-default",
                        SMALL_AND_LARGE,
                        on -> on.time("`evaluate()`", neo4j -> neo4j.task(byDefault), Check.NONE)),
                new Job(
                        "train-default",
                        SMALL_AND_LARGE,
                        on -> on.time("`train`", neo4j -> neo4j.task(train), Check.NONE)));
    }

    private static void evaluateOne(Fixture on) {
        Statement evaluate = Statement.evaluate(
                Statement.plus(HOLDOUT, Map.of("predictors", List.of("adamicAdar"), "topK", 10)), METRICS);
        on.time(
                "Evaluating adamicAdar",
                neo4j -> neo4j.task(evaluate),
                Peer.of(
                        "SciPy",
                        SAME_METRICS,
                        () -> on.python().task("products.evaluate_adamic_adar", Dataset.NINE_TENTHS, 10)));
    }
}
