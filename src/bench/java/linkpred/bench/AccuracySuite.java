package linkpred.bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static linkpred.bench.Statement.plus;

import java.util.List;
import java.util.Map;

/** How well a model with default keys predicts. It times nothing, so it needs no quiet machine. */
final class AccuracySuite implements Suite {
    /** The mean AUROC that Zhang and Chen (2018) published for their graph neural network. */
    private static final Map<String, Double> SEAL =
            Map.of("USAir", 0.9662, "NS", 0.9885, "PB", 0.9472, "Power", 0.8761);

    /** Other graphs are cut where {@code linkpred.evaluate} chooses. */
    private static final Map<String, Long> CUTS = Map.of(
            "football", 2015L,
            "CollegeMsg", 1087110022L,
            "bitcoin-otc", 1389355810L,
            "condmat", 961801260L,
            "facebook-wosn-wall", 1228492540L);

    private static final List<String> FIVE_MEASURES =
            List.of("commonNeighbors", "adamicAdar", "resourceAllocation", "jaccard", "preferentialAttachment");

    @Override
    public String name() {
        return "accuracy";
    }

    @Override
    public List<Job> jobs() {
        return List.of(
                new Job(
                        "time-split",
                        List.of("football", "CollegeMsg", "bitcoin-otc", "condmat", "facebook-wosn-wall"),
                        AccuracySuite::timeSplit),
                new Job("fixed-splits", List.of("USAir", "NS", "PB", "Power"), AccuracySuite::fixedSplits));
    }

    private static void timeSplit(Fixture on) {
        Map<String, Object> split = Map.of("timeProperty", "time");
        if (CUTS.containsKey(on.data.name)) {
            split = plus(split, Map.of("asOf", CUTS.get(on.data.name)));
        }
        on.record(
                "Precision",
                Row.score(bestPrecision(on, split, List.of("supervised"))),
                "measures " + Row.score(bestPrecision(on, split, FIVE_MEASURES)),
                "");
    }

    private static double bestPrecision(Fixture on, Map<String, Object> split, List<String> predictors) {
        return on.neo4j()
                .answer(Statement.evaluate(plus(split, Map.of("predictors", predictors)), "precision"))
                .cells[0];
    }

    private static void fixedSplits(Fixture on) {
        Statement evaluate = Statement.of(Statement.EACH_PAIR + """
                WITH collect(CASE pair[2] WHEN 1 THEN [node1, node2] END) AS positives,
                     collect(CASE pair[2] WHEN 0 THEN [node1, node2] END) AS negatives
                CALL linkpred.evaluate({predictors: ['supervised'], positives: positives, negatives: negatives})
                YIELD auroc RETURN auroc""");
        double mean = on.data.splits.stream()
                .collect(groupingBy(row -> row[0], mapping(row -> List.of(row[1], row[2], row[3]), toList())))
                .values()
                .stream()
                .mapToDouble(pairs -> on.neo4j().answer(evaluate.with("pairs", pairs)).cells[0])
                .average()
                .orElseThrow(() -> new IllegalArgumentException(on.data.name + " has no file in splits/"));
        on.record(
                "AUROC",
                Row.score(mean),
                SEAL.containsKey(on.data.name) ? "SEAL " + Row.score(SEAL.get(on.data.name)) : "",
                "");
    }
}
