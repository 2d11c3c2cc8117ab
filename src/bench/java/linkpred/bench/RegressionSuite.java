package linkpred.bench;

import static linkpred.bench.Check.EXACT;
import static linkpred.bench.Statement.plus;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Every measure in every shape of question, and the other calls: what {@code --baseline} compares. It has no table. */
final class RegressionSuite implements Suite {
    private static final List<String> TINY = List.of("PB");
    private static final List<String> GRAPHS = List.of("PB", Datasets.SMALL);
    private static final Map<String, Object> MODEL = Map.of("model", "bench");

    /** Above this many nodes, a measure that solves for each source is asked about some of them only. */
    private static final int MOST_NODES_TO_SOLVE = 2_000;

    /** A commit leaves a patched snapshot behind, so it comes last. */
    private enum Shape {
        TOP_N,
        TOP_K,
        SOURCE,
        PAIRS,
        FUNCTION,
        WEIGHTED,
        DIRECTED,
        COMMIT;

        String word() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    @Override
    public String name() {
        return "regression";
    }

    @Override
    public Stopwatch stopwatch() {
        return Stopwatch.QUICK;
    }

    @Override
    public List<Job> jobs() {
        List<Job> jobs = new ArrayList<>();
        for (Shape shape : Shape.values()) {
            for (String measure : MeasuresSuite.ALL) {
                String name = measure + "-" + shape.word();
                jobs.add(new Job(
                        name,
                        shape == Shape.WEIGHTED || shape == Shape.DIRECTED ? TINY : GRAPHS,
                        on -> on.time(name, question(on.data, measure, shape), check(measure, shape))));
            }
        }
        jobs.add(new Job(
                "scan", GRAPHS, on -> on.time("scan", neo4j -> StoreSuite.read(neo4j, on.data), Check.rows(EXACT))));
        jobs.add(evaluate("adamicAdar", GRAPHS));
        jobs.add(evaluate("jaccard", GRAPHS));
        jobs.add(evaluate("katz", TINY));
        jobs.add(new Job("model", GRAPHS, RegressionSuite::model));
        jobs.add(new Job(
                "write",
                GRAPHS,
                on -> on.time(
                        "write",
                        neo4j -> StoreSuite.write(neo4j, Map.of("topN", 10_000))
                                .followedBy(() -> StoreSuite.clear(neo4j)),
                        Check.topN(EXACT))));
        return jobs;
    }

    private static Function<Database, Task> question(Dataset data, String measure, Shape shape) {
        Map<String, Object> config = Map.of("measure", measure);
        boolean local = MeasuresSuite.LOCAL.contains(measure);
        List<Integer> sources = data.activeNodes(local ? 20 : 4);
        List<List<Integer>> pairs = data.twoHopPairs(local ? 1000 : 4);
        return neo4j -> switch (shape) {
            case TOP_N -> neo4j.task(Statement.predict(config));
            case TOP_K ->
                neo4j.task(
                        local || data.nodeCount <= MOST_NODES_TO_SOLVE
                                ? Statement.predict(plus(config, Map.of("topK", 10)))
                                : Statement.predictFor(data.activeNodes(20), config));
            case SOURCE -> neo4j.task(sources, source -> Statement.predictFor(source, config));
            case PAIRS -> neo4j.task(Statement.predictPairs(pairs, config));
            case FUNCTION -> neo4j.task(Statement.function("linkpred." + measure, pairs));
            case WEIGHTED ->
                neo4j.task(Statement.predict(plus(config, Map.of("relationshipWeightProperty", "weight"))));
            case DIRECTED ->
                neo4j.task(Statement.predictFor(data.activeNodes(20), plus(config, Map.of("directed", true))));
            case COMMIT ->
                Commits.afterNewLink(
                        neo4j, data, sources.subList(0, 1), source -> Statement.predictFor(source, config));
        };
    }

    /** An exact measure must keep even the order of its ties. */
    private static Check check(String measure, Shape shape) {
        if (MeasuresSuite.LOCAL.contains(measure)) {
            return Check.rows(EXACT);
        }
        Check.Tolerance tolerance = measure.equals("simRank") ? new Check.Tolerance(0, 2e-3) : Check.ITERATIVE;
        return switch (shape) {
            case TOP_N, WEIGHTED -> Check.topN(tolerance);
            case PAIRS, FUNCTION -> Check.rows(tolerance);
            case TOP_K, SOURCE, DIRECTED, COMMIT -> Check.topK(tolerance);
        };
    }

    private static Job evaluate(String measure, List<String> graphs) {
        String name = "evaluate-by-" + measure;
        Statement evaluate = Statement.evaluate(
                plus(LearningSuite.HOLDOUT, Map.of("predictors", List.of(measure))), LearningSuite.METRICS);
        return new Job(name, graphs, on -> on.time(name, neo4j -> neo4j.task(evaluate), LearningSuite.SAME_METRICS));
    }

    /** Each jar asks the model that it has trained. */
    private static void model(Fixture on) {
        on.time("train", neo4j -> neo4j.task(Statement.train(MODEL)), Check.NONE);
        List<Integer> sources = on.data.activeNodes(20);
        on.time("top-k", neo4j -> neo4j.task(Statement.predictFor(on.data.activeNodes(200), MODEL)), Check.SAME_SIZE);
        on.time("source", neo4j -> neo4j.task(sources, source -> Statement.predictFor(source, MODEL)), Check.SAME_SIZE);
        on.time(
                "pairs",
                neo4j -> neo4j.task(Statement.predictPairs(on.data.twoHopPairs(1000), MODEL)),
                Check.SAME_SIZE);
        on.time(
                "commit",
                neo4j -> Commits.afterNewLink(
                        neo4j, on.data, sources.subList(0, 1), source -> Statement.predictFor(source, MODEL)),
                Check.SAME_SIZE);
    }
}
