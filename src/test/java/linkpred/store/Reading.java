package linkpred.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.GraphSpec;
import linkpred.graph.Relationships;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.store.cache.GraphReader;
import linkpred.store.read.Detail;
import linkpred.store.read.GraphScan;
import linkpred.store.read.GraphTokens;
import linkpred.store.read.Snapshot;
import linkpred.testing.Database;
import org.neo4j.graphdb.Transaction;
import org.neo4j.kernel.api.Statement;
import org.neo4j.kernel.impl.coreapi.InternalTransaction;

/** A statement that reads graphs directly, as a procedure would. */
final class Reading implements AutoCloseable {
    final Store store;
    final Job job;

    private final Statement statement;

    Reading(Transaction transaction) {
        statement = ((InternalTransaction) transaction).kernelTransaction().acquireStatement();
        store = Store.of(transaction, Database.get());
        job = store.call(Config.EMPTY);
    }

    static Snapshot committed(Map<String, Object> keys) {
        try (Transaction transaction = Database.get().beginTx();
                Reading reading = new Reading(transaction)) {
            return reading.reader(keys).whole(Detail.LINKS, reading.job);
        }
    }

    GraphReader reader(Map<String, Object> keys) {
        return store.reader(spec(keys));
    }

    GraphTokens tokens(Map<String, Object> keys) {
        return new GraphTokens(spec(keys), store.commits.tokens);
    }

    Snapshot scan(Map<String, Object> keys) {
        return new GraphScan(store.context, tokens(keys), true).run(true, job);
    }

    private static GraphSpec spec(Map<String, Object> keys) {
        return GraphSpec.of(Config.parse(keys, GraphSpec.KEYS));
    }

    /** All that a kernel can see of a graph, a line for each node. */
    static List<String> contents(Graph graph) {
        List<String> lines = new ArrayList<>(List.of(graph.linkCount() + " links, " + graph.linksAreKnown()));
        for (int node = 0; node < graph.nodeCount(); node++) {
            TreeSet<Integer> excluded = new TreeSet<>();
            graph.forEachExcluded(node, excluded::add);
            lines.add(List.of(
                            graph.nodes().id(node),
                            graph.degree(node),
                            row(graph.out(), node),
                            row(graph.in(), node),
                            excluded)
                    .toString());
        }
        return lines;
    }

    static List<String> contents(Relationships all) {
        List<String> lines = new ArrayList<>();
        for (int r = 0; r < all.size(); r++) {
            lines.add(List.of(all.source(r), all.target(r), all.role(r), all.weight(r), all.time(r))
                    .toString());
        }
        return lines.stream().sorted().toList();
    }

    private static String row(Adjacency links, int node) {
        StringBuilder row = new StringBuilder(links.strength(node) + ":");
        for (int entry = links.begin(node); entry < links.end(node); entry++) {
            row.append(' ').append(links.target(entry)).append('*').append(links.weight(entry));
        }
        return row.toString();
    }

    @Override
    public void close() {
        job.close();
        statement.close();
    }
}
