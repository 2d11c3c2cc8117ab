package linkpred.bench;

import static linkpred.bench.Datasets.SMALL_AND_LARGE;

import java.util.List;
import java.util.Map;

/** The best links of the whole graph. */
final class TopNSuite implements Suite {
    @Override
    public String name() {
        return "top-n";
    }

    @Override
    public List<Job> jobs() {
        return List.of(job("adamicAdar", 1000), job("jaccard", 1000), job("adamicAdar", 100_000));
    }

    private static Job job(String measure, int count) {
        Statement top = Statement.predict(Map.of("measure", measure, "topN", count));
        return new Job(
                "top-" + count + "-" + measure,
                SMALL_AND_LARGE,
                on -> on.time(
                        Row.digits(count, 6) + " by " + measure,
                        neo4j -> neo4j.task(top),
                        Peer.of(
                                "SciPy",
                                Check.topN(Check.EXACT),
                                () -> on.python().task("products.top_n", measure, count))));
    }
}
