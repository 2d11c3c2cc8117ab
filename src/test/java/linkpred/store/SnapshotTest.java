package linkpred.store;

import static linkpred.store.Reading.committed;
import static linkpred.store.Reading.contents;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import linkpred.graph.Graph;
import linkpred.graph.NodeLabels;
import linkpred.graph.Nodes;
import linkpred.store.cache.GraphReader;
import linkpred.store.cache.SnapshotCache;
import linkpred.store.read.Detail;
import linkpred.store.read.PropertyIndex;
import linkpred.store.read.Snapshot;
import linkpred.testing.Churn;
import linkpred.testing.Database;
import linkpred.testing.Notation;
import org.junit.jupiter.api.Test;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Result;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.event.TransactionData;
import org.neo4j.graphdb.event.TransactionEventListener;
import org.neo4j.graphdb.event.TransactionEventListenerAdapter;
import org.neo4j.harness.Neo4j;
import org.neo4j.internal.id.IdController;
import org.neo4j.internal.kernel.api.connectioninfo.ClientConnectionInfo;
import org.neo4j.internal.kernel.api.security.AbstractSecurityLog;
import org.neo4j.internal.kernel.api.security.AccessMode;
import org.neo4j.internal.kernel.api.security.AuthSubject;
import org.neo4j.internal.kernel.api.security.LoginContext;
import org.neo4j.internal.kernel.api.security.SecurityContext;
import org.neo4j.internal.kernel.api.security.StaticAccessMode;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.kernel.database.PrivilegeDatabaseReference;
import org.neo4j.kernel.impl.coreapi.InternalTransaction;
import org.neo4j.kernel.internal.GraphDatabaseAPI;
import org.neo4j.kernel.internal.event.GlobalTransactionEventListeners;

/** A snapshot that follows the database equals a fresh scan, and costs nothing while its graph stands still. */
class SnapshotTest {
    private static final Map<String, Object> PLAIN = Map.of();

    @Test
    void patchedSnapshotsEqualScansThroughCommitsRollbacksAndOwnChanges() {
        GraphDatabaseService database = Database.empty();
        Database.run(Churn.ANCHOR);
        Churn churn = new Churn(1, 30);
        Random random = new Random(2);
        Set<Long> everSeen = new HashSet<>();
        Set<Long> gone = new HashSet<>();
        int reused = 0;
        int patched = 0;
        for (int round = 0; round < 300; round++) {
            try (Transaction transaction = database.beginTx()) {
                try (Reading reading = new Reading(transaction)) {
                    for (int writes = random.nextInt(6); writes > 0; writes--) {
                        Churn.Write write = churn.next();
                        transaction.execute(write.cypher(), write.parameters()).close();
                        if (random.nextBoolean()) {
                            assertFresh(reading, Churn.GRAPHS.get(random.nextInt(Churn.GRAPHS.size())));
                        }
                    }
                }
                if (random.nextInt(4) > 0) {
                    transaction.commit();
                }
            }
            part(IdController.class).maintenance();
            try (Transaction transaction = database.beginTx();
                    Reading reading = new Reading(transaction)) {
                for (Map<String, Object> keys : Churn.GRAPHS) {
                    patched +=
                            random.nextBoolean() && !assertFresh(reading, keys).has(Detail.COUNTS) ? 1 : 0;
                }
                Nodes nodes = reading.scan(PLAIN).graph().nodes();
                for (long id : everSeen) {
                    if (nodes.indexOf(id) == Nodes.ABSENT) {
                        gone.add(id);
                    } else if (gone.remove(id)) {
                        reused++;
                    }
                }
                IntStream.range(0, nodes.count()).forEach(node -> everSeen.add(nodes.id(node)));
            }
        }
        assertThat(patched).as("answers from a patch").isGreaterThan(600);
        assertThat(reused).as("ids that came back").isPositive();
    }

    private static Snapshot assertFresh(Reading reading, Map<String, Object> keys) {
        GraphReader reader = reading.reader(keys);

        Snapshot followed = reader.whole(keys.containsKey("directed") ? Detail.HISTORY : Detail.LINKS, reading.job);
        Snapshot scanned = reading.scan(keys);
        assertThat(contents(followed.graph())).as("%s", keys).isEqualTo(contents(scanned.graph()));
        if (!keys.containsKey("predictTypes")) {
            assertLabels(reading, reader, followed);
        }
        if (followed.has(Detail.HISTORY)) {
            assertThat(contents(followed.history().relationships()))
                    .isEqualTo(contents(scanned.history().relationships()));
        }
        return followed;
    }

    static void assertLabels(Reading reading, GraphReader reader, Snapshot snapshot) {
        NodeLabels labels = reader.labels(snapshot, reading.job);
        Nodes nodes = snapshot.graph().nodes();
        List<Set<String>> stored = IntStream.range(0, nodes.count())
                .mapToObj(node -> StreamSupport.stream(
                                reading.store.node(nodes.id(node)).getLabels().spliterator(), false)
                        .map(Label::name)
                        .collect(Collectors.toSet()))
                .toList();
        assertThat(IntStream.range(0, nodes.count()).mapToObj(node -> labels.labels(labels.setOf(node))))
                .isEqualTo(stored);
        assertThat(IntStream.range(0, labels.setCount()).mapToObj(labels::labels))
                .isEqualTo(stored.stream().distinct().toList());
        assertThat(reader.labelled(snapshot, "B", reading.job).toArray())
                .isEqualTo(IntStream.range(0, nodes.count())
                        .filter(node -> stored.get(node).contains("B"))
                        .toArray());
    }

    @Test
    void labelsAreReadOnceAndOutlastChangesToLinks() {
        Notation.create("a:P-b:P b-c:Q c-d:Q");
        List<NodeLabels> seen = new ArrayList<>();
        for (String write : List.of(
                "MATCH (n) SET n.seen = 1", "MATCH (a {name: 'a'}), (d {name: 'd'}) CREATE (a)-[:KNOWS]->(d)")) {
            Database.run(write);
            try (Transaction transaction = Database.get().beginTx();
                    Reading reading = new Reading(transaction)) {
                GraphReader reader = reading.reader(PLAIN);
                seen.add(reader.labels(reader.whole(Detail.LINKS, reading.job), reading.job));
            }
        }
        assertThat(seen.getLast()).isSameAs(seen.getFirst());
    }

    /** It has the value of each node that no patch has named. */
    private record Values(Map<Integer, Object> known) implements PropertyIndex {
        @Override
        public PropertyIndex after(int[] changedNodes, int[] renumbered, int nodeCount) {
            Map<Integer, Object> kept = new HashMap<>();
            known.forEach((node, value) -> kept.put(renumbered == null ? node : renumbered[node], value));
            kept.remove(Nodes.ABSENT);
            IntStream.of(changedNodes).forEach(kept::remove);
            return new Values(kept);
        }

        @Override
        public long bytes() {
            return 0;
        }
    }

    @Test
    void aPropertyIndexHearsOfEveryChangedValue() {
        Database.empty();
        Database.run(Churn.ANCHOR);
        Churn churn = new Churn(7, 15);
        Random random = new Random(8);
        int carried = 0;
        for (int round = 0; round < 200; round++) {
            try (Transaction transaction = Database.get().beginTx()) {
                try (Reading reading = new Reading(transaction)) {
                    for (int writes = random.nextInt(3); writes >= 0; writes--) {
                        carried += assertValues(reading);
                        Churn.Write write = churn.next();
                        transaction.execute(write.cypher(), write.parameters()).close();
                        transaction
                                .execute(
                                        "MATCH (a {k: $a}) SET a.colour = [null, 'red', 1, [2.5]][$i]",
                                        Map.of("a", churn.node(), "i", random.nextInt(4)))
                                .close();
                    }
                }
                if (random.nextInt(4) > 0) {
                    transaction.commit();
                }
            }
        }
        assertThat(carried).isGreaterThan(1000);
    }

    private static int assertValues(Reading reading) {
        GraphReader reader = reading.reader(PLAIN);
        reader.watchProperty("colour");
        Snapshot snapshot = reader.whole(Detail.LINKS, reading.job);
        Map<Integer, Object> known = reader.propertyIndex(snapshot, "colour", () -> new Values(new HashMap<>()))
                .known();
        int carried = known.size();
        Nodes nodes = snapshot.graph().nodes();
        for (int node = 0; node < nodes.count(); node++) {
            Object stored = reading.store.node(nodes.id(node)).getProperty("colour", "none");
            assertThat(known.computeIfAbsent(node, _ -> stored)).isEqualTo(stored);
        }
        return carried;
    }

    @Test
    void commitsBesideTheGraphKeepTheSnapshot() {
        Notation.create("a:P-b:P b-c:P c-d:P");
        Map<String, Object> keys = Map.of("nodeLabels", "P", "relationshipTypes", "KNOWS");
        Graph before = committed(keys).graph();
        for (String elsewhere : List.of(
                "CALL linkpred.write({name: 'set', topK: 2})",
                "CALL linkpred.write({name: 'set', topK: 1, batchSize: 1})",
                "MATCH (n:P)-[r]-() SET n.neverSeenBefore = 1, r.norThis = 2",
                "MATCH (n:P) CREATE (n)-[:NEW_TYPE]->(:NewLabel)<-[:KNOWS]-(n)",
                "MATCH (n:NewLabel) DETACH DELETE n",
                "CREATE INDEX beside FOR (n:P) ON (n.neverSeenBefore)",
                "DROP INDEX beside")) {
            Database.run(elsewhere);
            assertThat(committed(keys).graph()).as(elsewhere).isSameAs(before);
        }
    }

    @Test
    void graphsThatAreNeverLoadedLeaveTheCacheAlone() {
        Notation.create("a-b@1 b-c@2");
        SnapshotCache.clear();
        Graph before = committed(PLAIN).graph();
        Database.run("""
                MATCH (a {name: 'a'}), (c {name: 'c'}) UNWIND range(1, 100) AS time
                RETURN linkpred.jaccard(a, c, {timeProperty: 'time', asOf: time})""");
        assertThat(committed(PLAIN).graph()).isSameAs(before);
    }

    @Test
    void aNewLinkSharesTheOldArrays() {
        Database.empty();
        Database.run("UNWIND range(0, 199) AS i CREATE (:P {k: i})-[:KNOWS]->(:P)");
        SnapshotCache.clear();
        Graph before = committed(PLAIN).graph();
        List<String> was = contents(before);
        Database.run("MATCH (a {k: 1}), (b {k: 2}) CREATE (a)-[:KNOWS]->(b)");
        Graph after = committed(PLAIN).graph();
        assertThat(after.linkCount()).isEqualTo(201);
        assertThat(after.out().targets()).isSameAs(before.out().targets());
        assertThat(contents(before)).isEqualTo(was);
    }

    @Test
    void aStatementThatWritesBesideTheGraphReadsItOnce() {
        Notation.create("a-b*1 b-c*2");
        Map<String, Object> keys = Map.of("relationshipWeightProperty", "weight");
        try (Transaction transaction = Database.get().beginTx();
                Reading reading = new Reading(transaction)) {
            transaction
                    .execute("MATCH (c {name: 'c'}) CREATE (c)-[:KNOWS {weight: 3}]->()")
                    .close();
            Graph first = reading.reader(keys).whole(Detail.LINKS, reading.job).graph();
            transaction
                    .execute("MATCH (a)-[r]->(b) WITH * ORDER BY r SET r.score = 1 CREATE (a)-[:PREDICTED]->(b)")
                    .close();
            assertThat(reading.reader(keys).whole(Detail.LINKS, reading.job).graph())
                    .isSameAs(first);
            assertThat(first.linkCount()).isEqualTo(3);
        }
        assertThat(committed(keys).graph().linkCount()).isEqualTo(2);
    }

    @Test
    void ownChangesTooManyToListStillCount() {
        Notation.create("a-b");
        committed(PLAIN);
        try (Transaction transaction = Database.get().beginTx();
                Reading reading = new Reading(transaction)) {
            transaction
                    .execute("UNWIND range(1, 20000) AS i CREATE ()-[:KNOWS]->()")
                    .close();
            assertThat(reading.reader(PLAIN)
                            .whole(Detail.LINKS, reading.job)
                            .graph()
                            .linkCount())
                    .isEqualTo(20_001);
            transaction
                    .execute("MATCH (n)-[r]->() WHERE n.name IS NULL WITH r LIMIT 1 DELETE r")
                    .close();
            assertThat(reading.reader(PLAIN)
                            .whole(Detail.LINKS, reading.job)
                            .graph()
                            .linkCount())
                    .isEqualTo(20_000);
        }
        assertThat(committed(PLAIN).graph().linkCount()).isOne();
    }

    @Test
    void rowsOfANodeThatIsDeletedMeanwhileAreLeftOut() {
        Notation.create("hub-a hub-b hub-c hub-d hub-e");
        try (Transaction transaction = Database.get().beginTx()) {
            Result rows = transaction.execute(
                    "CALL linkpred.jaccard() YIELD node1, node2 RETURN node1.name + node2.name AS pair");
            List<Object> left = new ArrayList<>(rows.next().values());
            Database.run("MATCH (n) WITH n WHERE n.name <> 'hub' WITH n ORDER BY id(n) DESC LIMIT 1 DETACH DELETE n");
            rows.forEachRemaining(row -> left.add(row.get("pair")));
            assertThat(left).hasSize(6).doesNotContainNull();
        }
    }

    @Test
    void whatATriggerAddsToACommitCounts() {
        Notation.create("a-b b-c c-d");
        committed(PLAIN);
        TransactionEventListener<Object> trigger = new TransactionEventListenerAdapter<>() {
            @Override
            public Object beforeCommit(TransactionData data, Transaction transaction, GraphDatabaseService database) {
                transaction.execute("MATCH ({name: 'a'})-[r]-() DELETE r").close();
                return transaction.execute("CALL linkpred.katz()").stream().count();
            }
        };
        part(DatabaseManagementService.class).registerTransactionEventListener("neo4j", trigger);
        try {
            Database.run("MATCH (d {name: 'd'}) SET d.seen = true");
        } finally {
            part(DatabaseManagementService.class).unregisterTransactionEventListener("neo4j", trigger);
        }
        assertThat(committed(PLAIN).graph().linkCount()).isEqualTo(2);
    }

    @Test
    void badDataFailsEveryCallUntilItIsMended() {
        Notation.create("a-b*1 b-c*1");
        Map<String, Object> keys = Map.of("relationshipWeightProperty", "weight");
        committed(keys);
        Database.run("MATCH (a {name: 'a'}) CREATE (a)-[:KNOWS {weight: 'heavy'}]->()");
        for (int call = 0; call < 2; call++) {
            assertThatThrownBy(() -> committed(keys)).hasMessageContaining("'heavy'");
        }
        Database.run("MATCH ()-[r {weight: 'heavy'}]->() SET r.weight = 9");
        assertThat(committed(keys).graph().linkCount()).isEqualTo(3);
    }

    @Test
    void losingTheLastTimeIsAnError() {
        Notation.create("a-b@1 b-c");
        Map<String, Object> keys = Map.of("timeProperty", "time");
        committed(keys);
        Database.run("MATCH ()-[r]->() REMOVE r.time");
        assertThatThrownBy(() -> committed(keys)).hasMessageContaining("no relationship of the graph has it");
    }

    @Test
    void theThreeWaysToScanAgree() {
        Database.empty();
        Database.run("""
                UNWIND range(0, 499) AS i CREATE (n) WITH collect(n) AS nodes UNWIND range(1, 24000) AS i
                WITH i, nodes[i % 499] AS a, nodes[i * i % 491] AS b CREATE (a)-[:KNOWS {w: i % 7 / 3.0}]->(b)
                WITH * WHERE i % 10 = 0 CREATE (b)-[:VIEWED {w: i}]->(a)""");
        Map<String, Object> common = Map.of("relationshipTypes", "KNOWS", "relationshipWeightProperty", "w");
        Map<String, Object> rare = Map.of("relationshipTypes", "VIEWED", "relationshipWeightProperty", "w");
        List<String> inParallel = contents(committed(common).graph());
        List<String> byIndex = contents(committed(rare).graph());
        try (Transaction transaction = Database.get().beginTx();
                Reading reading = new Reading(transaction)) {
            transaction.execute("MATCH (n) WITH n LIMIT 1 SET n.changed = true").close();
            assertThat(contents(reading.scan(common).graph())).isEqualTo(inParallel);
        }
        Database.run("MATCH ()-[r:KNOWS]->() DELETE r");
        SnapshotCache.clear();
        assertThat(contents(committed(rare).graph())).isEqualTo(byIndex).hasSize(501);
    }

    @Test
    void aCallerWhoMayNotReadEverythingSharesNothing() {
        Notation.create("a-b b-c c-d/SECRET");
        Graph shared = committed(PLAIN).graph();
        try (Transaction transaction = Database.get().beginTx()) {
            KernelTransaction kernel = ((InternalTransaction) transaction).kernelTransaction();
            AccessMode restricted = hiding(kernel.tokenRead().relationshipType("SECRET"));
            try (var _ = kernel.overrideWith(kernel.securityContext().withMode(restricted));
                    Reading reading = new Reading(transaction)) {
                assertThat(reading.reader(PLAIN)
                                .whole(Detail.LINKS, reading.job)
                                .graph()
                                .linkCount())
                        .isEqualTo(2);
            }
        }
        assertThat(committed(PLAIN).graph()).isSameAs(shared);
        assertThat(shared.linkCount()).isEqualTo(3);
    }

    private static AccessMode hiding(int type) {
        return (AccessMode) Proxy.newProxyInstance(
                SnapshotTest.class.getClassLoader(),
                new Class<?>[] {AccessMode.class},
                (_, method, arguments) -> switch (method.getName()) {
                    case "allowsTraverseAllRelTypes" -> false;
                    case "allowsTraverseRelType", "allowsTraverseRelationship", "allowsTraverseAllRelsWithType" ->
                        !arguments[0].equals(type);
                    case "disallowsTraverseRelType" -> arguments[0].equals(type);
                    default -> method.invoke(StaticAccessMode.FULL, arguments);
                });
    }

    /** The user may see half of the links. The store is large enough for a scan on several threads. */
    @Test
    void aBoostedCallerScansEverythingAndAnUnboostedOneOnlyItsPart() {
        Database.empty();
        Database.run("""
        UNWIND range(0, 299) AS i CREATE (n) WITH collect(n) AS nodes UNWIND range(0, 14999) AS i
        WITH nodes[i % 100] AS a, nodes[100 + i / 100] AS b, i
        CREATE (a)-[:KNOWS {w: 1}]->(b), (b)-[:SECRET {w: 1}]->(a)""");
        LoginContext user = new LoginContext(AuthSubject.AUTH_DISABLED, ClientConnectionInfo.EMBEDDED_CONNECTION) {
            @Override
            public SecurityContext authorize(
                    IdLookup names, PrivilegeDatabaseReference database, AbstractSecurityLog log, long time) {
                return SecurityContext.AUTH_DISABLED.withMode(hiding(names.getRelTypeId("SECRET")));
            }
        };
        for (Map<String, Object> keys : List.of(
                Map.<String, Object>of("directed", true),
                Map.<String, Object>of("directed", true, "relationshipWeightProperty", "w"))) {
            SnapshotCache.clear();
            try (InternalTransaction transaction = ((GraphDatabaseAPI) Database.get())
                            .beginTransaction(KernelTransaction.Type.EXPLICIT, user);
                    Reading reading = new Reading(transaction)) {
                KernelTransaction kernel = transaction.kernelTransaction();
                assertThat(reading.reader(keys)
                                .whole(Detail.LINKS, reading.job)
                                .graph()
                                .linkCount())
                        .isEqualTo(15_000);
                try (var _ = kernel.overrideWith(kernel.securityContext().withMode(StaticAccessMode.READ))) {
                    assertThat(reading.reader(keys)
                                    .whole(Detail.LINKS, reading.job)
                                    .graph()
                                    .linkCount())
                            .isEqualTo(30_000);
                }
            }
            assertThat(committed(keys).graph().linkCount()).isEqualTo(30_000);
        }
    }

    @Test
    void aCommitThatWasNotSeenMeansAScan() {
        Notation.create("a-b b-c");
        committed(PLAIN);
        var listeners =
                List.copyOf(part(GlobalTransactionEventListeners.class).getDatabaseTransactionEventListeners("neo4j"));
        listeners.forEach(
                deaf -> part(DatabaseManagementService.class).unregisterTransactionEventListener("neo4j", deaf));
        Database.run("CREATE ()-[:KNOWS]->()");
        listeners.forEach(
                deaf -> part(DatabaseManagementService.class).registerTransactionEventListener("neo4j", deaf));
        Database.run("CREATE ()-[:KNOWS]->()");
        assertThat(committed(PLAIN).counts().links()).isEqualTo(4);
        Database.run("CREATE ()-[:KNOWS]->()");
        assertThat(committed(PLAIN).has(Detail.COUNTS)).as("scanned again").isFalse();
    }

    @Test
    void aStoppedDatabaseLeavesTheCache() {
        SnapshotCache.clear();
        try (Neo4j other =
                Database.builder().withFixture("CREATE ()-[:T]->()-[:T]->()").build()) {
            other.defaultDatabaseService()
                    .executeTransactionally("CALL linkpred.katz()", Map.of(), Result::resultAsString);
            assertThat(SnapshotCache.bytes()).isPositive();
        }
        assertThat(SnapshotCache.bytes()).isZero();
    }

    private static <T> T part(Class<T> type) {
        return ((GraphDatabaseAPI) Database.get()).getDependencyResolver().resolveDependency(type);
    }
}
