package linkpred.run;

/** The limits that all calls share. An operator may change them with system properties; none is needed. */
public final class Settings {
    private static final long HEAP = Runtime.getRuntime().maxMemory();
    /** About what an idle Neo4j holds, which matters on a small heap. */
    private static final long SERVER_BYTES = 64L << 20;

    /** The size of the one thread pool, and the most threads that a call uses. */
    public static final int THREADS = Math.max(
            1, Integer.getInteger("linkpred.threads", Runtime.getRuntime().availableProcessors()));

    /** What the cached graphs of all databases may hold together. */
    public static final long CACHE_BYTES = Long.getLong("linkpred.cacheMegabytes", (HEAP / 4) >> 20) << 20;

    /** What all running calls may hold together. The cache gives way to them, as large arrays need a heap with room to spare. */
    public static final long CALL_BYTES =
            Long.getLong("linkpred.callMegabytes", ((HEAP - Math.min(HEAP / 2, SERVER_BYTES)) * 45 / 100) >> 20) << 20;

    /** The estimated work, in steps of about a nanosecond, above which a call is refused. */
    public static final double MOST_STEPS = Long.getLong("linkpred.maxSeconds", 400) * 1e9 * THREADS;

    private Settings() {}
}
