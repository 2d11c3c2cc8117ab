package linkpred.server;

import java.util.List;
import org.neo4j.driver.exceptions.ClientException;

/** One server with authentication on, for all tests that need no special one, because starting it takes seconds. */
public final class SharedServer {
    static final String PASSWORD = "not-the-default";

    private static Server server;

    private SharedServer() {}

    private static synchronized Server get() {
        if (server == null) {
            server = Server.install()
                    .heap("1g")
                    .password(PASSWORD)
                    .jvmOption("-XX:TieredStopAtLevel=1")
                    .otherPlugins(List.of(Scheduler.jar()))
                    .start();
        }
        return server;
    }

    public static Server empty() {
        get().run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS");
        return get();
    }

    public static Server withDemoGraph() {
        empty().run(Script.named("demo"));
        return get();
    }

    /** Makes Cypher 5 or 25 the language of statements that name none. A server starts with 5. */
    static void defaultTo(int cypher) {
        get().run("ALTER DATABASE neo4j SET DEFAULT LANGUAGE CYPHER " + cypher);
        Background.await("Cypher " + cypher, () -> speaksCypher25() == (cypher == 25));
    }

    private static boolean speaksCypher25() {
        try {
            get().run("LET one = 1 RETURN one");
            return true;
        } catch (ClientException _) {
            return false;
        }
    }
}
