package linkpred.store;

import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.function.LongConsumer;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.Nodes;
import linkpred.graph.Overlap;
import linkpred.measure.Reach.Ring;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Direction;

/**
 * Reads the graph around a few nodes, ring by ring. Every node inside the last ring has all its relationships, and so its
 * true degree, which makes the same kernels give the same scores as on the whole graph.
 */
final class Surroundings implements AutoCloseable {
    private static final int NANOS_PER_NODE = 1000;
    private static final int NANOS_PER_RELATIONSHIP = 300;
    private static final int BYTES_PER_NODE = 64;
    private static final int NODES_PER_RESERVATION = 1024;
    private static final int LEAST_SAMPLE = 256;
    private static final int UNSEEN = -2;

    private final Selection selection;
    private final Cursors cursors;
    private final Job job;
    private final Intake intake;
    private final Long2IntMap numbers = new Long2IntOpenHashMap();
    private final LongArrayList ids = new LongArrayList();
    private final LongSet expanded = new LongOpenHashSet();
    private double nanos;

    Surroundings(Store store, Selection selection, Job job) {
        this.selection = selection;
        this.cursors = new Cursors(store.kernel);
        this.job = job;
        this.intake = new Intake(selection, cursors, id -> number(id, selection.filtersNodes()), job);
        numbers.defaultReturnValue(UNSEEN);
    }

    /** The least that reading around this many nodes can take. */
    static double leastNanos(int nodes) {
        return (double) NANOS_PER_NODE * nodes;
    }

    /** About how long the reading has taken. */
    double nanos() {
        return nanos;
    }

    /** Null if it would take longer than the budget, or if only the whole graph can tell whether it has times. */
    @Nullable
    Snapshot read(Focus focus, double budgetNanos) {
        LongArrayList ring = new LongArrayList(focus.sources);
        if (focus.targets != null) {
            ring.addElements(ring.size(), focus.targets);
        }
        ring.removeIf(id -> id < 0 || number(id, true) == Nodes.ABSENT);
        int hops = hops(focus.ring);
        for (int hop = 0; ; hop++) {
            if (!expandAll(ring, budgetNanos)) {
                return null;
            }
            Graph graph = graph();
            ring = hop == hops ? new LongArrayList() : next(graph, focus, ring);
            if (ring.isEmpty()) {
                boolean undecided = intake.relationships.timed() && intake.times == null;
                return undecided && (intake.relationships.size() > 0 || selection.timeKey == Selection.NO_TOKEN)
                        ? null
                        : new Snapshot(graph, null, intake.times, null);
            }
        }
    }

    private static int hops(Ring ring) {
        return switch (ring) {
            case ENDS -> 0;
            case COMMON_NEIGHBOURS, NEIGHBOURS -> 1;
            case TWO_HOPS -> 2;
            case THREE_HOPS -> 3;
            case EVERYTHING -> throw new IllegalArgumentException("The whole graph is no node's surroundings.");
        };
    }

    private int number(long id, boolean check) {
        int number = numbers.get(id);
        if (number == UNSEEN) {
            if (numbers.size() % NODES_PER_RESERVATION == NODES_PER_RESERVATION - 1) {
                job.reserve((long) BYTES_PER_NODE * NODES_PER_RESERVATION);
            }
            number = !check || cursors.isInGraph(id, selection) ? ids.size() : Nodes.ABSENT;
            numbers.put(id, number);
            if (number != Nodes.ABSENT) {
                ids.add(id);
            }
        }
        return number;
    }

    /** False as soon as the first nodes show that the ring will overrun the budget. */
    private boolean expandAll(LongArrayList ring, double budgetNanos) {
        double before = nanos;
        for (int done = 0; done < ring.size(); done++) {
            boolean hopeless = done >= LEAST_SAMPLE && before + (nanos - before) * ring.size() / done > budgetNanos;
            if (hopeless || !expand(ring.getLong(done), budgetNanos)) {
                return false;
            }
        }
        return true;
    }

    /** False once the budget is spent. */
    private boolean expand(long id, double budgetNanos) {
        if (!expanded.contains(id) && cursors.expand(id, selection.types, Direction.BOTH)) {
            nanos += NANOS_PER_NODE;
            for (int count = 0; nanos <= budgetNanos && cursors.traversal.next(); count++) {
                job.checkAt(count);
                nanos += NANOS_PER_RELATIONSHIP;
                if (!expanded.contains(cursors.traversal.otherNodeReference())) {
                    intake.take(cursors.traversal);
                }
            }
        }
        expanded.add(id);
        return nanos <= budgetNanos;
    }

    private Graph graph() {
        long[] sorted = ids.toLongArray();
        Arrays.sort(sorted);
        Nodes nodes = new Nodes(sorted);
        var relationships = intake.relationships.renumbered(seen -> nodes.indexOf(ids.getLong(seen)), job);
        return Graph.of(nodes, relationships, selection.spec.directed(), job);
    }

    private LongArrayList next(Graph graph, Focus focus, LongArrayList ring) {
        Nodes nodes = graph.nodes();
        LongSet next = new LongOpenHashSet();
        if (focus.ring == Ring.COMMON_NEIGHBOURS && focus.targets != null) {
            for (int pair = 0; pair < focus.sources.length; pair++) {
                int source = nodes.indexOf(focus.sources[pair]);
                int target = nodes.indexOf(focus.targets[pair]);
                if (source != Nodes.ABSENT && target != Nodes.ABSENT) {
                    for (Overlap common = new Overlap(graph.out(), source, graph.in(), target); common.next(); ) {
                        next.add(nodes.id(common.shared()));
                    }
                }
            }
        } else {
            for (long id : new LongOpenHashSet(ring).toLongArray()) {
                forEachNeighbour(nodes, graph.out(), id, next::add);
                // Walks leave a source, but arrive at the other end of a pair.
                if (focus.targets != null && graph.directed()) {
                    forEachNeighbour(nodes, graph.in(), id, next::add);
                }
            }
        }
        next.removeIf(expanded::contains);
        return new LongArrayList(next);
    }

    private static void forEachNeighbour(Nodes nodes, Adjacency links, long id, LongConsumer action) {
        int node = nodes.indexOf(id);
        for (int entry = links.begin(node); entry < links.end(node); entry++) {
            action.accept(nodes.id(links.target(entry)));
        }
    }

    @Override
    public void close() {
        cursors.close();
    }
}
