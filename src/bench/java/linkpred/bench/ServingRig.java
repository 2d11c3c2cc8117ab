package linkpred.bench;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;

/** A real server with models, an application that asks for one random node's top 10, and a writer that adds links. */
final class ServingRig implements AutoCloseable {
    private static final int BLOCK = 100;
    private static final int CLIENTS = 8;
    private static final int COMMITS_PER_SECOND = 100;
    private static final int CHECKED_SOURCES = 50;

    private static final String ASK = """
            MATCH (source) WHERE id(source) = $source
            CALL linkpred.predict({model: $model, sources: source, blockedBy: $blockedBy}) YIELD node2, score
            RETURN id(node2), score""";

    private static final String LINK = """
            MATCH (a), (b) WHERE id(a) = $source AND id(b) = $target CREATE (a)-[:LINK {time: $time}]->(b)""";

    /** A team is named after a neighbour, so that the properties say something and training keeps them. */
    private static final String PROPERTIES = """
            MATCH (n) CALL (n) {
              OPTIONAL MATCH (n)--(other) WITH n, min(id(other)) AS team
              SET n.team = 't' + team, n.taste = [i IN range(1, 16) | sin(coalesce(team, 0) * i) + sin(id(n) * i)]
            } IN TRANSACTIONS OF 5000 ROWS""";

    enum Variant {
        PLAIN("plain", Map.of()),
        TIME("time", Map.of("timeProperty", "time")),
        PROPERTIES("properties", Map.of("nodeProperties", List.of("team", "taste"))),
        BOTH("time and properties", Map.of("timeProperty", "time", "nodeProperties", List.of("team", "taste")));

        final String label;

        @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
        final Map<String, Object> keys;

        Variant(String label, Map<String, Object> keys) {
            this.label = label;
            this.keys = keys;
        }
    }

    /** Seconds for each request. */
    record Latencies(DoubleArrayList seconds) {
        Latencies() {
            this(new DoubleArrayList());
        }

        double quantile(double share) {
            seconds.sort(null);
            return seconds.getDouble((int) (share * (seconds.size() - 1)));
        }
    }

    private final Dataset data;
    private final Path jar;
    private final Remote remote;
    private final Session session;
    private final AtomicLong now;
    private final long timeStep;
    private boolean hasProperties;
    private int blockingTypes;

    ServingRig(Dataset data, Path jar) {
        this.data = data;
        this.jar = jar;
        remote = new Remote(data, jar, "2g");
        session = remote.server.driver().session();
        var times = Arrays.stream(data.times).summaryStatistics();
        now = new AtomicLong(times.getMax());
        timeStep = 1 + (times.getMax() - times.getMin()) / data.size();
    }

    private void prepare(Variant variant) {
        if (!hasProperties && variant.keys.containsKey("nodeProperties")) {
            session.run(PROPERTIES).consume();
            hasProperties = true;
        }
    }

    /** Where the model that a jar trains on a graph is kept, as training takes longer than all the timing. */
    static Path modelFile(Dataset data, Path jar, Variant variant) {
        try {
            int content = Arrays.hashCode(Files.readAllBytes(jar));
            return Files.createDirectories(Benchmark.CACHE.resolve("models"))
                    .resolve(data.name + "-" + variant + "-" + Integer.toHexString(content) + ".json");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Trains the model, or imports it if this jar has trained it before. Returns its file. */
    Path train(Variant variant) {
        Path file = modelFile(data, jar, variant);
        if (Files.exists(file)) {
            load(variant, file);
            return file;
        }
        prepare(variant);
        remote.answer(Statement.train(Statement.plus(variant.keys, Map.of("model", variant.name()))));
        Record exported = session.run("CALL linkpred.exportModel($model)", Map.of("model", variant.name()))
                .single();
        try {
            return Files.writeString(file, exported.get("json").asString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void load(Variant variant, Path file) {
        prepare(variant);
        try {
            session.run(
                            "CALL linkpred.importModel($model, $json)",
                            Map.of("model", variant.name(), "json", Files.readString(file)))
                    .consume();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Record> ask(Session client, Variant variant, int source, List<String> blockedBy) {
        return client.run(ASK, Map.of("model", variant.name(), "source", source, "blockedBy", blockedBy))
                .list();
    }

    List<Integer> topTen(Variant variant, int source) {
        return ask(session, variant, source, List.of()).stream()
                .map(row -> row.get(0).asInt())
                .toList();
    }

    private void link(Session client, int source, int target) {
        client.run(LINK, Map.of("source", source, "target", target, "time", now.addAndGet(timeStep)))
                .consume();
    }

    /** The same nodes for the same seed. */
    int[] sources(long seed) {
        return new SplittableRandom(seed).ints(BLOCK, 0, data.nodeCount).toArray();
    }

    void askQuietly(Variant variant, int[] sources, Latencies times) {
        for (int source : sources) {
            times.seconds.add(Stopwatch.seconds(() -> ask(session, variant, source, List.of())));
        }
    }

    /** Each source takes up its best suggestion, which is the commit that changes most of what its next answer reads. */
    void askAfterCommits(Variant variant, int[] sources, Latencies times) {
        List<List<Integer>> before = IntStream.of(sources)
                .mapToObj(source -> topTen(variant, source))
                .toList();
        for (int i = 0; i < sources.length; i++) {
            int source = sources[i];
            int target = before.get(i).isEmpty() ? source : before.get(i).getFirst();
            link(session, source, target);
            double start = Stopwatch.now();
            List<Integer> after = topTen(variant, source);
            times.seconds.add(Stopwatch.now() - start);
            if (after.contains(target)) {
                throw new IllegalStateException("Node " + source + " is still offered " + target);
            }
        }
    }

    /** How many requests eight clients get answered in so many seconds. */
    long throughput(Variant variant, double seconds, boolean withWriter) {
        AtomicLong answered = new AtomicLong();
        double start = Stopwatch.now();
        List<Runnable> parties = new ArrayList<>();
        for (int client = 0; client < CLIENTS; client++) {
            parties.add(() -> {
                try (Session own = remote.server.driver().session()) {
                    while (Stopwatch.now() < start + seconds) {
                        ask(own, variant, ThreadLocalRandom.current().nextInt(data.nodeCount), List.of());
                        answered.incrementAndGet();
                    }
                }
            });
        }
        if (withWriter) {
            parties.add(() -> writeSteadily(start, seconds));
        }
        try (var threads = Executors.newFixedThreadPool(parties.size())) {
            parties.stream()
                    .map(party -> CompletableFuture.runAsync(party, threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        return answered.get();
    }

    private void writeSteadily(double start, double seconds) {
        var random = ThreadLocalRandom.current();
        try (Session own = remote.server.driver().session()) {
            for (double due = start; Stopwatch.now() < start + seconds; due += 1.0 / COMMITS_PER_SECOND) {
                LockSupport.parkNanos((long) (1e9 * (due - Stopwatch.now())));
                link(own, random.nextInt(data.nodeCount), random.nextInt(data.nodeCount));
            }
        }
    }

    /** Blocking by a type that no relationship has is the same graph under another name, so it is read anew. */
    void requireAnswersOfNewSnapshot(Variant variant) {
        String unused = "UNUSED_" + blockingTypes++;
        session.run("CALL db.createRelationshipType($type)", Map.of("type", unused))
                .consume();
        for (int source : Arrays.copyOf(sources(blockingTypes), CHECKED_SOURCES)) {
            if (!ask(session, variant, source, List.of()).equals(ask(session, variant, source, List.of(unused)))) {
                throw new IllegalStateException("The rows of node " + source + " depend on what was cached");
            }
        }
    }

    @Override
    public void close() {
        session.close();
        remote.close();
    }
}
