package linkpred.server;

/** One server with authentication on, for all tests that need no special one, because starting it takes seconds. */
public final class SharedServer {
    static final String PASSWORD = "not-the-default";

    private static Server server;

    private SharedServer() {}

    public static synchronized Server empty() {
        if (server == null) {
            server = Server.install()
                    .heap("1g")
                    .password(PASSWORD)
                    .jvmOption("-XX:TieredStopAtLevel=1")
                    .start();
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
