package linkpred.store;

import static linkpred.testing.Database.run;
import static linkpred.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import linkpred.learn.StoredModel;
import linkpred.learn.Worlds;
import linkpred.learn.format.ModelFormat;
import linkpred.testing.Database;
import linkpred.testing.Jobs;
import linkpred.testing.Notation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.graphdb.Transaction;
import org.neo4j.internal.kernel.api.security.AccessMode;
import org.neo4j.internal.kernel.api.security.StaticAccessMode;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.kernel.impl.coreapi.InternalTransaction;
import org.neo4j.kernel.internal.GraphDatabaseAPI;
import org.neo4j.kernel.internal.event.GlobalTransactionEventListeners;

/** A call gets the model that its transaction sees in the store, whatever is cached, and without reading it all. */
class ModelsTest {
    private static final String PREDICT = """
            MATCH (a {name: 'a'}), (d {name: 'd'})
            CALL linkpred.predict({model: 'm', pairs: [[a, d]]}) YIELD score RETURN score""";
    private static final String SET = "MATCH (m:LinkpredModel {name: 'm'}) SET m.json = $json";
    private static final String IMPORT = "CALL linkpred.importModel('m', $json)";

    @BeforeEach
    void storeAModel() {
        Notation.create("a-b b-c c-a c-d");
        run(IMPORT, version(0));
        assertThat(committedVersion()).isZero();
    }

    /** A model with no features, whose log-odds tell which it is. */
    private static Map<String, Object> version(int number) {
        return Map.of("json", """
                {"format": 1, "config": {}, "sided": false, "types": [], "bias": -%d, "features": [], "trees": [],
                 "report": {"metrics": {}, "baseline": {}, "features": [], "dropped": []}}""".formatted(number));
    }

    private static int versionIn(Transaction transaction) {
        double score = (double)
                transaction.execute(PREDICT).stream().toList().getFirst().get("score");
        return (int) Math.round(Math.log((1 - score) / score));
    }

    private static int committedVersion() {
        try (Transaction transaction = Database.get().beginTx()) {
            return versionIn(transaction);
        }
    }

    @Test
    void followsEveryChangeToTheNodeThroughCommitsAndRollbacks() {
        List<String> changes = List.of(
                SET,
                "MATCH (m:LinkpredModel) SET m = {name: 'm', json: $json}",
                "CALL linkpred.dropModel('m') YIELD model " + IMPORT + " YIELD model AS again RETURN again",
                "MATCH (m:LinkpredModel) DELETE m CREATE (:LinkpredModel {name: 'm', json: $json})");
        Random random = new Random(1);
        int committed = 0;
        for (int next = 1; next <= 60; next++) {
            try (Transaction transaction = Database.get().beginTx()) {
                assertThat(versionIn(transaction)).isEqualTo(committed);
                transaction.execute(changes.get(random.nextInt(changes.size())), version(next)).stream()
                        .forEach(_ -> {});
                assertThat(versionIn(transaction)).isEqualTo(next);
                assertThat(committedVersion()).isEqualTo(committed);
                if (random.nextBoolean()) {
                    transaction.commit();
                    committed = next;
                }
            }
        }
    }

    @Test
    void aReaderBesideAWriterNeverGetsAModelOlderThanTheLastCommit() {
        AtomicInteger committed = new AtomicInteger();
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            for (int next = 1; next <= 150; next++) {
                run(SET, version(next));
                committed.set(next);
            }
        });
        do {
            int before = committed.get();
            assertThat(committedVersion()).isGreaterThanOrEqualTo(before);
        } while (!writer.isDone());
        writer.join();
        assertThat(committedVersion()).isEqualTo(150);
    }

    @Test
    void aCommitThatWasNotSeenMeansReadingTheTextAgain() {
        var parts = ((GraphDatabaseAPI) Database.get()).getDependencyResolver();
        var server = parts.resolveDependency(DatabaseManagementService.class);
        var listeners = List.copyOf(parts.resolveDependency(GlobalTransactionEventListeners.class)
                .getDatabaseTransactionEventListeners("neo4j"));
        listeners.forEach(listener -> server.unregisterTransactionEventListener("neo4j", listener));
        run(SET, version(7));
        listeners.forEach(listener -> server.registerTransactionEventListener("neo4j", listener));

        assertThat(committedVersion()).isEqualTo(7);
    }

    @Test
    void aCallerWhoMayNotReadTheTextGetsNoCachedModel() {
        try (Transaction transaction = Database.get().beginTx()) {
            KernelTransaction kernel = ((InternalTransaction) transaction).kernelTransaction();
            int json = kernel.tokenRead().propertyKey("json");
            AccessMode restricted = (AccessMode) Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    new Class<?>[] {AccessMode.class},
                    (_, method, arguments) -> method.getName().equals("allowedToReadNodeProperties")
                            ? (IntPredicate) key -> key != json
                            : method.invoke(StaticAccessMode.FULL, arguments));
            try (var _ = kernel.overrideWith(kernel.securityContext().withMode(restricted));
                    Reading reading = new Reading(transaction)) {
                assertThatThrownBy(
                                () -> Models.of(reading.store, Worlds.MEASURES).get("m"))
                        .hasMessageContaining("It is empty");
            }
        }
        assertThat(committedVersion()).isZero();
    }

    @Test
    void aLargeModelIsReadOnceAndComesBackWhole() {
        StoredModel plain = Worlds.modelOfFormat1("plain");
        float[] factors = new float[2_000_000];
        factors[factors.length - 1] = 1;
        String json =
                ModelFormat.write(Worlds.with(plain, plain.model().forest(), Map.of("factors", factors)), Jobs.of(1));
        run("CALL linkpred.dropModel('m')");
        run(IMPORT, Map.of("json", json));
        run("MATCH (a {name: 'a'}) SET a.vector = [x IN range(1, 64) | 1.0 / x]");

        try (Transaction transaction = Database.get().beginTx()) {
            assertThat(allocatedBy(() -> versionIn(transaction))).isGreaterThan(json.length());
            assertThat(allocatedBy(() -> transaction.getAllNodes().forEach(node -> node.getProperty("vector", null))))
                    .as("an array that is read after the text")
                    .isLessThan(json.length() / 10);
            assertThat(allocatedBy(() -> versionIn(transaction))).isLessThan(json.length() / 10);
        }
        run("MATCH (b {name: 'b'}), (d {name: 'd'}) CREATE (b)-[:KNOWS]->(d)");

        assertThat(allocatedBy(ModelsTest::committedVersion)).isLessThan(json.length() / 10);
        assertThat(ModelReader.CACHE.bytes()).isGreaterThan(4L * factors.length);
        assertThat(json.equals(run("CALL linkpred.exportModel('m')").getFirst().get("json")))
                .isTrue();
        ModelReader.CACHE.clear();
        assertThat(ModelReader.CACHE.bytes()).as("what stays pinned").isZero();
    }

    private static long allocatedBy(Runnable work) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MATCH (m:LinkpredModel) CREATE (copy:LinkpredModel) SET copy = properties(m)",
                "CREATE (:LinkpredModel {name: 'm'})",
                "CALL linkpred.train({model: 'other'}) YIELD model MATCH (m:LinkpredModel) SET m.name = 'm'"
            })
    void twoModelsOfOneNameAreAnErrorAndCanBeListedAndDropped(String duplicate) {
        run(duplicate);

        for (String call : List.of(
                PREDICT,
                "CALL linkpred.write({name: 'w', model: 'm', topK: 1})",
                "CALL linkpred.evaluate({predictors: {model: 'm'}})",
                "CALL linkpred.exportModel('m')")) {
            assertRefused(call, "'m'", "2 :LinkpredModel nodes", "linkpred.dropModel");
        }
        assertThat(run("CALL linkpred.models()"))
                .extracting(row -> row.get("model"))
                .containsExactly("m", "m");
        run("CALL linkpred.dropModel('m')");
        assertThat(run("CALL linkpred.models()")).isEmpty();
    }

    @Test
    void trainingWithReplaceLeavesOneModelOfTheName() {
        run("CREATE (:LinkpredModel {name: 'm'})");

        run("CALL linkpred.train({model: 'm', replace: true})");

        assertThat(run(PREDICT)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "linkpred.models() YIELD model",
                "linkpred.exportModel('m') YIELD model",
                "linkpred.predict({model: 'm', topN: 1}) YIELD score WITH 'm' AS model"
            })
    void aWriteInBatchesMayFollowAReadOfTheModel(String read) {
        assertThat(run("CALL " + read + " CALL linkpred.write({name: 'w', model: model, topN: 2, batchSize: 1})"
                        + " YIELD created RETURN created"))
                .containsExactly(Map.of("created", 2L));
    }
}
