package linkpred.explain;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import linkpred.run.Job;

/**
 * The cheapest paths of any length, by Yen's method (1971): the next one follows an earlier one to some node and then
 * takes the cheapest way on that none of them took. The first is always the cheapest. The search for others ends after a
 * fixed effort, which only paths across a large mesh use up.
 */
final class StrongestRoutes {
    private static final long MOST_WORK = 2_000_000;

    private final Network network;
    private final int source;
    private final int target;
    private final boolean direct;
    private final Job job;
    private final List<Route> found = new ArrayList<>();
    private final TreeSet<Route> waiting = new TreeSet<>();
    private long work;

    /** With {@code direct}, a link between the two ends counts as a path. */
    StrongestRoutes(Network network, int source, int target, boolean direct, Job job) {
        this.network = network;
        this.source = source;
        this.target = target;
        this.direct = direct;
        this.job = job;
    }

    List<Route> find(int most) {
        branch(IntList.of(source), new IntOpenHashSet(), new IntOpenHashSet());
        work = 0;
        while (found.size() < most && !waiting.isEmpty()) {
            Route next = waiting.first();
            waiting.remove(next);
            found.add(next);
            if (found.size() < most) {
                branchFrom(next.nodes());
            }
        }
        return found;
    }

    private void branchFrom(IntList nodes) {
        IntSet behind = new IntOpenHashSet();
        List<Route> alike = new ArrayList<>(found);
        for (int fork = 0; fork < nodes.size() - 1 && work < MOST_WORK; fork++) {
            int at = fork;
            work += alike.size();
            alike.removeIf(route -> route.nodes().getInt(at) != nodes.getInt(at));
            IntSet taken = new IntOpenHashSet();
            alike.forEach(route -> taken.add(route.nodes().getInt(at + 1)));
            branch(nodes.subList(0, fork + 1), behind, taken);
            behind.add(nodes.getInt(fork));
        }
    }

    private void branch(IntList start, IntSet behind, IntSet taken) {
        int fork = start.getInt(start.size() - 1);
        if (fork == source && !direct) {
            taken.add(target);
        }
        CheapestPath search = new CheapestPath(network, fork, target, behind, taken);
        IntList rest = search.find(job);
        work += search.work();
        if (!rest.isEmpty()) {
            IntList nodes = new IntArrayList(job.reserveArray(start.size() - 1L + rest.size(), Integer.BYTES));
            nodes.addAll(start.subList(0, start.size() - 1));
            nodes.addAll(rest);
            work += nodes.size();
            waiting.add(network.route(nodes));
        }
    }
}
