package linkpred.bench;

import static org.neo4j.configuration.GraphDatabaseSettings.DEFAULT_DATABASE_NAME;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import linkpred.server.Installation;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.configuration.connectors.BoltConnector;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.dbms.api.DatabaseManagementServiceBuilder;
import org.neo4j.fleetmanagement.FleetManagementSettings;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Result;
import org.neo4j.kernel.api.exceptions.Status;
import org.neo4j.server.configuration.ServerSettings;

/**
 * A Neo4j in this JVM, which listens on no port and reports to nobody. It loads the plugin from its own plugins folder,
 * so two releases of the plugin can run side by side.
 */
final class Embedded implements Database {
    private final Path home;
    private final DatabaseManagementService service;
    private final GraphDatabaseService database;

    Embedded(Dataset data, Path jar) {
        home = Stores.home(data, Installation.VERSION);
        try {
            Files.copy(jar, Files.createDirectory(home.resolve("plugins")).resolve("linkpred.jar"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        service = new DatabaseManagementServiceBuilder(home)
                .setConfig(BoltConnector.enabled, false)
                .setConfig(GraphDatabaseSettings.udc_enabled, false)
                .setConfig(ServerSettings.allow_telemetry, false)
                .setConfig(FleetManagementSettings.fleet_manager_enabled, false)
                .setConfig(BoltConnector.enable_discovery, false)
                .setConfig(GraphDatabaseSettings.preallocate_logical_logs, false)
                .setConfig(GraphDatabaseSettings.pagecache_memory, 1L << 30)
                .build();
        database = service.database(DEFAULT_DATABASE_NAME);
    }

    @Override
    public Answer run(String cypher, Map<String, Object> parameters) {
        try {
            return database.executeTransactionally(cypher, parameters, Embedded::numbers, TIMEOUT);
        } catch (RuntimeException e) {
            Throwable root = ExceptionUtils.getRootCause(e);
            throw root instanceof Status.HasStatus error && error.status() == Status.Statement.ArgumentError
                    ? new Refused(root)
                    : e;
        }
    }

    private static Answer numbers(Result result) {
        List<String> columns = result.columns();
        var cells = new DoubleArrayList();
        result.accept(row -> {
            columns.forEach(
                    column -> cells.add(row.get(column) instanceof Number number ? number.doubleValue() : Double.NaN));
            return true;
        });
        return columns.isEmpty() ? Answer.EMPTY : new Answer(columns.size(), cells.toDoubleArray());
    }

    @Override
    public void close() {
        service.shutdown();
        Stores.delete(home);
    }
}
