package linkpred.oracle;

import java.util.List;
import java.util.Map;

/** A score on a graph small enough to check by hand. The oracles and the plugin are both held to these. */
public record KnownScore(String graph, String measure, String from, String to, Map<String, Object> keys, double score) {
    private static final double NEVER = Double.NEGATIVE_INFINITY;
    private static final Map<String, Object> DEFAULTS = Map.of();
    private static final Map<String, Object> DIRECTED = Map.of("directed", true);
    private static final Map<String, Object> FULL_WALK = Map.of("directed", true, "maxLength", -NEVER);
    private static final Map<String, Object> THREE_STEPS = Map.of("beta", 0.1, "maxLength", 3);
    private static final Map<String, Object> WEIGHTED = Map.of("relationshipWeightProperty", "weight");
    private static final Map<String, Object> WEIGHTED_ARROWS =
            Map.of("relationshipWeightProperty", "weight", "directed", true);

    /** a and b share y and z, whose strengths are 5 and 9. s(a) is 6 and s(b) is 7. */
    private static final String SHARED = "a-y*1 b-y*4 a-z*3 b-z*3 z-c*3 a-x*2";
    /** One walk from u to j, through strengths of 4 and 9. s(j) is 16 and s(u) is 1. */
    private static final String SHOP = "u-i*1 v-i*3 v-j*6 w-j*10";

    private static final String DIAMOND = "a-b a-c b-d c-d d-e e-f e-g";
    private static final String TWENTY = "a-b b-c c-d d-e e-f f-g g-h h-i i-j j-k k-l l-m m-n n-o o-p p-q q-r r-s s-t";

    private static Map<String, Object> weighted(String key, Object value, String otherKey, Object otherValue) {
        return Map.of("relationshipWeightProperty", "weight", key, value, otherKey, otherValue);
    }

    public static List<KnownScore> all() {
        return List.of(
                new KnownScore("a-b b-b", "commonNeighbors", "a", "b", DEFAULTS, 0),
                new KnownScore("a-b b-b", "commonNeighbors", "b", "a", DEFAULTS, 0),
                new KnownScore("a-z a-z b-z", "commonNeighbors", "a", "b", DEFAULTS, 1),
                new KnownScore("a-z a-z b-z", "jaccard", "a", "b", DEFAULTS, 1),
                new KnownScore("a-z a-z b-z", "adamicAdar", "a", "b", DEFAULTS, 1 / Math.log(2)),
                new KnownScore("a>z z>b z>y", "adamicAdar", "a", "b", DIRECTED, 1 / Math.log(3)),
                new KnownScore("a>z z>b z>y", "adamicAdar", "b", "a", DIRECTED, 0),
                new KnownScore("a b", "jaccard", "a", "b", DEFAULTS, 0),
                new KnownScore("a b", "cosine", "a", "b", DEFAULTS, 0),
                new KnownScore("a b", "overlap", "a", "b", DEFAULTS, 0),
                new KnownScore("a-b b-c", "katz", "a", "c", Map.of("beta", 0.1), 1.0 / 98),
                new KnownScore("a-b b-c", "katz", "a", "c", Map.of("beta", 1, "maxLength", 2), 1),
                new KnownScore(DIAMOND, "katz", "a", "e", THREE_STEPS, 0.002),
                new KnownScore(DIAMOND, "katz", "e", "a", THREE_STEPS, 0.002),
                new KnownScore(TWENTY, "katz", "a", "t", Map.of("beta", 0.001, "maxLength", 19), 1e-57),
                // The walks a-b-c, and each return to b on the way multiplies them by 0.1² (2² + 1²).
                new KnownScore("a-b*2 b-c*1", "katz", "a", "c", weighted("beta", 0.1, "tolerance", 1e-7), 0.02 / 0.95),
                new KnownScore("a-b*2 b-c*1", "katz", "a", "c", weighted("beta", 0.1, "maxLength", 4), 0.02 * 1.05),
                // Between two restarts a walk makes 2 visits, 2/3 of one to b, and goes on from there by weight.
                new KnownScore(
                        "a-b*2 b-c*1",
                        "rootedPageRank",
                        "a",
                        "c",
                        weighted("dampingFactor", 0.5, "tolerance", 1e-7),
                        1.0 / 18),
                new KnownScore(
                        "a-b*2 b-c*1",
                        "rootedPageRank",
                        "c",
                        "a",
                        weighted("dampingFactor", 0.5, "tolerance", 1e-7),
                        1.0 / 9),
                // Two steps for each try, which succeeds with a chance of 1/3, or on the way back 2/3.
                new KnownScore("a-b*2 b-c*1", "hittingTime", "a", "c", WEIGHTED, -6),
                new KnownScore("a-b*2 b-c*1", "hittingTime", "c", "a", WEIGHTED, -3),
                new KnownScore(
                        "a>b*1 b>c*3 b>d*1",
                        "hittingTime",
                        "a",
                        "c",
                        weighted("directed", true, "maxLength", 4),
                        -(0.75 * 2 + 0.25 * 4)),
                // The volume times the resistance: 1/2 + 1 in series, and in the triangle beside 1/4.
                new KnownScore("a-b*2 b-c*1", "commuteTime", "a", "c", WEIGHTED, -6 * 1.5),
                new KnownScore("a-b*2 b-c*1 a-c*4", "commuteTime", "a", "c", WEIGHTED, -14 / (1 / 1.5 + 4)),
                new KnownScore(
                        "x>a*3 y>a*1 x>b*1 y>b*4",
                        "simRank",
                        "a",
                        "b",
                        weighted("directed", true, "decay", 0.5),
                        0.5 * (0.75 * 0.2 + 0.25 * 0.8)),
                // S(a, c) = 0.8 (1/4 + 3/4 S(b, d)) and S(b, d) = 0.8 (1/3 + 2/3 S(a, c)).
                new KnownScore("a-b*2 b-c*1 c-d*3", "simRank", "a", "c", WEIGHTED, 9.0 / 17),
                new KnownScore("a-b b-c c-d", "hittingTime", "a", "d", DEFAULTS, -9),
                new KnownScore("a-b b-c c-d", "commuteTime", "a", "d", DEFAULTS, -18),
                new KnownScore("a-b b-c c-d", "simRank", "a", "d", DEFAULTS, 0),
                new KnownScore("a-b b-c c-d", "simRank", "a", "c", DEFAULTS, 2.0 / 3),
                new KnownScore("a-b b-c", "hittingTime", "a", "b", DEFAULTS, -1),
                new KnownScore("a-b b-c", "hittingTime", "b", "a", DEFAULTS, -3),
                new KnownScore("a-b c-d", "shortestPath", "a", "c", DEFAULTS, NEVER),
                new KnownScore("a-b c-d", "hittingTime", "a", "c", DEFAULTS, NEVER),
                new KnownScore("a-b c-d", "commuteTime", "a", "c", DEFAULTS, NEVER),
                new KnownScore("a-b c-d", "commuteTime", "a", "b", DEFAULTS, -2),
                new KnownScore("a-b c-d", "katz", "a", "c", DEFAULTS, 0),
                new KnownScore("a>b b>c b>d", "hittingTime", "a", "c", Map.of("directed", true, "maxLength", 4), -3),
                new KnownScore("a>b b>c b>d", "hittingTime", "a", "c", FULL_WALK, NEVER),
                new KnownScore("a>b b>c c>a", "hittingTime", "a", "c", FULL_WALK, -2),
                new KnownScore("a>b b>c c>a", "commuteTime", "a", "c", FULL_WALK, -3),
                new KnownScore("u>p u>q p>s q>t t>q s>u", "simRank", "p", "q", DIRECTED, 0.413551),
                new KnownScore("a-b b-c", "rootedPageRank", "a", "c", DEFAULTS, 0.85 * 0.85 / 2 / 1.85),
                new KnownScore("a-b a-c b-c b-d", "propFlow", "a", "d", DEFAULTS, 1.0 / 6),
                new KnownScore("a-b a-c b-c b-d", "propFlow", "a", "c", DEFAULTS, 2.0 / 3),
                new KnownScore("u-i v-i v-j", "l3", "u", "j", DEFAULTS, 0.5),
                new KnownScore("u-i v-i v-j", "rp3beta", "u", "j", Map.of("alpha", 0.5, "beta", 0), 0.5),
                new KnownScore("u-i v-i v-j w-j x-j", "rp3beta", "u", "j", Map.of("alpha", 1, "beta", 1), 1.0 / 12),
                new KnownScore("u-i v-i v-j w-j x-j", "rp3beta", "j", "u", Map.of("alpha", 1, "beta", 1), 1.0 / 4),
                new KnownScore(
                        "u>a a>b b>v w>v v>x",
                        "rp3beta",
                        "u",
                        "v",
                        Map.of("directed", true, "alpha", 1, "beta", 1),
                        1.0 / 8),
                new KnownScore(SHARED, "commonNeighbors", "a", "b", WEIGHTED, 2.5 + 3),
                new KnownScore(SHARED, "adamicAdar", "a", "b", WEIGHTED, 2.5 / Math.log(2) + 3 / Math.log(3)),
                new KnownScore(SHARED, "resourceAllocation", "a", "b", WEIGHTED, 2.5 / 5 + 3.0 / 9),
                new KnownScore(SHARED, "jaccard", "a", "b", WEIGHTED, (1.0 + 3) / (4 + 3 + 2)),
                new KnownScore(SHARED, "cosine", "a", "b", WEIGHTED, (4 + 9) / (Math.sqrt(14) * 5)),
                new KnownScore(SHARED, "overlap", "a", "b", WEIGHTED, (1.0 + 3) / 6),
                new KnownScore(SHARED, "preferentialAttachment", "a", "b", WEIGHTED, 42),
                new KnownScore(SHARED, "shortestPath", "a", "b", WEIGHTED, -2.0 / 3),
                // y and z pass on 4/5 of 1/6 and 3/9 of 3/6.
                new KnownScore(SHARED, "propFlow", "a", "b", WEIGHTED, 2.0 / 15 + 1.0 / 6),
                new KnownScore("a-z*1 a-z*2 b-z*5", "commonNeighbors", "a", "b", WEIGHTED, 4),
                new KnownScore("a>z*2 z>b*4 b>z*6", "resourceAllocation", "a", "b", WEIGHTED_ARROWS, 3.0 / 12),
                new KnownScore("a>z*2 z>b*4 b>z*6", "preferentialAttachment", "a", "b", WEIGHTED_ARROWS, 8),
                new KnownScore(SHOP, "l3", "u", "j", WEIGHTED, 18.0 / 6),
                new KnownScore(SHOP, "rp3beta", "u", "j", weighted("alpha", 1, "beta", 0.5), 18.0 / 36 / 4),
                new KnownScore(SHOP, "rp3beta", "j", "u", weighted("alpha", 1, "beta", 0.5), 18.0 / 36),
                new KnownScore("a:P-x:Q x-b:P", "commonNeighbors", "a", "b", Map.of("nodeLabels", "P"), 0));
    }
}
