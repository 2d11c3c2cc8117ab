package linkpred.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.neo4j.driver.Record;
import org.neo4j.driver.exceptions.Neo4jException;

/** Every long call can be stopped, and leaves no transaction, thread, lock or memory behind. It prints how soon. */
class TerminationIT {
    /** Far above what stopping takes on a busy machine, and far below what the calls take. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final String LONG_CALL = "CALL linkpred.rootedPageRank({topK: 1000}) YIELD score RETURN count(*)";

    private static final Server SERVER = SmallServer.get();

    static Stream<String> longCalls() {
        Stream<String> measures = SERVER.run("SHOW FUNCTIONS YIELD name WHERE name STARTS WITH 'linkpred.'").stream()
                .map(row -> "MATCH (n:Node) WHERE n.id % 4 = 0 WITH collect(n) AS sources CALL "
                        + row.get("name").asString() + "({sources: sources, topK: 20000}) YIELD score RETURN count(*)");
        return Stream.concat(
                measures,
                Stream.of(
                        "UNWIND range(100000, 200000) AS asOf CALL linkpred.describe({timeProperty: 'time', asOf: asOf}) YIELD bytes RETURN count(*)",
                        "CALL linkpred.katz({topN: 500000})",
                        "CALL linkpred.evaluate({predictors: ['l3', 'katz', 'rootedPageRank', 'propFlow']})",
                        "CALL linkpred.train({model: 'stopped'})",
                        "CALL linkpred.write({name: 'stopped', measure: 'rootedPageRank', topK: 1})",
                        "CALL linkpred.write({name: 'stopped', topK: 100, batchSize: 2000})"));
    }

    @ParameterizedTest
    @MethodSource("longCalls")
    void terminateTransactionStops(String call) {
        CompletableFuture<Throwable> failure = Background.failureOf(SERVER, call);
        Background.await(
                "the call to show its progress",
                () -> failure.isDone() || !atWork(call).isEmpty());
        assertThat(failure).as("the call, before it is terminated").isNotDone();

        long began = System.nanoTime();
        SERVER.run(
                "SHOW TRANSACTIONS YIELD transactionId AS id, currentQuery WHERE currentQuery = $call "
                        + "TERMINATE TRANSACTIONS id YIELD message RETURN message",
                Map.of("call", call));
        assertThat(failure).succeedsWithin(PATIENCE);
        System.out.printf("%5d ms to stop %s%n", (System.nanoTime() - began) / 1_000_000, call);
        assertThat(failure.join()).hasMessageContaining("terminated");
    }

    private static List<Record> atWork(String call) {
        return SERVER.run("""
                SHOW TRANSACTIONS YIELD currentQuery, statusDetails, elapsedTime
                WHERE currentQuery = $call AND statusDetails =~ 'linkpred: .* \\\\d+%' AND elapsedTime.milliseconds > 500""", Map.of("call", call));
    }

    @Test
    void aTimeoutStops() {
        assertThatExceptionOfType(Neo4jException.class)
                .isThrownBy(() -> SERVER.run(LONG_CALL, Duration.ofMillis(200)))
                .extracting(Neo4jException::code)
                .asString()
                .contains("TransactionTimedOut");
    }

    @Test
    void aLimitStops() {
        assertThat(SERVER.run("CALL linkpred.rootedPageRank({topK: 1000}) YIELD score RETURN score LIMIT 1"))
                .hasSize(1);
    }

    @Test
    void aDroppedClientStops() {
        CompletableFuture<Throwable> failure = Background.failureOf(SERVER, LONG_CALL);
        Background.await("the call to start", () -> !atWork(LONG_CALL).isEmpty());
        SERVER.reconnect();
        assertThat(failure.join()).isNotNull();
    }

    /** Locks and counted memory end with their transaction, the batches' own included. */
    @AfterEach
    void noTransactionAndNoWorkIsLeft() {
        Background.await(
                "all other transactions to end",
                () -> SERVER.run("SHOW TRANSACTIONS").size() == 1);
        assertThat(jcmd("Thread.print")).contains("at org.neo4j.").doesNotContain("at linkpred.");
    }

    @AfterAll
    static void noLockNoCallAndNoThreadIsLeft() {
        SERVER.run("CALL linkpred.write({name: 'stopped', threshold: 1e9, batchSize: 5000})");
        assertThat(SERVER.run("MATCH ()-[link:PREDICTED {name: 'stopped'}]->() RETURN link LIMIT 1"))
                .isEmpty();
        assertThat(jcmd("GC.class_histogram").lines())
                .anyMatch(line -> line.endsWith("  linkpred.store.cache.CommitListener"))
                .noneMatch(line -> line.matches(".* linkpred\\.(run\\.Job|store\\.(Store|cache\\.GraphReader))"));
        Background.await(
                "the idle pool to end its threads", () -> !jcmd("Thread.print").contains("\"linkpred-"));
    }

    private static String jcmd(String command) {
        String jcmd = Installation.JDK.resolve("bin").resolve("jcmd").toString();
        return Command.run(Path.of("."), List.of(jcmd, Long.toString(SERVER.pid()), command));
    }
}
