package linkpred.bench;

import static linkpred.bench.Datasets.SMALL_AND_LARGE;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** What each measure costs, for one node and for the whole graph. */
final class MeasuresSuite implements Suite {
    /** The measures that look at most three steps far. */
    static final List<String> LOCAL = List.of(
            "commonNeighbors",
            "jaccard",
            "adamicAdar",
            "resourceAllocation",
            "cosine",
            "overlap",
            "preferentialAttachment",
            "l3",
            "rp3beta",
            "shortestPath");

    static final List<String> ALL = Stream.concat(
                    LOCAL.stream(),
                    Stream.of("katz", "hittingTime", "commuteTime", "simRank", "rootedPageRank", "propFlow"))
            .toList();

    private static final String ONE_NODE = "One node";
    private static final String TOP_N = "Top 100";

    @Override
    public String name() {
        return "measures";
    }

    @Override
    public Stopwatch stopwatch() {
        return Stopwatch.QUICK;
    }

    @Override
    public List<Job> jobs() {
        return ALL.stream()
                .map(measure -> new Job("cost-" + measure, SMALL_AND_LARGE, on -> {
                    Map<String, Object> config = Map.of("measure", measure);
                    List<Integer> sources = on.data.activeNodes(5);
                    time(on, ONE_NODE, neo4j -> neo4j.task(sources, source -> Statement.predictFor(source, config)));
                    if (on.data.isSmall()) {
                        time(on, TOP_N, neo4j -> neo4j.task(Statement.predict(config)));
                    }
                }))
                .toList();
    }

    private static void time(Fixture on, String shape, Function<Database, Task> job) {
        try {
            on.time(shape, job, Check.SAME_SIZE);
        } catch (Database.Refused _) {
            on.record(shape, "refused");
        }
    }

    /** A line for each measure, and a column for each graph and shape. A job that failed left a shape without a row. */
    @Override
    public String table(List<Row> rows) {
        return Report.markdown(
                line("Measure", (graph, shape) -> shape + ", " + graph),
                ALL.stream()
                        .map(measure -> line(
                                measure,
                                (graph, shape) -> rows.stream()
                                        .filter(row -> row.job().equals("cost-" + measure)
                                                && row.graph().equals(graph))
                                        .filter(row -> row.label().equals(shape)
                                                || !row.fault().isEmpty())
                                        .map(Report::ours)
                                        .findFirst()
                                        .orElse(""))));
    }

    private static List<String> line(String first, BiFunction<String, String, String> cell) {
        return List.of(
                first,
                cell.apply(Datasets.SMALL, ONE_NODE),
                cell.apply(Datasets.LARGE, ONE_NODE),
                cell.apply(Datasets.SMALL, TOP_N));
    }
}
