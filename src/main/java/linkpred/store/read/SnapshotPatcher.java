package linkpred.store.read;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.stream.LongStream;
import linkpred.graph.Graph;
import linkpred.graph.History;
import linkpred.graph.NodeLabels;
import linkpred.graph.Nodes;
import linkpred.graph.Pairs;
import linkpred.graph.Patch;
import linkpred.graph.Role;
import linkpred.run.Job;
import linkpred.store.kernel.Cursors;
import linkpred.store.kernel.TransactionContext;
import linkpred.store.kernel.Versions;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Direction;

/** Brings a snapshot up to date by reading again only the dirty nodes and pairs. */
public final class SnapshotPatcher {
    private static final int MOST_READINGS = 3;

    private final TransactionContext context;
    private final GraphTokens tokens;
    private final Snapshot before;
    private final DirtySet dirty;
    private final Cursors cursors;
    private final Job job;
    private final LongSet joined;
    private final LongSet explored = new LongOpenHashSet();
    private final Nodes nodes;
    private final Pairs pairs;

    private SnapshotPatcher(
            TransactionContext context,
            GraphTokens tokens,
            Snapshot before,
            DirtySet dirty,
            long[] added,
            Cursors cursors,
            Job job) {
        this.context = context;
        this.tokens = tokens;
        this.before = before;
        this.dirty = dirty;
        this.cursors = cursors;
        this.job = job;
        joined = new LongOpenHashSet(added);
        LongSet left = new LongOpenHashSet();
        dirty.nodes.forEach(id -> {
            job.check();
            if (!held(id)) {
                join(id);
            } else if (!tokens.includes(id, cursors)) {
                left.add(id);
            }
        });
        if (before.omitsIsolatedNodes()) {
            for (NodePair pair : dirty.pairs) {
                joinIfAbsent(pair.low());
                joinIfAbsent(pair.high());
            }
        }
        nodes = before.graph().nodes().with(sorted(joined), sorted(left), job);
        pairs = new Pairs(dirty.pairs.size());
        for (NodePair pair : dirty.pairs) {
            int low = nodes.indexOf(pair.low());
            int high = nodes.indexOf(pair.high());
            if (low != high
                    && low != Nodes.ABSENT
                    && high != Nodes.ABSENT
                    && !joined.contains(pair.low())
                    && !joined.contains(pair.high())) {
                pairs.add(low, high);
            }
        }
    }

    private boolean held(long id) {
        return before.graph().nodes().indexOf(id) != Nodes.ABSENT;
    }

    private void joinIfAbsent(long id) {
        if (!held(id)) {
            join(id);
        }
    }

    /** Where isolated nodes are left out, a node joins only if it has a neighbour, and brings those that were isolated. */
    private void join(long id) {
        if (!tokens.includes(id, cursors)) {
            return;
        }
        if (!before.omitsIsolatedNodes()) {
            joined.add(id);
            return;
        }
        if (explored.add(id) && cursors.expand(id, tokens.types, Direction.BOTH)) {
            for (int count = 0; cursors.traversal.next(); count++) {
                job.checkAt(count);
                long neighbour = cursors.traversal.otherNodeReference();
                if (tokens.includes(neighbour, cursors)) {
                    joined.add(id);
                    if (!held(neighbour)) {
                        joined.add(neighbour);
                    }
                }
            }
        }
    }

    private static long[] sorted(LongSet ids) {
        long[] sorted = ids.toLongArray();
        Arrays.sort(sorted);
        return sorted;
    }

    /** Null if only a scan can tell what the graph is now. */
    public static @Nullable Snapshot patch(
            TransactionContext context, GraphTokens tokens, Snapshot before, DirtySet dirty, Job job) {
        if (before.graph().linksAreKnown() != Role.allLinksPredicted(tokens.roles)) {
            return null;
        }
        try (Cursors cursors = new Cursors(context.kernel())) {
            return new SnapshotPatcher(context, tokens, before, dirty, new long[0], cursors, job).run();
        }
    }

    /** Those of some nodes that are in the graph, and that a snapshot has left out for having no relationship. */
    public static long[] omitted(TransactionContext context, GraphTokens tokens, Snapshot snapshot, long[] ids) {
        if (!snapshot.omitsIsolatedNodes()) {
            return new long[0];
        }
        Nodes held = snapshot.graph().nodes();
        try (Cursors cursors = new Cursors(context.kernel())) {
            return LongStream.of(ids)
                    .filter(id -> id >= 0 && held.indexOf(id) == Nodes.ABSENT && tokens.includes(id, cursors))
                    .toArray();
        }
    }

    /** A snapshot that also holds some {@link #omitted} nodes, or null as for {@link #patch}. */
    public static @Nullable Snapshot withNodes(
            TransactionContext context, GraphTokens tokens, Snapshot before, long[] omitted, Job job) {
        try (Cursors cursors = new Cursors(context.kernel())) {
            return new SnapshotPatcher(context, tokens, before, new DirtySet(), omitted, cursors, job).run();
        }
    }

    private @Nullable Snapshot run() {
        RelationshipCollector collector = readUntilStable();
        PropertyEvidence evidence = collector.evidence;
        evidence.addAll(before.evidence, this::isUnchanged);
        EvidenceSearch.complete(evidence, context, tokens, cursors, Double.POSITIVE_INFINITY, job);
        // Times of another kind may all be among those that were replaced.
        if (!evidence.isComplete() || !evidence.isConsistent()) {
            return null;
        }
        Patch patch = new Patch(before.graph(), nodes, pairs, collector.relationships, job);
        Graph graph = patch.graph(job);
        History history = before.history == null ? null : patch.history(before.history, graph, evidence.dates(), job);
        boolean sameCounts = graph == before.graph() && dirty.pairs.isEmpty();
        Snapshot after = new Snapshot(graph, before.extent, history, evidence, sameCounts ? before.counts : null);
        carryNodeValues(after, patch);
        return after;
    }

    private boolean isUnchanged(NodePair pair) {
        return !dirty.pairs.contains(pair)
                && nodes.indexOf(pair.low()) != Nodes.ABSENT
                && nodes.indexOf(pair.high()) != Nodes.ABSENT;
    }

    private void carryNodeValues(Snapshot after, Patch patch) {
        NodeLabels labels = before.labels;
        if (labels == null && before.propertyIndexes.isEmpty()) {
            return;
        }
        int[] changed = LongStream.concat(dirty.nodes.longStream(), joined.longStream())
                .mapToInt(nodes::indexOf)
                .filter(node -> node != Nodes.ABSENT)
                .sorted()
                .distinct()
                .toArray();
        Nodes old = before.graph().nodes();
        int[] renumbered = nodes.startsWith(old) ? null : job.ints(old.count());
        if (renumbered != null) {
            Arrays.setAll(renumbered, patch::renumber);
        }
        if (labels != null) {
            try (LabelReader reader = new LabelReader(context, tokens, true)) {
                after.tracksLabels = true;
                after.labels =
                        labels.patched(changed, node -> reader.read(nodes.id(node)), renumbered, nodes.count(), job);
            }
        }
        boolean same = changed.length == 0 && renumbered == null;
        before.propertyIndexes.forEach((name, index) -> {
            if (tokens.nodeProperties.contains(name)) {
                after.propertyIndexes.put(name, same ? index : index.after(changed, renumbered, nodes.count()));
            }
        });
    }

    /** A commit that rewires a node's chain of relationships can hide one from a reader, and a snapshot would keep the gap. */
    private RelationshipCollector readUntilStable() {
        RelationshipCollector last = null;
        for (int reading = 1; ; reading++) {
            long closed = Versions.closedId(context.ids());
            RelationshipCollector collector = read();
            if (context.ids().getLastCommittedTransactionId() == closed
                    || reading == MOST_READINGS
                    || (last != null && last.digest == collector.digest)) {
                return collector;
            }
            last = collector;
        }
    }

    private RelationshipCollector read() {
        RelationshipCollector collector = new RelationshipCollector(tokens, cursors, nodes::indexOf, job);
        joined.forEach(id -> {
            boolean exists = cursors.expand(id, tokens.types, Direction.BOTH);
            for (int count = 0; exists && cursors.traversal.next(); count++) {
                job.checkAt(count);
                if (cursors.traversal.sourceNodeReference() == id
                        || !joined.contains(cursors.traversal.otherNodeReference())) {
                    collector.take(cursors.traversal);
                }
            }
        });
        for (int pair = 0; pair < pairs.size(); pair++) {
            long one = nodes.id(pairs.source(pair));
            long other = nodes.id(pairs.target(pair));
            boolean fromOne = formerDegree(one) <= formerDegree(other);
            readBetween(fromOne ? one : other, fromOne ? other : one, collector);
        }
        return collector;
    }

    private int formerDegree(long id) {
        return before.graph().degree(before.graph().nodes().indexOf(id));
    }

    private void readBetween(long from, long to, RelationshipCollector collector) {
        boolean exists = cursors.expand(from, tokens.types, Direction.BOTH);
        for (int count = 0; exists && cursors.traversal.next(); count++) {
            job.checkAt(count);
            if (cursors.traversal.otherNodeReference() == to) {
                collector.take(cursors.traversal);
            }
        }
    }
}
