package linkpred.bench;

import static linkpred.bench.Dataset.NINE_TENTHS;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Our model against GDS's link prediction pipeline, by the precision of their top lists. A tenth of the links is
 * deleted, and both lists are scored here. The pipeline's settings are chosen on another tenth; we have none.
 */
final class PipelineSuite implements Suite {
    private static final int EIGHT_TENTHS = NINE_TENTHS - 10;

    /**
     * The cosine of one step of FastRP approximates a common-neighbour measure, whose discount for a busy neighbour is
     * the normalization strength. The degrees give back what the cosine divides out.
     */
    private static final List<String> STEPS = List.of(
            "create($name)",
            "addNodeProperty($name, 'degree', {mutateProperty: 'degree'})",
            "addNodeProperty($name, 'pageRank', {mutateProperty: 'rank'})",
            "addNodeProperty($name, 'scaleProperties', {mutateProperty: 'logs', nodeProperties: ['degree', 'rank'], scaler: {type: 'log', offset: 1}})",
            fastRp("one", "[1.0]", 0),
            fastRp("discounted", "[1.0]", -0.5),
            fastRp("two", "[0.0, 1.0]", -0.5),
            "addFeature($name, 'hadamard', {nodeProperties: ['logs']})",
            "addFeature($name, 'l2', {nodeProperties: ['logs']})",
            "addFeature($name, 'cosine', {nodeProperties: ['one']})",
            "addFeature($name, 'cosine', {nodeProperties: ['discounted']})",
            "addFeature($name, 'cosine', {nodeProperties: ['two']})",
            "configureSplit($name, {testFraction: 0.01, trainFraction: 0.1, negativeSamplingRatio: $negatives, validationFolds: 2})");

    private static final String REGRESSION =
            "addLogisticRegression($name, {learningRate: 0.2, minEpochs: 400, maxEpochs: 400, batchSize: 2000})";
    private static final String FOREST =
            "addRandomForest($name, {numberOfDecisionTrees: 50, minLeafSize: 10, minSplitSize: 20, maxDepth: 10})";

    private record Settings(String trainer, double negatives) {}

    private static final List<Settings> GRID =
            List.of(new Settings(REGRESSION, 30), new Settings(REGRESSION, 100), new Settings(FOREST, 30));

    @Override
    public String name() {
        return "pipeline";
    }

    @Override
    public List<Job> jobs() {
        return List.of(new Job("pipeline", List.of("USAir", "PB"), PipelineSuite::compare));
    }

    private static String fastRp(String property, String weights, double normalization) {
        return "addNodeProperty($name, 'fastRP', {mutateProperty: '%s', iterationWeights: %s, normalizationStrength: %s, embeddingDimension: 1024, randomSeed: 42})"
                .formatted(property, weights, normalization);
    }

    private static void compare(Fixture on) {
        Dataset visible = on.data.asOf(NINE_TENTHS);
        Dataset training = on.data.asOf(EIGHT_TENTHS);
        double[] validation = new double[GRID.size()];
        for (int i = 0; i < validation.length; i++) {
            validation[i] = precision(
                    pipeline(on, EIGHT_TENTHS, GRID.get(i), visible.size() - training.size()), training, visible);
            System.out.println("        " + GRID.get(i) + " has " + Row.score(validation[i]) + " on validation links");
        }
        Settings best = GRID.stream()
                .max(Comparator.comparingDouble(settings -> validation[GRID.indexOf(settings)]))
                .orElseThrow();
        int hidden = on.data.size() - visible.size();
        double theirs = precision(pipeline(on, NINE_TENTHS, best, hidden), visible, on.data);
        try (var neo4j = new Embedded(visible, on.jar)) {
            neo4j.answer(Statement.train(Map.of("model", "bench")));
            double ours = precision(
                    neo4j.answer(Statement.predict(Map.of("model", "bench", "topN", hidden))), visible, on.data);
            on.record("Precision", Row.score(ours), "GDS " + Row.score(theirs), "");
        }
    }

    /** The share of the links that are only in the later graph which the top list holds. */
    private static double precision(Answer top, Dataset earlier, Dataset later) {
        long hits = top.rows()
                .filter(row ->
                        later.linked(top.node1(row), top.node2(row)) && !earlier.linked(top.node1(row), top.node2(row)))
                .mapToLong(top::pair)
                .distinct()
                .count();
        return (double) hits / (later.size() - earlier.size());
    }

    /** Trains on the links up to a time, and searches all other pairs. */
    private static Answer pipeline(Fixture on, int asOf, Settings settings, int count) {
        Map<String, Object> parameters = Map.of(
                "name",
                "pipeline-" + asOf + "-" + GRID.indexOf(settings),
                "asOf",
                asOf,
                "count",
                count,
                "negatives",
                settings.negatives());
        Remote neo4j = on.gds().neo4j;
        neo4j.run("""
                MATCH (a) OPTIONAL MATCH (a)-[link:LINK]->(b) WHERE link.time <= $asOf
                WITH gds.graph.project($name, a, b, {relationshipType: 'LINK'}, {undirectedRelationshipTypes: ['LINK']}) AS graph
                RETURN graph.nodeCount""", parameters);
        List<String> steps = new ArrayList<>(STEPS);
        steps.add(settings.trainer());
        steps.forEach(step ->
                neo4j.run("CALL gds.beta.pipeline.linkPrediction." + step + " YIELD name RETURN 1", parameters));
        Answer top = neo4j.run("""
                CALL gds.beta.pipeline.linkPrediction.train($name,
                  {pipeline: $name, modelName: $name, targetRelationshipType: 'LINK', randomSeed: 42, concurrency: 2})
                YIELD trainMillis
                CALL gds.beta.pipeline.linkPrediction.predict.stream($name, {modelName: $name, topN: $count, concurrency: 2})
                YIELD node1, node2, probability
                RETURN node1, node2, probability""", parameters);
        // The open edition holds only three models.
        neo4j.run("CALL gds.model.drop($name) YIELD modelName RETURN 1", parameters);
        return top;
    }
}
