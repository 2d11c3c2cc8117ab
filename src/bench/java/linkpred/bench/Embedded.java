package linkpred.bench;

import static org.neo4j.configuration.GraphDatabaseSettings.DEFAULT_DATABASE_NAME;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import linkpred.store.SnapshotCache;
import linkpred.testing.Plugin;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.dbms.api.DatabaseManagementServiceBuilder;
import org.neo4j.exceptions.KernelException;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Result;
import org.neo4j.kernel.api.procedure.GlobalProcedures;
import org.neo4j.kernel.internal.GraphDatabaseAPI;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;

/** A Neo4j in this JVM, on a copy of one graph's store. It listens on no port. */
final class Embedded implements AutoCloseable {
    /** Procedures that do nothing, to show what Cypher itself costs. */
    public static final class Empty {
        public record Scored(Node node1, Node node2, double score) {}

        @Procedure("bench.nothing")
        public Stream<Scored> nothing() {
            return Stream.empty();
        }

        @Procedure("bench.rows")
        public Stream<Scored> rows(@Name("node") Node node, @Name("count") long count) {
            return Stream.generate(() -> new Scored(node, node, 1)).limit(count);
        }
    }

    private static final List<Class<?>> PLUGIN = Plugin.classes();

    private final DatabaseManagementService service;
    private final GraphDatabaseAPI database;
    private final Stopwatch stopwatch;

    Embedded(Dataset data, Path home, Stopwatch stopwatch) {
        this.stopwatch = stopwatch;
        Stores.copy(data, home.resolve("data"));
        service = new DatabaseManagementServiceBuilder(home)
                .setConfig(GraphDatabaseSettings.udc_enabled, false)
                .setConfig(GraphDatabaseSettings.preallocate_logical_logs, false)
                .setConfig(GraphDatabaseSettings.transaction_monitor_check_interval, Duration.ofMillis(50))
                .setConfig(GraphDatabaseSettings.procedure_unrestricted, List.of("gds.*"))
                .setConfig(GraphDatabaseSettings.pagecache_memory, 1L << 30)
                .build();
        database = (GraphDatabaseAPI) service.database(DEFAULT_DATABASE_NAME);
        install(PLUGIN);
        install(List.of(Empty.class));
    }

    void install(List<Class<?>> classes) {
        GlobalProcedures procedures = database.getDependencyResolver().resolveDependency(GlobalProcedures.class);
        try {
            for (Class<?> calls : classes) {
                procedures.registerProcedure(calls);
                procedures.registerFunction(calls);
            }
        } catch (KernelException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Runs a statement whose result is of no interest. */
    void run(String cypher) {
        database.executeTransactionally(cypher);
    }

    Answer answer(Statement statement) {
        return once(statement).answer();
    }

    double seconds(Statement statement) {
        return Stopwatch.seconds(() -> execute(
                statement.timed(), statement.parameters(), stopwatch.effort().hardCap()));
    }

    /** The time of a first and only run. */
    Outcome once(Statement statement) {
        return once(statement, stopwatch.effort().hardCap());
    }

    Outcome once(Statement statement, double cap) {
        double start = Stopwatch.now();
        Answer answer = execute(statement.answering(), statement.parameters(), cap);
        return Outcome.of(Stopwatch.now() - start, answer);
    }

    /** The steady time of the runs after the first, unless that one was very slow. */
    Outcome warm(Statement statement) {
        return repeated(() -> {}, statement);
    }

    /** The same, with nothing cached but the store's pages. */
    Outcome cold(Statement statement) {
        return repeated(SnapshotCache::clear, statement);
    }

    /** The same, with something done off the clock before each run. */
    Outcome repeated(Runnable before, Statement statement) {
        before.run();
        Outcome first = once(statement);
        if (first.value() > stopwatch.effort().hardCap() / 10) {
            return first;
        }
        double seconds = stopwatch.steady(() -> {
            before.run();
            return seconds(statement);
        });
        return Outcome.of(seconds, first.answer());
    }

    private Answer execute(String cypher, Map<String, Object> parameters, double cap) {
        double start = Stopwatch.now();
        try {
            return database.executeTransactionally(
                    cypher, parameters, Embedded::numbers, Duration.ofMillis((long) (cap * 1e3)));
        } catch (RuntimeException e) {
            double seconds = Stopwatch.now() - start;
            throw seconds >= cap ? new Stopwatch.Capped(cap, seconds) : e;
        }
    }

    private static Answer numbers(Result result) {
        List<String> columns = result.columns();
        var cells = new DoubleArrayList();
        result.accept(row -> {
            columns.forEach(column -> cells.add(row.getNumber(column).doubleValue()));
            return true;
        });
        return new Answer(columns.size(), cells.toDoubleArray());
    }

    @Override
    public void close() {
        service.shutdown();
    }
}
