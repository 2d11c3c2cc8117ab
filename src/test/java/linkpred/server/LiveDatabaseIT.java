package linkpred.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import linkpred.testing.Churn;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.SimpleQueryRunner;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.exceptions.Neo4jException;

/** Answers stay those of a fresh scan while the database changes. */
class LiveDatabaseIT {
    private static final int NODES = 40;
    private static final int READERS = 8;
    private static final int WRITERS = 2;
    private static final long BUSY_NANOS = TimeUnit.SECONDS.toNanos(8);
    private static final String ROWS =
            " YIELD node1, node2, score, rel RETURN elementId(node1), elementId(node2), score";
    private static final List<String> QUESTIONS = List.of(
            "WITH $graph AS graph CALL linkpred.jaccard(graph{.*, topN: 20})" + ROWS,
            "WITH $graph AS graph CALL linkpred.katz(graph{.*, topK: 2, sources: 'B'})" + ROWS,
            "WITH $graph AS graph MATCH (a {k: $a}) CALL linkpred.adamicAdar(graph{.*, sources: a, targets: 'A'})"
                    + ROWS,
            "WITH $graph AS graph MATCH (a {k: $a}) CALL linkpred.l3(graph{.*, sources: a})" + ROWS,
            "MATCH (a {k: $a}), (b) RETURN elementId(b), linkpred.resourceAllocation(a, b, $graph)");

    /** Of its own, since on a used one the ids that other tests have freed would be reused first. */
    private static Server server;

    private static int scans;

    @AfterAll
    static void stop() {
        server.close();
    }

    @BeforeAll
    static void start() {
        server = Server.install().heap("1g").start();
        server.run(Churn.ANCHOR);
        // Beside a part that never changes, a patch or a look at the surroundings is cheaper than a scan.
        server.run("UNWIND range(1, 300) AS i CREATE (n:A) WITH collect(n) AS nodes UNWIND range(1, 3000) AS i "
                + "WITH nodes[i % 2] AS a, nodes[i % 7] AS b CREATE (a)-[:KNOWS {w: 1, t: 1}]->(b)");
    }

    @Test
    void everyAnswerEqualsThatOfAFreshScan() {
        Churn churn = new Churn(3, NODES);
        Random random = new Random(4);
        Map<String, Object> tenants = new HashMap<>();
        Set<String> reused = new HashSet<>();
        try (Session session = server.driver().session()) {
            // The server frees ids for reuse about once a second.
            for (int round = 0; round < 150 || (reused.isEmpty() && round < 2000); round++) {
                try (Transaction transaction = session.beginTransaction()) {
                    for (int writes = random.nextInt(6); writes > 0; writes--) {
                        write(transaction, churn);
                    }
                    assertFresh(
                            transaction,
                            random.nextInt(QUESTIONS.size()),
                            random.nextInt(Churn.GRAPHS.size()),
                            churn.node());
                    if (random.nextInt(4) > 0) {
                        transaction.commit();
                    }
                }
                assertFresh(
                        session, random.nextInt(QUESTIONS.size()), random.nextInt(Churn.GRAPHS.size()), churn.node());
                for (Record node : session.run("MATCH (n) WHERE n.k >= 0 RETURN elementId(n), n.k")
                        .list()) {
                    Object before = tenants.put(node.get(0).asString(), node.get(1));
                    if (before != null && !before.equals(node.get(1))) {
                        reused.add(node.get(0).asString());
                    }
                }
            }
        }
        assertThat(reused).as("ids that another node took over").isNotEmpty();
    }

    @Test
    void noReadFailsBesideWritersAndTheLastAnswerIsRight() throws Exception {
        long end = System.nanoTime() + BUSY_NANOS;
        List<Callable<Integer>> clients = new ArrayList<>();
        for (int client = 0; client < READERS + WRITERS; client++) {
            Churn churn = new Churn(client, NODES);
            boolean writes = client < WRITERS;
            clients.add(() -> {
                int done = 0;
                try (Session session = server.driver().session()) {
                    while (System.nanoTime() - end < 0) {
                        done += writes ? tryWrite(session, churn) : read(session, churn);
                    }
                }
                return done;
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(clients.size());
        for (Future<Integer> client : threads.invokeAll(clients)) {
            assertThat(client.get()).isPositive();
        }
        threads.shutdown();
        try (Session session = server.driver().session()) {
            for (int graph = 0; graph < Churn.GRAPHS.size(); graph++) {
                for (int question = 0; question < QUESTIONS.size(); question++) {
                    assertFresh(session, question, graph, question + graph);
                }
            }
        }
    }

    private static void write(SimpleQueryRunner runner, Churn churn) {
        Churn.Write write = churn.next();
        runner.run(write.cypher(), write.parameters()).consume();
    }

    /** Two writers can deadlock, or delete what the other has matched. */
    private static int tryWrite(Session session, Churn churn) {
        try {
            write(session, churn);
            return 1;
        } catch (Neo4jException clash) {
            assertThat(clash.code()).containsAnyOf("Deadlock", "EntityNotFound", "ConstraintValidationFailed");
            return 0;
        }
    }

    private static int read(Session session, Churn churn) {
        int node = churn.node();
        ask(session, churn.node() % QUESTIONS.size(), Churn.GRAPHS.get(churn.node() % Churn.GRAPHS.size()), node);
        return 1;
    }

    /** No call has named this `asOf` before, so its graph is scanned. It is a little later than the last time that counts. */
    private void assertFresh(SimpleQueryRunner runner, int question, int graph, int node) {
        Map<String, Object> keys = Churn.GRAPHS.get(graph);
        List<Record> followed = ask(runner, question, keys, node);
        Map<String, Object> unseen = new HashMap<>(keys);
        unseen.put("timeProperty", "t");
        unseen.put("asOf", (int) keys.getOrDefault("asOf", 100) + ++scans / 1e6);
        runner.run("CALL linkpred.describe($graph)", Map.of("graph", unseen)).consume();
        assertThat(followed)
                .as("%s on %s", QUESTIONS.get(question), keys)
                .isEqualTo(ask(runner, question, unseen, node));
    }

    private static List<Record> ask(SimpleQueryRunner runner, int question, Map<String, Object> graph, int node) {
        return runner.run(QUESTIONS.get(question), Map.of("graph", graph, "a", node))
                .list();
    }
}
