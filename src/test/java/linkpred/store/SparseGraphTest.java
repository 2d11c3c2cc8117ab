package linkpred.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import linkpred.graph.Graph;
import linkpred.graph.Nodes;
import linkpred.measure.Measure;
import linkpred.procedure.MeasureCalls;
import linkpred.store.cache.GraphReader;
import linkpred.store.cache.SnapshotCache;
import linkpred.store.read.Detail;
import linkpred.store.read.Snapshot;
import linkpred.testing.Churn;
import linkpred.testing.Database;
import linkpred.testing.Notation;
import org.junit.jupiter.api.Test;
import org.neo4j.graphdb.Transaction;

/** Where nodes far outnumber relationships, a snapshot leaves the isolated ones out, and no answer shows it. */
class SparseGraphTest {
    private static final String CROWD = "UNWIND range(1, 5000) AS i CREATE (:A)";

    @Test
    void costsWhatTheGraphCostsAndCountsEveryNode() {
        Notation.create("a:A-b:A b-c:B c-d:C");
        Database.run(CROWD);
        Database.run("CREATE (:A:B), (:A:LinkpredModel)");
        assertThat(described("{}")).containsEntry("nodeCount", 5005L).containsEntry("linkCount", 3L);
        assertThat(described("{nodeLabels: ['A', 'B']}"))
                .containsEntry("nodeCount", 5004L)
                .containsEntry("linkCount", 2L);
        assertThat((long) described("{relationshipTypes: 'KNOWS'}").get("bytes"))
                .isLessThan(500);
    }

    private static Map<String, Object> described(String keys) {
        return Database.run("CALL linkpred.describe(" + keys + ")").getFirst();
    }

    @Test
    void everyMeasureAnswersAsWithoutTheCrowd() {
        Notation.create("a-b b-c c-d d-e e-b a-f lonely alone");
        List<String> questions = new ArrayList<>();
        for (Measure measure : MeasureCalls.CATALOG.measures()) {
            String name = "linkpred." + measure.name();
            String pairs = "MATCH (a), (b) WHERE a.name < b.name WITH a, b ORDER BY a.name, b.name ";
            String rows = " YIELD node1, node2, score RETURN node1.name, node2.name, score";
            questions.add(pairs + "RETURN " + name + "(a, b)");
            questions.add(pairs + "WITH collect([a, b]) AS pairs CALL " + name + "({pairs: pairs})" + rows);
            questions.add("CALL " + name + "({minDegree: 0})" + rows);
            questions.add("MATCH (a) WHERE a.name IN ['a', 'lonely'] WITH collect(a) AS sources CALL " + name
                    + "({sources: sources, minDegree: 0})" + rows);
        }
        questions.replaceAll(
                question -> question.replace(
                        "MATCH (a), (b) WHERE",
                        "MATCH (a) WHERE a.name IS NOT NULL WITH collect(a) AS named UNWIND named AS a UNWIND named AS b WITH * WHERE"));
        var before = questions.stream().map(Database::run).toList();
        Database.run("UNWIND range(1, 5000) AS i CREATE ()");
        SnapshotCache.clear();
        for (int i = 0; i < questions.size(); i++) {
            assertThat(Database.run(questions.get(i)))
                    .as(questions.get(i))
                    .isNotEmpty()
                    .isEqualTo(before.get(i));
        }
        try (Transaction transaction = Database.get().beginTx();
                Reading reading = new Reading(transaction)) {
            assertThat(reading.reader(Map.of())
                            .linked(Detail.LINKS, reading.job)
                            .graph()
                            .nodeCount())
                    .isEqualTo(6);
        }
    }

    @Test
    void patchesEqualScansThroughCommitsRollbacksAndOwnChanges() {
        Database.empty();
        Database.run(Churn.ANCHOR);
        Database.run(CROWD);
        SnapshotCache.clear();
        Churn churn = new Churn(5, 20);
        Random random = new Random(6);
        int patched = 0;
        for (int round = 0; round < 150; round++) {
            try (Transaction transaction = Database.get().beginTx()) {
                try (Reading reading = new Reading(transaction)) {
                    for (int writes = random.nextInt(5); writes > 0; writes--) {
                        Churn.Write write = churn.next();
                        transaction.execute(write.cypher(), write.parameters()).close();
                    }
                    assertSameLinks(reading, Churn.GRAPHS.get(random.nextInt(Churn.GRAPHS.size())));
                }
                if (random.nextInt(4) > 0) {
                    transaction.commit();
                }
            }
            try (Transaction transaction = Database.get().beginTx();
                    Reading reading = new Reading(transaction)) {
                for (Map<String, Object> keys : Churn.GRAPHS) {
                    patched += random.nextBoolean()
                                    && !assertSameLinks(reading, keys).has(Detail.COUNTS)
                            ? 1
                            : 0;
                }
            }
        }
        assertThat(patched).isGreaterThan(200);
    }

    private static Snapshot assertSameLinks(Reading reading, Map<String, Object> keys) {
        GraphReader reader = reading.reader(keys);
        Snapshot sparse = reader.linked(Detail.HISTORY, reading.job);
        assertThat(sparse.omitsIsolatedNodes()).isTrue();
        assertThat(links(sparse.graph()))
                .as("%s", keys)
                .isEqualTo(links(reading.scan(keys).graph()));
        SnapshotTest.assertLabels(reading, reader, sparse);
        return sparse;
    }

    /** By store ids. */
    private static List<List<?>> links(Graph graph) {
        List<List<?>> links = new ArrayList<>();
        Nodes nodes = graph.nodes();
        for (int node = 0; node < nodes.count(); node++) {
            long id = nodes.id(node);
            for (int entry = graph.out().begin(node); entry < graph.out().end(node); entry++) {
                links.add(List.of(
                        id, nodes.id(graph.out().target(entry)), graph.out().weight(entry)));
            }
            Set<Long> excluded = new HashSet<>();
            graph.forEachExcluded(node, other -> excluded.add(nodes.id(other)));
            if (!excluded.isEmpty()) {
                links.add(List.of(id, excluded));
            }
        }
        return links;
    }
}
