package linkpred.bench;

import static linkpred.bench.Check.EXACT;
import static linkpred.bench.Check.ITERATIVE;
import static linkpred.bench.Datasets.SMALL_AND_LARGE;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The top 10 for one node. Several nodes are asked about in turn, so that no solve is reused. */
final class OneSourceSuite implements Suite {
    private static final int SOURCES = 20;
    private static final int SOLVES = 3;

    /**
     * Adamic/Adar in plain Cypher. It reads each middle node's degree once, from the store's counts, and looks for a
     * known link only after sorting, so for few of the candidates.
     */
    private static final Statement CYPHER = Statement.scoring(Statement.SOURCE + """
            MATCH (node1)-[:LINK]-(middle)
            WITH node1, middle, 1 / log(COUNT { (middle)-[:LINK]-() }) AS weight
            MATCH (middle)-[:LINK]-(node2)
            WITH node1, node2, sum(weight) AS score ORDER BY score DESC
            WITH node1, node2, score WHERE node2 <> node1 AND NOT EXISTS { (node1)-[:LINK]-(node2) }
            WITH node1, node2, score LIMIT 10
            """);

    @Override
    public String name() {
        return "one-source";
    }

    @Override
    public List<Job> jobs() {
        return List.of(
                new Job("one-adamicAdar", SMALL_AND_LARGE, OneSourceSuite::adamicAdar),
                new Job("one-katz", SMALL_AND_LARGE, OneSourceSuite::katz),
                new Job("one-rootedPageRank", SMALL_AND_LARGE, OneSourceSuite::rootedPageRank),
                new Job("one-after-commit", SMALL_AND_LARGE, OneSourceSuite::afterCommit));
    }

    private static Statement topTen(String measure, int source) {
        return Statement.predictFor(source, Map.of("measure", measure));
    }

    private static Function<Database, Task> topTen(String measure, List<Integer> sources) {
        return neo4j -> neo4j.task(sources, source -> topTen(measure, source));
    }

    private static void adamicAdar(Fixture on) {
        List<Integer> sources = on.data.activeNodes(SOURCES);
        on.time(
                "adamicAdar",
                topTen("adamicAdar", sources),
                Peer.of(
                        "Cypher",
                        Check.topK(EXACT),
                        () -> on.neo4j().task(sources, source -> CYPHER.with("source", source))));
    }

    private static void afterCommit(Fixture on) {
        List<Integer> sources = on.data.activeNodes(SOURCES);
        on.time(
                "adamicAdar, after a commit",
                neo4j -> Commits.afterNewLink(neo4j, on.data, sources, source -> topTen("adamicAdar", source)),
                Peer.of(
                        "Cypher",
                        Check.topK(EXACT),
                        () -> Commits.afterNewLink(
                                on.neo4j(), on.data, sources, source -> CYPHER.with("source", source))));
    }

    private static void katz(Fixture on) {
        List<Integer> sources = on.data.activeNodes(SOLVES);
        on.time("katz", topTen("katz", sources), sciPy(on, "walks.katz", sources));
    }

    private static void rootedPageRank(Fixture on) {
        List<Integer> sources = on.data.activeNodes(SOLVES);
        Peer gds = Peer.iterative(
                "GDS", Check.topK(ITERATIVE), 1e-10, tolerance -> on.gds().rootedPageRank(sources, tolerance));
        on.time(
                "rootedPageRank",
                topTen("rootedPageRank", sources),
                sciPy(on, "walks.rooted_page_rank", sources),
                on.data.isSmall() ? new Peer[] {gds} : new Peer[0]);
    }

    private static Peer sciPy(Fixture on, String function, List<Integer> sources) {
        return Peer.iterative(
                "SciPy",
                Check.topK(ITERATIVE),
                1e-4,
                tolerance -> on.python().task(function, sources, 10, tolerance).per(sources.size()));
    }
}
