package linkpred.graph;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import linkpred.graph.Derived.WeightChange;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Gives a graph another set of nodes and replaces all that lies between some pairs of them. The new relationships are built
 * into a small graph, by the code that builds any graph, and its rows are spliced in. The result equals a graph built anew.
 */
public final class Patch {
    private final Graph before;
    private final Nodes nodes;
    private final Relationships fresh;
    /** The replaced pairs in both orders, by their new numbers. */
    private final LongSet replaced = new LongOpenHashSet();
    /** Each old node's new number, or null if all keep theirs. */
    private final int @Nullable [] renumbered;
    /** See {@link Change#rows}. */
    private final int[] rows;

    /**
     * @param pairs the pairs to replace, by their numbers in {@code nodes}; those of {@code fresh} need not be listed
     * @param fresh all the relationships between those pairs, in both directions
     */
    public Patch(Graph before, Nodes nodes, Pairs pairs, Relationships fresh, Job job) {
        this.before = before;
        this.nodes = nodes;
        this.fresh = fresh;
        job.reserve(8L * Long.BYTES * (pairs.size() + fresh.size()));
        for (int pair = 0; pair < pairs.size(); pair++) {
            replace(pairs.source(pair), pairs.target(pair));
        }
        for (int r = 0; r < fresh.size(); r++) {
            replace(fresh.source(r), fresh.target(r));
        }
        renumbered = nodes.startsWith(before.nodes()) ? null : job.ints(before.nodeCount());
        if (renumbered != null) {
            Arrays.setAll(renumbered, old -> nodes.indexOf(before.nodes().id(old)));
        }
        rows = rows();
    }

    private int[] rows() {
        IntSet changed = new IntOpenHashSet();
        replaced.forEach(pair -> changed.add(Pairs.sourceOf(pair)));
        int next = renumbered == null ? before.nodeCount() : 0;
        for (int old = 0; renumbered != null && old < renumbered.length; old++) {
            if (renumbered[old] == Nodes.ABSENT) {
                before.forEachNeighbour(old, neighbour -> changed.add(renumber(neighbour)));
            } else {
                while (next < renumbered[old]) {
                    changed.add(next++);
                }
                next++;
            }
        }
        while (next < nodes.count()) {
            changed.add(next++);
        }
        changed.remove(Nodes.ABSENT);
        int[] rising = changed.toIntArray();
        Arrays.sort(rising);
        return rising;
    }

    private void replace(int one, int other) {
        replaced.add(Pairs.pack(one, other));
        replaced.add(Pairs.pack(other, one));
    }

    /** An old node's new number, or {@link Nodes#ABSENT}. */
    public int renumber(int old) {
        return renumbered == null ? old : renumbered[old];
    }

    public Graph graph(Job job) {
        if (replaced.isEmpty() && nodes == before.nodes()) {
            return before;
        }
        Nodes touched = new Nodes(Arrays.stream(rows).asLongStream().toArray());
        Graph small = Graph.of(touched, fresh.renumbered(touched::indexOf, job), before.directed(), job);
        Splice splice = new Splice(nodes.count(), renumbered, touched, replaced, job);
        Adjacency out = splice.of(before.out(), small.out());
        Adjacency in = before.directed() ? splice.of(before.in(), small.in()) : out;
        Graph after = new Graph(
                nodes,
                out,
                in,
                splice.of(before.excluded, small.excluded),
                degrees(out, in, touched, job),
                small.linksAreKnown(),
                linkedNodeCount(out, in));
        if (before.usesUndirected()) {
            after.keepUndirected(splice.of(before.undirected(job), small.undirected(job)), job);
        }
        after.derived().inherit(before.derived(), new Change(after, weightChanges(after), rows, renumbered));
        return after;
    }

    private int linkedNodeCount(Adjacency out, Adjacency in) {
        return renumbered != null
                ? Graph.countLinked(IntStream.range(0, nodes.count()), out, in)
                : before.linkedNodeCount()
                        - Graph.countLinked(Arrays.stream(rows), before.out(), before.in())
                        + Graph.countLinked(Arrays.stream(rows), out, in);
    }

    private int @Nullable [] degrees(Adjacency out, Adjacency in, Nodes touched, Job job) {
        if (before.degrees == null) {
            return null;
        }
        if (renumbered != null) {
            return Graph.degrees(out, in, job);
        }
        int[] degrees = Arrays.copyOf(before.degrees, job.reserveArray(nodes.count(), Integer.BYTES));
        for (int i = 0; i < touched.count(); i++) {
            degrees[(int) touched.id(i)] = Graph.degreeEitherWay(out, in, (int) touched.id(i));
        }
        return degrees;
    }

    private List<WeightChange> weightChanges(Graph after) {
        List<WeightChange> changes = new ArrayList<>();
        replaced.forEach(pair -> {
            if (Pairs.sourceOf(pair) < Pairs.targetOf(pair)) {
                noteChange(nodes.id(Pairs.sourceOf(pair)), nodes.id(Pairs.targetOf(pair)), after, changes);
            }
        });
        Nodes old = before.nodes();
        for (int gone = 0; renumbered != null && gone < renumbered.length; gone++) {
            if (renumbered[gone] == Nodes.ABSENT) {
                long id = old.id(gone);
                before.forEachNeighbour(gone, neighbour -> noteChange(id, old.id(neighbour), after, changes));
            }
        }
        return changes;
    }

    private void noteChange(long id1, long id2, Graph after, List<WeightChange> changes) {
        double amount = Math.abs(weight(after, id1, id2) - weight(before, id1, id2));
        if (before.directed()) {
            amount += Math.abs(weight(after, id2, id1) - weight(before, id2, id1));
        }
        if (amount > 0) {
            changes.add(new WeightChange(id1, id2, amount));
        }
    }

    private static double weight(Graph graph, long sourceId, long targetId) {
        int source = graph.nodes().indexOf(sourceId);
        return source == Nodes.ABSENT
                ? 0
                : graph.out().weightBetween(source, graph.nodes().indexOf(targetId));
    }

    /**
     * The same change to the relationships that the graph was built from.
     *
     * @param after what {@link #graph} gave
     */
    public History history(History old, Graph after, boolean dates, Job job) {
        if (after == before) {
            return old;
        }
        RelationshipRows kept = old.rows(job);
        RelationshipRows patched = (renumbered == null ? kept : kept.renumbered(renumbered, nodes.count(), job))
                .with(rows, (one, other) -> replaced.contains(Pairs.pack(one, other)), fresh, nodes.count(), job);
        if (!patched.isWasteful()) {
            return new History(after, patched, dates);
        }
        job.reserve(patched.bytes());
        return new History(after, patched.toList(), dates);
    }
}
