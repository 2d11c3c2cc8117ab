package linkpred.store;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.stream.LongStream;
import linkpred.graph.Graph;
import linkpred.graph.NodeLabels;
import linkpred.graph.Nodes;
import linkpred.graph.Pairs;
import linkpred.graph.Patch;
import linkpred.graph.Relationships;
import linkpred.graph.Role;
import linkpred.run.BadInput;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Direction;

/** Brings a snapshot up to date by reading again only the places that were touched. */
final class Refresh {
    private static final int MOST_READINGS = 3;

    private final Store store;
    private final Selection selection;
    private final Snapshot before;
    private final Touched touched;
    private final Cursors cursors;
    private final Job job;
    private final LongSet joined = new LongOpenHashSet();
    private final Nodes nodes;
    private final Pairs pairs;

    private Refresh(Store store, Selection selection, Snapshot before, Touched touched, Cursors cursors, Job job) {
        this.store = store;
        this.selection = selection;
        this.before = before;
        this.touched = touched;
        this.cursors = cursors;
        this.job = job;
        Nodes old = before.graph().nodes();
        LongSet left = new LongOpenHashSet();
        touched.nodes.forEach(id -> {
            job.check();
            boolean was = old.indexOf(id) != Nodes.ABSENT;
            if (was != cursors.isInGraph(id, selection)) {
                (was ? left : joined).add(id);
            }
        });
        nodes = old.with(sorted(joined), sorted(left), job);
        pairs = new Pairs(touched.pairs.size());
        for (Ends ends : touched.pairs) {
            int low = nodes.indexOf(ends.low());
            int high = nodes.indexOf(ends.high());
            if (low != high
                    && low != Nodes.ABSENT
                    && high != Nodes.ABSENT
                    && !joined.contains(ends.low())
                    && !joined.contains(ends.high())) {
                pairs.add(low, high);
            }
        }
    }

    private static long[] sorted(LongSet ids) {
        return LongStream.of(ids.toLongArray()).sorted().toArray();
    }

    /** Null if only a scan can tell what the graph is now. */
    static @Nullable Snapshot of(Store store, Selection selection, Snapshot before, Touched touched, Job job) {
        if (before.graph().linksAreKnown() != Role.allLinksPredicted(selection.roles)) {
            return null;
        }
        try (Cursors cursors = new Cursors(store.kernel)) {
            return new Refresh(store, selection, before, touched, cursors, job).run();
        }
    }

    private @Nullable Snapshot run() {
        Intake intake = readSteadily();
        Times times = standingTimes();
        try {
            times = Times.agree(intake.times, times, selection.spec.timeProperty());
        } catch (BadInput mixed) {
            // The times of the other kind may all be among those that were replaced.
            return null;
        }
        if (times == null && intake.relationships.timed()) {
            return null;
        }
        Patch patch = new Patch(before.graph(), nodes, pairs, intake.relationships, job);
        Graph graph = patch.graph(job);
        Relationships relationships = before.relationships;
        if (relationships != null && graph != before.graph()) {
            relationships = patch.relationships(relationships, job);
        }
        boolean sameCensus = graph == before.graph() && touched.pairs.isEmpty();
        Snapshot after = new Snapshot(graph, relationships, times, sameCensus ? before.census : null);
        NodeLabels labels = before.labels;
        if (labels != null) {
            try (LabelReader reader = LabelReader.ofCommitted(store, job)) {
                after.tracksLabels = true;
                after.labels = reader.patch(labels, before.graph().nodes(), nodes, touched.nodes);
            }
        }
        return after;
    }

    private @Nullable Times standingTimes() {
        Times times = before.times;
        boolean stands = times != null
                && !touched.pairs.contains(times.ends())
                && nodes.indexOf(times.ends().low()) != Nodes.ABSENT
                && nodes.indexOf(times.ends().high()) != Nodes.ABSENT;
        return stands ? times : null;
    }

    /** A commit that rewires a node's chain of relationships can hide one from a reader, and a snapshot would keep the gap. */
    private Intake readSteadily() {
        Intake last = null;
        for (int reading = 1; ; reading++) {
            long closed = store.commits.closedId();
            Intake intake = read();
            if (store.commits.committedId() == closed
                    || reading == MOST_READINGS
                    || (last != null && last.digest == intake.digest)) {
                return intake;
            }
            last = intake;
        }
    }

    private Intake read() {
        Intake intake = new Intake(selection, cursors, nodes::indexOf, job);
        joined.forEach(id -> {
            boolean exists = cursors.expand(id, selection.types, Direction.BOTH);
            for (int count = 0; exists && cursors.traversal.next(); count++) {
                job.checkAt(count);
                if (cursors.traversal.sourceNodeReference() == id
                        || !joined.contains(cursors.traversal.otherNodeReference())) {
                    intake.take(cursors.traversal);
                }
            }
        });
        for (int pair = 0; pair < pairs.size(); pair++) {
            long one = nodes.id(pairs.source(pair));
            long other = nodes.id(pairs.target(pair));
            boolean fromOne = formerDegree(one) <= formerDegree(other);
            readBetween(fromOne ? one : other, fromOne ? other : one, intake);
        }
        return intake;
    }

    private int formerDegree(long id) {
        return before.graph().degree(before.graph().nodes().indexOf(id));
    }

    private void readBetween(long from, long to, Intake intake) {
        boolean exists = cursors.expand(from, selection.types, Direction.BOTH);
        for (int count = 0; exists && cursors.traversal.next(); count++) {
            job.checkAt(count);
            if (cursors.traversal.otherNodeReference() == to) {
                intake.take(cursors.traversal);
            }
        }
    }
}
