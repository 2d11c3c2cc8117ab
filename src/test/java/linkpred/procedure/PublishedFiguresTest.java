package linkpred.procedure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import linkpred.testing.Database;
import linkpred.testing.SharedData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.Transaction;

/** Figures that others computed for the research graphs. Each graph is loaded and rolled back, which is quickest. */
class PublishedFiguresTest {
    private static final List<String> MEASURES = List.of("commonNeighbors", "adamicAdar", "resourceAllocation");
    private static final RelationshipType LINK = RelationshipType.withName("LINK");

    private final Transaction tx = Database.empty().beginTx();
    private final Map<String, Node> nodes = new HashMap<>();

    @AfterEach
    void rollBack() {
        tx.close();
    }

    @Test
    void hitsOfTheOpenGraphBenchmark() {
        link("ogbl-ddi");
        var config = fixedSplits("ogbl-ddi").get(0);
        config.putAll(Map.of("topK", 20, "predictors", MEASURES.subList(0, 2)));
        var rows = evaluate(config);
        assertThat(figure(rows, "commonNeighbors", "hits")).isCloseTo(0.1773, within(5e-5));
        assertThat(figure(rows, "adamicAdar", "hits")).isCloseTo(0.1861, within(5e-5));
    }

    @ParameterizedTest
    @CsvSource({"USAir,93.83,95.12,95.85", "NS,93.79,93.82,93.83", "PB,91.71,92.02,92.16", "Power,58.65,58.65,58.65"})
    void meanAurocOnTheFixedSplits(String graph, double common, double adamicAdar, double allocation) {
        link(graph);
        var results = fixedSplits(graph).stream().map(this::evaluate).toList();
        assertThat(results).hasSize(10);
        double[] means = MEASURES.stream()
                .mapToDouble(measure -> results.stream()
                        .collect(Collectors.averagingDouble(rows -> 100 * figure(rows, measure, "auroc"))))
                .toArray();
        assertThat(means).containsExactly(new double[] {common, adamicAdar, allocation}, within(0.0051));
    }

    @ParameterizedTest
    @CsvSource({
        "football,2015,1073,0.2397,0.2526,0.2964,jaccard,0.3262",
        "CollegeMsg,1087110022,1275,0.0138,0.0157,0.0125,preferentialAttachment,0.0212",
        "bitcoin-otc,1389355810,1419,0.0482,0.0550,0.0486,adamicAdar,0.0550",
        "condmat,961801260,2819,0.0187,0.0199,0.0099,adamicAdar,0.0199",
        "facebook-wosn-wall,1228492540,17333,0.0159,0.0222,0.0243,resourceAllocation,0.0243"
    })
    void precisionOnTheTimeSplits(
            String graph,
            long asOf,
            long positives,
            double common,
            double adamicAdar,
            double allocation,
            String best,
            double ofBest) {
        linkAtFirstContact(graph);
        List<String> predictors = new ArrayList<>(MEASURES);
        predictors.add(best);
        var rows = evaluate(Map.of("timeProperty", "time", "asOf", asOf, "predictors", predictors));
        assertThat(rows).allSatisfy(row -> assertThat(row).containsEntry("positives", positives));
        assertThat(rows.get(0)).containsEntry("predictor", best);
        assertThat(predictors.stream()
                        .mapToDouble(measure -> figure(rows, measure, "precision"))
                        .toArray())
                .containsExactly(new double[] {common, adamicAdar, allocation, ofBest}, within(5.1e-5));
    }

    private Node node(String name) {
        return nodes.computeIfAbsent(name, absent -> tx.createNode());
    }

    private Relationship link(String source, String target) {
        return node(source).createRelationshipTo(node(target), LINK);
    }

    private void link(String graph) {
        SharedData.lines(graph).stream().skip(1).forEach(cells -> link(cells[0], cells[1]));
    }

    /** Later contacts in the same direction change no figure, and would be most of the loading. */
    private void linkAtFirstContact(String graph) {
        SharedData.lines(graph).stream()
                .skip(1)
                .collect(Collectors.toMap(
                        cells -> cells[0] + "," + cells[1],
                        cells -> Double.valueOf(cells[cells.length - 1]),
                        Math::min))
                .forEach((ends, time) ->
                        link(ends.split(",", 2)[0], ends.split(",", 2)[1]).setProperty("time", time));
    }

    private List<Map<String, Object>> fixedSplits(String graph) {
        var bySplit = SharedData.lines("splits/" + graph).stream()
                .skip(1)
                .collect(Collectors.groupingBy(
                        cells -> cells[0],
                        Collectors.groupingBy(
                                cells -> cells[3].equals("1") ? "positives" : "negatives",
                                Collectors.mapping(
                                        cells -> List.of(node(cells[1]), node(cells[2])), Collectors.toList()))));
        List<Map<String, Object>> configs = new ArrayList<>();
        for (var lists : bySplit.values()) {
            Map<String, Object> config = new HashMap<>(lists);
            config.put("predictors", MEASURES);
            configs.add(config);
        }
        return configs;
    }

    private List<Map<String, Object>> evaluate(Map<String, Object> config) {
        return tx.execute("CALL linkpred.evaluate($config)", Map.of("config", config)).stream()
                .toList();
    }

    private static double figure(List<Map<String, Object>> rows, String predictor, String column) {
        return (double) rows.stream()
                .filter(row -> row.get("predictor").equals(predictor))
                .findAny()
                .orElseThrow()
                .get(column);
    }
}
