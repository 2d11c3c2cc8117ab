package linkpred.testing;

import java.util.List;
import java.util.Map;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.configuration.connectors.BoltConnector;
import org.neo4j.fleetmanagement.FleetManagementSettings;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.harness.Neo4j;
import org.neo4j.harness.Neo4jBuilder;
import org.neo4j.harness.Neo4jBuilders;
import org.neo4j.server.configuration.ServerSettings;

/** One in-process Neo4j with the plugin, shared by all tests because starting one takes seconds. */
public final class Database {
    private static Neo4j neo4j;

    private Database() {}

    /** The shared database, with nothing in it. */
    public static GraphDatabaseService empty() {
        run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 2000 ROWS");
        return get();
    }

    public static synchronized GraphDatabaseService get() {
        if (neo4j == null) {
            neo4j = builder().build();
            Runtime.getRuntime().addShutdownHook(new Thread(neo4j::close));
        }
        return neo4j.defaultDatabaseService();
    }

    /** A Neo4j with the plugin that listens on no port and reports to nobody. */
    public static Neo4jBuilder builder() {
        Neo4jBuilder builder = Neo4jBuilders.newInProcessBuilder()
                .withDisabledServer()
                .withConfig(BoltConnector.enabled, false)
                .withConfig(GraphDatabaseSettings.udc_enabled, false)
                .withConfig(FleetManagementSettings.fleet_manager_enabled, false)
                .withConfig(BoltConnector.enable_discovery, false)
                .withConfig(ServerSettings.allow_telemetry, false)
                .withConfig(GraphDatabaseSettings.preallocate_logical_logs, false)
                .withConfig(GraphDatabaseSettings.pagecache_memory, 512L << 20);
        for (Class<?> calls : Plugin.classes()) {
            builder = builder.withProcedure(calls).withFunction(calls);
        }
        return builder;
    }

    public static List<Map<String, Object>> run(String cypher) {
        return run(cypher, Map.of());
    }

    /** Runs a statement in a transaction of its own. */
    public static List<Map<String, Object>> run(String cypher, Map<String, Object> parameters) {
        return get().executeTransactionally(
                        cypher, parameters, result -> result.stream().toList());
    }
}
