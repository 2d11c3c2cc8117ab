package linkpred.store.read;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongToIntFunction;
import linkpred.graph.Graph;
import linkpred.graph.History;
import linkpred.graph.Nodes;
import linkpred.graph.Relationships;
import linkpred.run.Job;
import linkpred.store.kernel.Cursors;
import linkpred.store.kernel.TransactionContext;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.ResourceIterator;
import org.neo4j.internal.kernel.api.PartitionedScan;
import org.neo4j.internal.kernel.api.Read;
import org.neo4j.internal.kernel.api.RelationshipScanCursor;
import org.neo4j.internal.kernel.api.security.AccessMode;
import org.neo4j.kernel.api.ExecutionContext;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.token.api.TokenConstants;

/**
 * Reads a whole graph. Reading the relationship store from end to end costs a small part of expanding every node, and
 * splits among threads. Where the graph's types are a small part of the store, the type index is read instead. Where
 * the nodes far outnumber the relationships, it finds the nodes from those, so that the cost follows the graph.
 */
@SuppressWarnings("removal") // Numeric ids are what the kernel's cursors speak.
public final class GraphScan {
    private static final int NANOS_PER_RECORD = 50;
    private static final int NANOS_TO_START = 20_000;
    /** A relationship found through the index costs this many read in turn. */
    private static final int INDEX_COST = 4;

    private static final int PEAK_BYTES_PER_RELATIONSHIP = 48;
    /** From this many nodes a relationship on, renumbering the links in a patch is cheaper than copying the row bounds. */
    private static final int SPARSE_NODES_PER_RELATIONSHIP = 8;

    private static final int LEAST_SPARSE_NODES = 4096;

    private static final int LEAST_FOR_THREADS = 20_000;
    private static final int PARTITIONS_PER_THREAD = 16;
    private static final int RECORDS_PER_REPORT = 1 << 12;

    private final TransactionContext context;
    private final KernelTransaction kernel;
    private final GraphTokens tokens;
    private final long stored;
    private final long wanted;
    private final long storedNodes;
    private final boolean omitsIsolated;
    private final AtomicLong done = new AtomicLong();

    /** With {@code allNodes}, the snapshot holds even the nodes that have no relationship. */
    public GraphScan(TransactionContext context, GraphTokens tokens, boolean allNodes) {
        this.context = context;
        this.kernel = context.kernel();
        this.tokens = tokens;
        Read read = kernel.dataRead();
        stored = estimate(read, TokenConstants.ANY_RELATIONSHIP_TYPE);

        boolean mostTypes = 2 * tokens.types.length > tokens.roles.size();
        long counted = 0;
        for (int type = 0; type < tokens.roles.size(); type++) {
            counted += tokens.matters(type) == mostTypes ? 0 : estimate(read, type);
        }
        wanted = Math.max(0, mostTypes ? stored - counted : counted);
        long nodes = new NodeScan(context, tokens).estimate();
        omitsIsolated = !allNodes && nodes >= Math.max(LEAST_SPARSE_NODES, SPARSE_NODES_PER_RELATIONSHIP * wanted);
        storedNodes = omitsIsolated ? 2 * wanted : nodes;
    }

    private static long estimate(Read read, int type) {
        return read.estimateCountsForRelationships(TokenConstants.ANY_LABEL, type, TokenConstants.ANY_LABEL);
    }

    /** About how long it would take. */
    public double nanos() {
        long nodes = tokens.hasAllLabels() ? storedNodes : 0;
        return NANOS_TO_START + (double) NANOS_PER_RECORD * (Math.min(stored, wanted * INDEX_COST) + wanted + nodes);
    }

    /** Whether a snapshot that leaves out isolated nodes still should, and has not gathered many through deletions. */
    public boolean suits(Snapshot sparse) {
        // The counts leave out what the transaction itself has added.
        long ends = 2 * Math.max(wanted, sparse.graph().linkCount());
        return omitsIsolated && sparse.graph().nodeCount() < LEAST_SPARSE_NODES + 2 * ends;
    }

    public boolean surelyFits(Job job) {
        return (wanted + storedNodes) * PEAK_BYTES_PER_RELATIONSHIP < job.freeBytes();
    }

    /** The job holds the snapshot's memory, and that of the relationships even if they are not kept. */
    public Snapshot run(boolean keepsRelationships, Job job) {
        Nodes nodes;
        Relationships all;
        long selfLoops = 0;
        long undated = 0;
        PropertyEvidence evidence = new PropertyEvidence(tokens.spec);
        try (Job reading = job.step("Reading the graph");
                Cursors cursors = new Cursors(kernel)) {
            List<RelationshipCollector> parts;
            if (omitsIsolated) {
                NodeNumbering numbering = new NodeNumbering(tokens, cursors, reading);
                parts = List.of(readSerially(cursors, numbering::ofEnd, reading));
                NodeNumbering.Numbered read = numbering.finish(parts.getFirst().relationships, job);
                nodes = read.nodes();
                all = read.relationships();
            } else {
                nodes = new NodeScan(context, tokens).read(job);
                parts = isParallel(job)
                        ? readInParallel(nodes, reading)
                        : List.of(readSerially(cursors, nodes::indexOf, reading));
                all = concatenate(parts, job);
            }
            for (RelationshipCollector part : parts) {
                selfLoops += part.selfLoops;
                undated += part.undated;
                evidence.addAll(part.evidence);
            }
        }
        evidence.requireUsable(all, context);
        Graph graph = Graph.of(nodes, all, tokens.spec.directed(), job);
        return new Snapshot(
                graph,
                omitsIsolated ? Snapshot.Extent.LINKED_NODES : Snapshot.Extent.ALL_NODES,
                keepsRelationships ? new History(graph, all, evidence.dates()) : null,
                evidence,
                RelationshipCounts.of(graph, all, selfLoops, undated, job));
    }

    private Relationships concatenate(List<RelationshipCollector> parts, Job job) {
        Relationships all = tokens.noRelationships();
        all.makeRoom(parts.stream().mapToLong(part -> part.relationships.size()).sum(), job);
        parts.forEach(part -> all.addAll(part.relationships, job));
        return all;
    }

    private boolean isByIndex() {
        return wanted * INDEX_COST < stored;
    }

    /** Partitions cannot see the transaction's own changes. */
    private boolean isParallel(Job job) {
        return !isByIndex()
                && stored > LEAST_FOR_THREADS
                && job.concurrency() > 1
                && !context.hasChanges()
                && threadsSeeTheSame();
    }

    /** Other threads read with the user's own privileges, and not with those of a boosted procedure. */
    private boolean threadsSeeTheSame() {
        try (ExecutionContext thread = kernel.createExecutionContext()) {
            AccessMode mode = thread.securityContext().mode();
            thread.complete();
            return readsAll(mode) == readsAll(context.mode());
        }
    }

    private boolean readsAll(AccessMode mode) {
        return context.readsAllRelationships(mode, tokens.spec.weightProperty(), tokens.spec.timeProperty());
    }

    private RelationshipCollector readSerially(Cursors cursors, LongToIntFunction numbering, Job job) {
        RelationshipCollector collector = collector(cursors, numbering, 1, job);
        if (isByIndex()) {
            readByType(cursors, collector, job);
        } else {
            cursors.read.allRelationshipsScan(cursors.scan);
            drain(cursors.scan, collector, job);
        }
        return collector;
    }

    private RelationshipCollector collector(Cursors cursors, LongToIntFunction numbering, int threads, Job job) {
        RelationshipCollector collector = new RelationshipCollector(tokens, cursors, numbering, job);
        if (tokens.hasAllLabels() && tokens.spec.asOf() == null) {
            collector.relationships.makeRoom(
                    wanted / threads + (threads == 1 ? 0 : wanted / PARTITIONS_PER_THREAD / threads), job);
        }
        return collector;
    }

    private void drain(RelationshipScanCursor cursor, RelationshipCollector collector, Job job) {
        for (long count = 1; cursor.next(); count++) {
            collector.take(cursor);
            if (count % RECORDS_PER_REPORT == 0) {
                job.progress((double) done.addAndGet(RECORDS_PER_REPORT), (double) stored);
            }
        }
    }

    private void readByType(Cursors cursors, RelationshipCollector collector, Job job) {
        long count = 0;
        for (int type : tokens.types) {
            RelationshipType named =
                    RelationshipType.withName(tokens.roles.get(type).type());
            try (ResourceIterator<Relationship> found = context.transaction().findRelationships(named)) {
                while (found.hasNext()) {
                    cursors.read.singleRelationship(found.next().getId(), cursors.scan);
                    if (cursors.scan.next()) {
                        collector.take(cursors.scan);
                    }
                    if (++count % RECORDS_PER_REPORT == 0) {
                        job.progress((double) count, (double) wanted);
                    }
                }
            }
        }
    }

    private List<RelationshipCollector> readInParallel(Nodes nodes, Job job) {
        int threads = job.concurrency();
        PartitionedScan<RelationshipScanCursor> partitions =
                kernel.dataRead().allRelationshipsScan(threads * PARTITIONS_PER_THREAD, kernel.cursorContext());
        RelationshipCollector[] parts = new RelationshipCollector[threads];
        List<ExecutionContext> contexts = new ArrayList<>();
        try {
            while (contexts.size() < threads) {
                contexts.add(kernel.createExecutionContext());
            }
            job.forEach(threads, thread -> {
                try (Cursors cursors = new Cursors(contexts.get(thread))) {
                    parts[thread] = collector(cursors, nodes::indexOf, threads, job);
                    while (partitions.reservePartition(cursors.scan, contexts.get(thread))) {
                        drain(cursors.scan, parts[thread], job);
                    }
                }
            });
        } finally {
            for (ExecutionContext thread : contexts) {
                thread.complete();
                thread.close();
            }
        }
        return List.of(parts);
    }
}
