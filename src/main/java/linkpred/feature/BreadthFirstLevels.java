package linkpred.feature;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.graph.Nodes;
import linkpred.run.Job;

/**
 * One side of a bidirectional search: the nodes by their distance from an end, each with the chance that a random walk
 * arrives there by a shortest path. A level is found when it is first asked for and then kept, so the source's side is
 * searched once for all its targets. One thread uses it.
 */
final class BreadthFirstLevels {
    /** Its square is still a number, so flow never vanishes on a long path. */
    private static final double LEAST_FLOW = 1e-150;

    private static final int UNCOUNTED = -1;

    private final Adjacency links;
    private final Job job;
    private final LocalNumbering reached;
    /** The nodes up to and including each level, and the links of that level's nodes. */
    private final IntArrayList ends = new IntArrayList();

    private final LongArrayList entries = new LongArrayList();
    /** By a node's number. Flow is sent along every link, so the sums of earlier levels are spoilt once they are copied. */
    private double[] sums = {};

    private double[] flows = {};
    private int start = Nodes.ABSENT;
    private int skipped;

    BreadthFirstLevels(Adjacency links, Job job) {
        this.links = links;
        this.job = job;
        reached = LocalNumbering.borrow(links.nodeCount(), job);
    }

    void startAt(Endpoint end) {
        if (end.node != start || end.ownLink != skipped) {
            start = end.node;
            skipped = end.ownLink;
            reached.clear();
            reached.add(start);
            flows = job.grow(flows, 1);
            flows[0] = 1;
            ends.clear();
            ends.add(1);
            entries.clear();
            entries.add(end.degree());
        }
    }

    /** How many nodes lie within so many hops. It may be one more than has been asked about before. */
    int end(int level) {
        if (level == ends.size()) {
            advance();
        }
        return ends.getInt(level);
    }

    private int begin(int level) {
        return level == 0 ? 0 : ends.getInt(level - 1);
    }

    /** What it costs to find the level after this one. */
    long entries(int level) {
        if (entries.getLong(level) == UNCOUNTED) {
            long count = 0;
            for (int number = begin(level); number < ends.getInt(level); number++) {
                count += links.degree(reached.node(number));
            }
            entries.set(level, count);
        }
        return entries.getLong(level);
    }

    private void advance() {
        int level = ends.size() - 1;
        int known = reached.size();
        int most = (int) (known + entries(level));
        sums = job.grow(sums, most);
        Arrays.fill(sums, known, most, 0);
        for (int number = begin(level); number < known; number++) {
            int node = reached.node(number);
            int from = links.begin(node);
            if (level == 0 && skipped != Endpoint.UNLINKED) {
                reached.addToAll(links.targets(), from, from + skipped, sums, 1);
                from += skipped + 1;
            }
            reached.addToAll(links.targets(), from, links.end(node), sums, leaving(number));
        }
        flows = job.grow(flows, reached.size());
        System.arraycopy(sums, known, flows, known, reached.size() - known);
        ends.add(reached.size());
        entries.add(UNCOUNTED);
    }

    private double leaving(int number) {
        return number == 0 ? 1 : Math.max(LEAST_FLOW, flows[number] / links.degree(reached.node(number)));
    }

    /** The flow along the paths that pass through one of this side's levels and one of the other's at the same node. */
    double flowThrough(int level, BreadthFirstLevels other, int otherLevel) {
        int to = end(level);
        int otherTo = other.end(otherLevel);
        int otherFrom = other.begin(otherLevel);
        if (to - begin(level) > otherTo - otherFrom) {
            return other.flowThrough(otherLevel, this, level);
        }
        double flow = 0;
        for (int number = begin(level); number < to; number++) {
            int there = other.reached.numberOf(reached.node(number));
            if (there >= otherFrom && there < otherTo) {
                flow += level == 0 ? other.flows[there] : flows[number] * other.leaving(there);
            }
        }
        return flow;
    }
}
