package linkpred.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import linkpred.server.Artifacts;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs the chosen jobs graph by graph, so that each graph's databases and peers start once. */
@Command(
        name = "src/bench/run",
        sortOptions = false,
        description = "Compares linkpred with its peers, or with an earlier jar.")
public final class Benchmark implements Callable<Integer> {
    static final Path CACHE = Path.of(System.getProperty("bench.cache"));

    /** Where the script was called, before it changed to the project's folder. */
    private static final Path CALLER = Path.of(System.getProperty("bench.caller"));

    /** The suites that run unless others are named. Those that write come after those that only read. */
    private static final List<Suite> TIMED = List.of(
            new TopNSuite(),
            new TopKSuite(),
            new PairsSuite(),
            new MeasuresSuite(),
            new OneSourceSuite(),
            new LearningSuite(),
            ServingSuite.USUAL,
            new StoreSuite(),
            new WorstCaseSuite());

    private static final Suite REGRESSION = new RegressionSuite();

    private static final List<Suite> ALL = Stream.concat(
                    TIMED.stream(),
                    Stream.of(new AccuracySuite(), new PipelineSuite(), ServingSuite.THOROUGH, REGRESSION))
            .toList();

    private record Chosen(Suite suite, Job job) {}

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FOLDER", description = "Edge lists, as NAME.csv.gz.")
    Path folder;

    @Option(names = "--suite", split = ",", paramLabel = "NAME", description = "Only these suites.")
    List<String> suites = List.of();

    @Option(
            names = "--job",
            split = ",",
            paramLabel = "TEXT",
            description = "Only jobs whose names contain one of these.")
    List<String> jobs = List.of();

    @Option(
            names = "--graph",
            split = ",",
            paramLabel = "NAME",
            description = "These graphs, in place of each job's own.")
    List<String> graphs = List.of();

    @Option(names = "--jar", paramLabel = "JAR", description = "Measure this jar, not the one in target.")
    Optional<Path> jar = Optional.empty();

    @Option(
            names = "--baseline",
            paramLabel = "JAR",
            description = "Compare with this jar, not with the peers. The suite is then regression.")
    Optional<Path> baseline = Optional.empty();

    @Option(names = "--ours", description = "Leave the peers out, and with them the checks.")
    boolean onlyOurs;

    @Option(names = "--update", description = "Keep the last run's other rows.")
    boolean update;

    @Option(names = "--publish", description = "Replace these suites' tables in docs/performance.md.")
    boolean publish;

    @Option(names = "--list", description = "List the chosen jobs by graph, and run none.")
    boolean list;

    @Option(names = "--help", usageHelp = true, description = "Show this text.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        require(!publish || (baseline.isEmpty() && !onlyOurs), "--publish needs the peers");
        require(
                !publish || update || (jobs.isEmpty() && graphs.isEmpty()),
                "Publishing part of a table needs --update");
        var datasets = new Datasets(CALLER.resolve(folder));
        Map<String, List<Chosen>> plan = plan();
        if (list) {
            plan.forEach((graph, chosen) -> chosen.forEach(one -> System.out.println(
                    graph + "  " + one.suite().name() + "  " + one.job().name())));
            return 0;
        }
        plan.keySet().forEach(graph -> require(datasets.has(graph), "There is no " + graph + ".csv.gz in " + folder));
        Path ours = jar.map(this::existing).orElseGet(() -> Artifacts.plugin(Path.of(".")));
        Optional<Path> earlier = baseline.map(this::existing);

        var report = new Report(update);
        for (var ofGraph : plan.entrySet()) {
            try (var fixture = new Fixture(datasets.get(ofGraph.getKey()), ours, earlier, !onlyOurs, report)) {
                for (Chosen one : ofGraph.getValue()) {
                    fixture.run(one.suite(), one.job());
                    if (publish) {
                        report.publish(one.suite());
                    }
                }
            }
        }
        List<String> faults = report.faults();
        System.out.println(faults.isEmpty() ? "No job failed." : "Faults:\n" + String.join("\n", faults));
        return faults.isEmpty() ? 0 : 1;
    }

    private Map<String, List<Chosen>> plan() {
        List<String> names = ALL.stream().map(Suite::name).toList();
        require(names.containsAll(suites), "The suites are " + names);
        List<Suite> due = !suites.isEmpty()
                ? ALL.stream().filter(suite -> suites.contains(suite.name())).toList()
                : baseline.isPresent() ? List.of(REGRESSION) : TIMED;
        Map<String, List<Chosen>> plan = new LinkedHashMap<>();
        for (Suite suite : due) {
            for (Job job : suite.jobs()) {
                if (jobs.isEmpty() || jobs.stream().anyMatch(job.name()::contains)) {
                    for (String graph : graphs.isEmpty() ? job.graphs() : graphs) {
                        plan.computeIfAbsent(graph, _ -> new ArrayList<>()).add(new Chosen(suite, job));
                    }
                }
            }
        }
        require(!plan.isEmpty(), "No job's name contains any of " + jobs + "; --list shows them");
        return plan;
    }

    private Path existing(Path file) {
        require(Files.isRegularFile(CALLER.resolve(file)), "There is no file " + file);
        return CALLER.resolve(file);
    }

    private void require(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }
}
