package linkpred.server;

import linkpred.server.Installation.Neighbour;

/** One server with authentication on, for all tests that need no special one, because starting it takes seconds. */
public final class SharedServer {
    static final String PASSWORD = "not-the-default";
    static final boolean HAS_APOC = Installation.IS_LTS;

    private static Server server;

    private SharedServer() {}

    public static synchronized Server empty() {
        if (server == null) {
            Installation installation =
                    Server.install().heap("1g").password(PASSWORD).jvmOption("-XX:TieredStopAtLevel=1");
            server = (HAS_APOC ? installation.beside(Neighbour.APOC) : installation).start();
        }
        if (HAS_APOC) {
            server.run("CALL apoc.periodic.list() YIELD name AS job CALL apoc.periodic.cancel(job) YIELD name FINISH");
        }
        server.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS");
        return server;
    }

    public static Server withDemoGraph() {
        Server emptied = empty();
        emptied.run(Script.named("demo"));
        return emptied;
    }
}
