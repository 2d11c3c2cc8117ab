package linkpred.oracle;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.ToDoubleBiFunction;

/**
 * A measure as its definition says, slowly and in dense matrices, with what the measure promises about its answers.
 * Nothing here shares code with the plugin. A new measure adds one entry to {@link #ALL}.
 *
 * @param lowest the score of a pair with no evidence
 * @param ownKeys settings of the measure's own keys that are worth testing beside the defaults
 * @param breaksTies whether equal scores go by their number of common neighbours
 */
public record Oracle(
        String name,
        BiFunction<DenseGraph, Map<String, Object>, double[][]> formula,
        Accuracy accuracy,
        ToDoubleBiFunction<DenseGraph, Map<String, Object>> lowest,
        List<Map<String, Object>> ownKeys,
        boolean breaksTies) {

    public Oracle(
            String name,
            BiFunction<DenseGraph, Map<String, Object>, double[][]> formula,
            Accuracy accuracy,
            ToDoubleBiFunction<DenseGraph, Map<String, Object>> lowest,
            List<Map<String, Object>> ownKeys) {
        this(name, formula, accuracy, lowest, ownKeys, false);
    }

    /** The promised error, with room for the rounding of reported scores. */
    public record Accuracy(double relative, double absolute) {
        static final Accuracy EXACT = new Accuracy(2e-12, 0);
        static final Accuracy RELATIVE = new Accuracy(1.5e-6, 0);
        static final Accuracy ABSOLUTE = new Accuracy(0, 1e-6);

        public double slack(double score) {
            return Double.isInfinite(score) ? 0 : absolute + relative * Math.abs(score);
        }
    }

    private interface PairFormula {
        double score(DenseGraph graph, int u, int v);
    }

    private static final double INFINITY = Double.POSITIVE_INFINITY;
    private static final List<Map<String, Object>> WALK_LIMITS =
            List.of(Map.of("maxLength", 4), Map.of("maxLength", INFINITY));

    public static final List<Oracle> ALL = List.of(
            ofPairs("commonNeighbors", NeighbourhoodOracles::commonNeighbors),
            ofPairs("jaccard", NeighbourhoodOracles::jaccard).breakingTies(),
            ofPairs("adamicAdar", NeighbourhoodOracles::adamicAdar),
            ofPairs("resourceAllocation", NeighbourhoodOracles::resourceAllocation),
            ofPairs("cosine", NeighbourhoodOracles::cosine).breakingTies(),
            ofPairs("overlap", NeighbourhoodOracles::overlap).breakingTies(),
            ofPairs("preferentialAttachment", NeighbourhoodOracles::preferentialAttachment),
            new Oracle("l3", (g, config) -> NeighbourhoodOracles.l3(g), Accuracy.EXACT, Oracle::zero, List.of()),
            new Oracle(
                    "rp3beta",
                    NeighbourhoodOracles::rp3beta,
                    Accuracy.EXACT,
                    Oracle::zero,
                    List.of(Map.of("alpha", 1, "beta", 0), Map.of("alpha", 0, "beta", 1.5))),
            new Oracle("shortestPath", PathOracles::shortestPath, Accuracy.EXACT, (g, config) -> -INFINITY, List.of())
                    .breakingTies(),
            new Oracle(
                    "katz",
                    PathOracles::katz,
                    Accuracy.RELATIVE,
                    Oracle::zero,
                    List.of(Map.of("beta", 0.01), Map.of("beta", 0.7, "maxLength", 3))),
            new Oracle(
                    "hittingTime",
                    WalkOracles::hittingTime,
                    Accuracy.RELATIVE,
                    (g, config) -> -WalkOracles.walkLimit(g, config),
                    WALK_LIMITS),
            new Oracle(
                    "commuteTime",
                    WalkOracles::commuteTime,
                    Accuracy.RELATIVE,
                    (g, config) -> -2 * WalkOracles.walkLimit(g, config),
                    WALK_LIMITS),
            new Oracle("simRank", WalkOracles::simRank, Accuracy.ABSOLUTE, Oracle::zero, List.of(Map.of("decay", 0.5))),
            new Oracle(
                    "rootedPageRank",
                    WalkOracles::rootedPageRank,
                    Accuracy.RELATIVE,
                    Oracle::zero,
                    List.of(Map.of("dampingFactor", 0.4))),
            new Oracle(
                    "propFlow",
                    PathOracles::propFlow,
                    Accuracy.EXACT,
                    Oracle::zero,
                    List.of(
                            Map.of("maxLength", 1),
                            Map.of("maxLength", 2),
                            Map.of("maxLength", 3),
                            Map.of("maxLength", INFINITY))));

    public static Oracle of(String measure) {
        return ALL.stream()
                .filter(oracle -> oracle.name.equals(measure))
                .findFirst()
                .orElseThrow(() -> new AssertionError("The measure " + measure + " has no oracle"));
    }

    /** The defaults on turn 0, and then each setting of the measure's own keys, round and round. */
    public Map<String, Object> ownKeys(int turn) {
        int setting = turn % (ownKeys.size() + 1);
        return setting == 0 ? Map.of() : ownKeys.get(setting - 1);
    }

    public Oracle within(Accuracy other) {
        return new Oracle(name, formula, other, lowest, ownKeys, breaksTies);
    }

    public Oracle breakingTies() {
        return new Oracle(name, formula, accuracy, lowest, ownKeys, true);
    }

    /** The score of every ordered pair. The diagonal means nothing. */
    public double[][] scores(DenseGraph graph, Map<String, Object> config) {
        return formula.apply(graph, config);
    }

    static double number(Map<String, Object> config, String key, double fallback) {
        return ((Number) config.getOrDefault(key, fallback)).doubleValue();
    }

    private static Oracle ofPairs(String name, PairFormula pair) {
        return new Oracle(
                name,
                (g, config) -> Matrices.of(g.size(), (u, v) -> u == v ? 0 : pair.score(g, u, v)),
                Accuracy.EXACT,
                Oracle::zero,
                List.of());
    }

    private static double zero(DenseGraph graph, Map<String, Object> config) {
        return 0;
    }
}
