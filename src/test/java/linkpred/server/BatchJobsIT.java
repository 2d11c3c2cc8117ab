package linkpred.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.driver.Record;

/** However a write is started, interrupted or raced, the stored set ends up equal to the answer. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BatchJobsIT {
    private static final String WRITE = "CALL linkpred.write({name: 'job', topK: 3, batchSize: 50})";

    @Test
    void aSecondRunCompletesAWriteThatWasKilled() {
        Server server = SmallServer.get();
        String usersData = """
                MATCH (a:Node)-[link:LINK]->(b:Node)
                RETURN count(DISTINCT a), count(*), sum((a.id * 31 + b.id) * link.time % 1000003)""";
        Record before = server.run(usersData).getFirst();
        String write = "CALL linkpred.write({name: 'job', topK: 1, batchSize: 100})";
        CompletableFuture<Throwable> failure = Background.failureOf(server, write);
        Background.await("some batches", () -> stored(server).size() > 1000);
        server.kill();
        assertThat(failure.join()).as("what the killed write's client got").isNotNull();

        server.restart();
        assertThat(server.run(usersData)).containsExactly(before);
        List<Record> answer = answer(server, 1);
        List<Record> partial = stored(server);
        assertThat(partial).hasSizeBetween(1000, answer.size() - 1);
        Record counts = server.run(write.replace("100", "5000")).getFirst();
        assertThat(counts.get("unchanged").asInt()).isEqualTo(partial.size());
        assertThat(stored(server)).isEqualTo(answer);
        server.run("MATCH ()-[link:PREDICTED]->() CALL (link) { DELETE link } IN TRANSACTIONS");
    }

    @ParameterizedTest
    @ValueSource(strings = {WRITE, "CALL linkpred.write({name: 'job', topK: 3})"})
    void writesOfOneNameAtOnceLeaveNoDuplicate(String other) {
        Server server = SharedServer.withDemoGraph();
        var writes = Stream.of(WRITE, other, WRITE, other)
                .map(write -> Background.failureOf(server, write))
                .toList();
        assertThat(writes.stream().map(CompletableFuture::join)).containsOnlyNulls();
        assertThat(stored(server)).isEqualTo(answer(server, 3));
    }

    @Test
    void batchesAreRefusedInATransactionWithChanges() {
        Server server = SharedServer.withDemoGraph();
        assertThatThrownBy(() -> server.run("MATCH (p:Person) SET p.seen = true WITH count(*) AS changed " + WRITE
                        + " YIELD created RETURN created"))
                .hasMessageContainingAll("batchSize", "changes");
        assertThat(stored(server)).isEmpty();
    }

    @Test
    void callInTransactionsWritesOnePersonAtATime() {
        Server server = SharedServer.withDemoGraph();
        server.run("""
                MATCH (p:Person)
                CALL (p) { CALL linkpred.write({name: 'job', sources: p, topK: 3}) YIELD created RETURN created }
                IN TRANSACTIONS OF 40 ROWS
                RETURN sum(created)""");
        assertThat(stored(server)).isEqualTo(answer(server, 3));
    }

    @Test
    void anotherPluginsThreadRepeatsItAsTheGraphChanges() {
        Server server = SharedServer.withDemoGraph();
        server.run("CALL scheduler.repeat($write)", Map.of("write", WRITE));
        try {
            List<Record> first = awaitTheAnswer(server);
            server.driver()
                    .executableQuery(
                            "MATCH (a:Person {name: 'Ada'}), (b:Person {name: 'Alan'}) CREATE (a)-[:KNOWS]->(b)")
                    .execute();
            assertThat(awaitTheAnswer(server)).isNotEqualTo(first);
        } finally {
            server.run("CALL scheduler.cancel()");
        }
    }

    private static List<Record> awaitTheAnswer(Server server) {
        List<Record> answer = answer(server, 3);
        Background.await("the job to store the answer", () -> stored(server).equals(answer));
        return answer;
    }

    private static List<Record> answer(Server server, int topK) {
        List<Record> answer = server.run(
                "CALL linkpred.predict({topK: $k}) YIELD node1, node2, score RETURN node1.id AS a, node2.id AS b, score ORDER BY a, b",
                Map.of("k", topK));
        assertThat(answer).isNotEmpty();
        return answer;
    }

    private static List<Record> stored(Server server) {
        return server.run("MATCH (node1)-[link:PREDICTED {name: 'job'}]->(node2) "
                + "RETURN node1.id AS a, node2.id AS b, link.score AS score ORDER BY a, b");
    }
}
