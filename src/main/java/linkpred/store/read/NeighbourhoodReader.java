package linkpred.store.read;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import linkpred.graph.Graph;
import linkpred.graph.Nodes;
import linkpred.run.Job;
import linkpred.store.kernel.Cursors;
import linkpred.store.kernel.TransactionContext;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Direction;

/**
 * Reads the graph around a few nodes, hop by hop. Every node before the last hop has all its relationships, and so its
 * true degree, which makes the same kernels give the same scores as on the whole graph.
 */
public final class NeighbourhoodReader implements AutoCloseable {
    private static final int NANOS_PER_NODE = 1000;
    private static final int NANOS_PER_RELATIONSHIP = 300;
    private static final int LEAST_SAMPLE = 256;

    private final TransactionContext context;
    private final GraphTokens tokens;
    private final Cursors cursors;
    private final Job job;
    private final NodeNumbering numbering;
    private final RelationshipCollector collector;
    private final LongSet expanded = new LongOpenHashSet();
    private long expanding = -1;
    private int numberOfExpanding;
    private double nanos;

    public NeighbourhoodReader(TransactionContext context, GraphTokens tokens, Job job) {
        this.context = context;
        this.tokens = tokens;
        this.cursors = new Cursors(context.kernel());
        this.job = job;
        this.numbering = new NodeNumbering(tokens, cursors, job);
        this.collector = new RelationshipCollector(
                tokens, cursors, id -> id == expanding ? numberOfExpanding : numbering.ofEnd(id), job);
    }

    /** About what it takes to read this many nodes, which have this many relationships. */
    static double nanosFor(long nodes, long relationships) {
        return (double) NANOS_PER_NODE * nodes + (double) NANOS_PER_RELATIONSHIP * relationships;
    }

    /** About how long the reading has taken. */
    public double nanos() {
        return nanos;
    }

    /** Null if it would take longer than the budget, or if the weights or times may be wrong, which a scan must judge. */
    public @Nullable Snapshot read(Neighbourhood around, double budgetNanos) {
        HopFrontier frontier = new HopFrontier(around);
        frontier.current().removeIf(id -> numbering.ofAny(id) == Nodes.ABSENT);
        Graph graph;
        do {
            if (!expandAll(frontier.current(), budgetNanos)) {
                return null;
            }
            NodeNumbering.Numbered read = numbering.finish(collector.relationships, job);
            graph = Graph.of(read.nodes(), read.relationships(), tokens.spec.directed(), job);
        } while (frontier.advance(graph));
        PropertyEvidence evidence = collector.evidence;
        nanos += EvidenceSearch.complete(evidence, context, tokens, cursors, budgetNanos - nanos, job);
        return evidence.isComplete() && evidence.isConsistent()
                ? new Snapshot(graph, Snapshot.Extent.NEIGHBOURHOOD, null, evidence, null)
                : null;
    }

    /** False as soon as the first nodes show that the hop will overrun the budget. */
    private boolean expandAll(LongArrayList nodes, double budgetNanos) {
        double before = nanos;
        for (int done = 0; done < nodes.size(); done++) {
            boolean hopeless = done >= LEAST_SAMPLE && before + (nanos - before) * nodes.size() / done > budgetNanos;
            if (hopeless || !expand(nodes.getLong(done), budgetNanos)) {
                return false;
            }
        }
        return true;
    }

    /** False once the budget is spent. */
    private boolean expand(long id, double budgetNanos) {
        if (cursors.expand(id, tokens.types, Direction.BOTH)) {
            nanos += NANOS_PER_NODE;
            numberOfExpanding = numbering.ofEnd(id);
            expanding = id;
            for (int count = 0; nanos <= budgetNanos && cursors.traversal.next(); count++) {
                job.checkAt(count);
                nanos += NANOS_PER_RELATIONSHIP;
                if (!expanded.contains(cursors.traversal.otherNodeReference())) {
                    collector.take(cursors.traversal);
                }
            }
        }
        expanded.add(id);
        return nanos <= budgetNanos;
    }

    @Override
    public void close() {
        cursors.close();
    }
}
