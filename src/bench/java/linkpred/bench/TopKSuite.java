package linkpred.bench;

import static linkpred.bench.Check.EXACT;
import static linkpred.bench.Datasets.SMALL_AND_LARGE;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The best links of every node. */
final class TopKSuite implements Suite {
    @Override
    public String name() {
        return "top-k";
    }

    @Override
    public List<Job> jobs() {
        return List.of(
                new Job(
                        "all-adamicAdar",
                        SMALL_AND_LARGE,
                        on -> on.time("10 by adamicAdar", topTen("adamicAdar"), sciPy(on, "adamicAdar"))),
                new Job("all-jaccard", SMALL_AND_LARGE, TopKSuite::jaccard),
                new Job("all-rp3beta", List.of(Datasets.SHOP), TopKSuite::rp3beta));
    }

    private static Function<Database, Task> topTen(String measure) {
        return neo4j -> neo4j.task(Statement.predict(Map.of("measure", measure, "topK", 10)));
    }

    private static Peer sciPy(Fixture on, String measure) {
        return Peer.of("SciPy", Check.topK(EXACT), () -> on.python().task("products.top_k", measure, 10));
    }

    private static void jaccard(Fixture on) {
        Peer gds = Peer.of(
                "GDS", Check.topKWithKnown(on.data, EXACT), () -> on.gds().nodeSimilarity());
        on.time(
                "10 by jaccard",
                topTen("jaccard"),
                sciPy(on, "jaccard"),
                on.data.isSmall() ? new Peer[] {gds} : new Peer[0]);
    }

    /** The peer is allowed single precision, which is quicker. */
    private static void rp3beta(Fixture on) {
        double alpha = 0.7;
        double beta = 0.3;
        Statement top = Statement.predict(Map.of(
                "measure", "rp3beta", "alpha", alpha, "beta", beta, "sources", "User", "targets", "Item", "topK", 20));
        on.time(
                "20 by rp3beta",
                neo4j -> neo4j.task(top),
                Peer.of(
                        "SciPy",
                        Check.topK(new Check.Tolerance(1e-5, 0)),
                        () -> on.python().task("shops.rp3beta", alpha, beta, 20)));
    }
}
