package linkpred.bench;

import static java.util.stream.Collectors.groupingBy;
import static linkpred.bench.Row.ABOVE;
import static linkpred.bench.Statement.plus;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import linkpred.bench.Job.Form;

/** How good the trained model is, with default keys, and how long it takes. */
final class TrainingSuite implements Suite {
    /** The mean AUROC that Zhang and Chen (2018) published for their graph neural network. */
    private static final Map<String, Double> SEAL =
            Map.of("USAir", 0.9662, "NS", 0.9885, "PB", 0.9472, "Power", 0.8761);

    private static final double MEAN_AUROC = 0.972;

    /** Other graphs are cut where {@code linkpred.evaluate} chooses. */
    private static final Map<String, Long> CUTS = Map.of(
            "football", 2015L,
            "CollegeMsg", 1087110022L,
            "bitcoin-otc", 1389355810L,
            "condmat", 961801260L,
            "facebook-wosn-wall", 1228492540L);

    private static final List<String> FIVE_MEASURES =
            List.of("commonNeighbors", "adamicAdar", "resourceAllocation", "jaccard", "preferentialAttachment");
    private static final Map<String, Object> SUPERVISED = Map.of("predictors", List.of("supervised"));
    private static final String FIXED = "Mean AUROC on fixed splits";
    private static final String TIMED = "Precision on the future";

    @Override
    public String name() {
        return "training";
    }

    @Override
    public String title() {
        return "Training";
    }

    @Override
    public List<Job> jobs() {
        List<String> dated = List.of("football", "CollegeMsg", "bitcoin-otc", "condmat", "facebook-wosn-wall");
        List<String> mixed = List.of("USAir", "PB", "arxiv", "cora-directed", "condmat-author-paper");
        return List.of(
                Job.of("fixed-splits", List.of("USAir", "NS", "PB", "Power"), TrainingSuite::fixedSplits)
                        .onlyIf(data -> SEAL.containsKey(data.name) && !data.splits.isEmpty()),
                Job.of("time-split", dated, TrainingSuite::timeSplit)
                        .on(Form.AS_GIVEN)
                        .onlyIf(data -> data.times != null),
                Job.of("random-tenth", mixed, TrainingSuite::randomTenth).on(Form.AS_GIVEN),
                Job.of("pipeline-precision", List.of("USAir", "PB"), TrainingSuite::pipelinePrecision)
                        .on(Form.WITHOUT_TENTH),
                Job.of("pipeline-time", List.of("arxiv"), TrainingSuite::pipelineTime),
                Job.of("booster", List.of("PB", "arxiv"), BoosterRace::run),
                Job.of("train-large", List.of("loc-gowalla"), TrainingSuite::large));
    }

    @Override
    public List<Row> summaries(List<Row> rows) {
        List<Row> summaries = new ArrayList<>(Suite.geometricMean(rows, TIMED, 1.8));
        List<Row> fixed = rows.stream().filter(row -> row.job().equals(FIXED)).toList();
        if (fixed.size() == SEAL.size()) {
            Figure mean = Figure.score(
                    fixed.stream().mapToDouble(row -> row.ours().value()).sum() / fixed.size());
            summaries.add(new Row(name(), FIXED, "mean", mean, "the goal", Figure.score(MEAN_AUROC), 1, null));
        }
        return summaries;
    }

    static Statement train(Map<String, Object> config) {
        return Statement.of("CALL linkpred.train($config) YIELD trainMillis RETURN trainMillis")
                .with("config", plus(config, Map.of("replace", true)));
    }

    private static Outcome score(double score) {
        return Outcome.of(Figure.score(score));
    }

    private static void fixedSplits(Trial on) {
        Statement evaluate = Statement.of(Statement.EACH_PAIR + """
                WITH collect(CASE pair[2] WHEN 1 THEN [node1, node2] END) AS positives,
                     collect(CASE pair[2] WHEN 0 THEN [node1, node2] END) AS negatives
                CALL linkpred.evaluate({predictors: ['supervised'], positives: positives, negatives: negatives})
                YIELD auroc RETURN auroc""");
        double mean = on.data.splits.stream().collect(groupingBy(row -> row[0])).values().stream()
                .map(split -> split.stream()
                        .map(row -> List.of(row[1], row[2], row[3]))
                        .toList())
                .mapToDouble(pairs -> on.neo4j().answer(evaluate.with("pairs", pairs)).cells[0])
                .average()
                .orElseThrow();
        on.race(FIXED, score(mean), Check.NONE).against("SEAL, as published", ABOVE, score(SEAL.get(on.data.name)));
    }

    private static Outcome bestPrecision(Trial on, Map<String, Object> config) {
        return score(on.neo4j().answer(Statement.evaluate(config, "precision")).cells[0]);
    }

    private static void timeSplit(Trial on) {
        Map<String, Object> split = CUTS.containsKey(on.data.name)
                ? Map.of("timeProperty", "time", "asOf", CUTS.get(on.data.name))
                : Map.of("timeProperty", "time");
        on.race(TIMED, bestPrecision(on, plus(split, SUPERVISED)), Check.NONE)
                .against(
                        "the best of five measures",
                        1,
                        bestPrecision(on, plus(split, Map.of("predictors", FIVE_MEASURES))));
    }

    private static void randomTenth(Trial on) {
        Map<String, Object> graph = on.data.directed()
                ? Map.of("directed", true)
                : on.data.twoSided() ? Map.of("sources", "Left", "targets", "Right") : Map.of();
        on.race("Precision on a hidden tenth", bestPrecision(on, plus(graph, SUPERVISED)), Check.NONE)
                .against("the best measure", ABOVE, bestPrecision(on, graph));
    }

    private static Outcome trainAndPredict(Trial on, int count) {
        double training = on.neo4j().once(train(Map.of("model", "bench"))).value();
        Outcome top = on.neo4j().once(Statement.predict(Map.of("model", "bench", "topN", count)));
        on.neo4j().run("CALL linkpred.dropModel('bench')");
        if (top.answer().size() != count) {
            throw new IllegalStateException(top.answer().size() + " predictions in place of " + count);
        }
        return Outcome.of(training + top.value(), top.answer());
    }

    /** The hidden tenth is not in the store at all, and both top lists are scored here. */
    private static void pipelinePrecision(Trial on) {
        int hidden = on.given.simple().size() - on.data.size();
        Function<Outcome, Outcome> precision = top -> score(top.answer()
                        .rows()
                        .filter(row -> on.given.linked(
                                top.answer().node1(row), top.answer().node2(row)))
                        .filter(row -> !on.data.linked(
                                top.answer().node1(row), top.answer().node2(row)))
                        .count()
                / (double) hidden);
        on.race("Precision on a deleted tenth", precision.apply(trainAndPredict(on, hidden)), Check.NONE)
                .against(
                        "GDS's pipeline",
                        ABOVE,
                        () -> precision.apply(on.gds().pipeline(hidden, false, on.effort.hardCap())));
    }

    private static void pipelineTime(Trial on) {
        Outcome ours = trainAndPredict(on, 1000);
        double cap = Math.max(2.5 * ours.value(), 5 * on.effort.peerCap());
        on.race("Training and the top 1,000", ours, Check.NONE)
                .against("GDS's pipeline", 2, () -> on.gds().pipeline(1000, true, cap));
    }

    private static void large(Trial on) {
        on.record("Training and the top 1,000 in a 4 GB heap", trainAndPredict(on, 1000));
    }
}
