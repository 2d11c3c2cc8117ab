package linkpred.explain;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import linkpred.measure.path.BidirectionalDijkstra;
import linkpred.run.Job;

/**
 * The k shortest simple paths, by Yen's algorithm (1971): the next one follows an earlier one to some spur node, and
 * then takes the shortest way on that none of them took. The first is always the shortest. The search for others ends
 * after a fixed effort, which only paths across a large mesh use up.
 */
final class YenShortestPaths {
    private static final long MOST_WORK = 2_000_000;

    private final Network network;
    private final int source;
    private final int target;
    private final boolean direct;
    private final Job job;
    private final List<Route> found = new ArrayList<>();
    private final TreeSet<Route> candidates = new TreeSet<>();
    private final BidirectionalDijkstra search;
    private long work;

    /** The search at hand may not touch these nodes, nor go from its spur node straight to one of the closed steps. */
    private IntSet closedNodes = IntSet.of();

    private IntSet closedSteps = IntSet.of();
    private int spurNode;

    /** With {@code direct}, a link between the two ends counts as a path. */
    YenShortestPaths(Network network, int source, int target, boolean direct, Job job) {
        this.network = network;
        this.source = source;
        this.target = target;
        this.direct = direct;
        this.job = job;
        this.search = new BidirectionalDijkstra(network.out(), network.in(), this::length, job);
    }

    private double length(int from, int to, double weight) {
        boolean closed = closedNodes.contains(from)
                || closedNodes.contains(to)
                || (from == spurNode && closedSteps.contains(to));
        return closed ? Double.POSITIVE_INFINITY : network.cost(from, weight);
    }

    List<Route> find(int most) {
        branch(IntList.of(source), new IntOpenHashSet(), new IntOpenHashSet());
        work = 0;
        while (found.size() < most && !candidates.isEmpty()) {
            Route next = candidates.removeFirst();
            found.add(next);
            if (found.size() < most) {
                branchFrom(next.nodes());
            }
        }
        return found;
    }

    private void branchFrom(IntList nodes) {
        IntSet root = new IntOpenHashSet();
        List<Route> sameRoot = new ArrayList<>(found);
        for (int spur = 0; spur < nodes.size() - 1 && work < MOST_WORK; spur++) {
            int at = spur;
            work += sameRoot.size();
            sameRoot.removeIf(route -> route.nodes().getInt(at) != nodes.getInt(at));
            IntSet taken = new IntOpenHashSet();
            sameRoot.forEach(route -> taken.add(route.nodes().getInt(at + 1)));
            branch(nodes.subList(0, spur + 1), root, taken);
            root.add(nodes.getInt(spur));
        }
    }

    private void branch(IntList start, IntSet root, IntSet taken) {
        int spur = start.getInt(start.size() - 1);
        if (spur == source && !direct) {
            taken.add(target);
        }
        closedNodes = root;
        closedSteps = taken;
        spurNode = spur;
        long before = search.work();
        IntList rest = search.path(spur, target);
        work += search.work() - before;
        if (!rest.isEmpty()) {
            IntList nodes = new IntArrayList(job.reserveArray(start.size() - 1L + rest.size(), Integer.BYTES));
            nodes.addAll(start.subList(0, start.size() - 1));
            nodes.addAll(rest);
            work += nodes.size();
            candidates.add(network.route(nodes));
        }
    }
}
