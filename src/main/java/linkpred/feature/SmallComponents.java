package linkpred.feature;

import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.graph.Nodes;
import linkpred.run.Job;

/**
 * The connected components of a few nodes, each labelled by a breadth-first search when one of its nodes is first asked
 * about. A search stops once its component is large, and all large ones count as one, since telling them apart would take a
 * pass over the graph after every commit. One thread uses it.
 */
final class SmallComponents {
    /** The label of all components with more nodes than {@link #MOST_NODES}. */
    static final int LARGE = -1;

    static final int MOST_NODES = 256;

    private final Adjacency links;
    private final Job job;
    private final LocalNumbering seen;
    /** By a node's number: its component's label, which is the first number in it, and that component's size. */
    private int[] labels = {};

    private int[] sizes = {};
    private int one = Nodes.ABSENT;
    private int other = Nodes.ABSENT;

    SmallComponents(Adjacency links, Job job) {
        this.links = links;
        this.job = job;
        seen = LocalNumbering.borrow(links.nodeCount(), job);
    }

    /** From now on, they are those of the graph without this pair's link, if it has one. Earlier labels are void. */
    void ignoreLinkOf(Pair pair) {
        if (pair.isLinked() || one != Nodes.ABSENT) {
            seen.clear();
        }
        one = pair.isLinked() ? pair.source.node : Nodes.ABSENT;
        other = pair.target.node;
    }

    int containing(int node) {
        if (seen.numberOf(node) == LocalNumbering.ABSENT) {
            int first = seen.size();
            boolean small = search(node);
            labels = job.grow(labels, seen.size());
            sizes = job.grow(sizes, seen.size());
            Arrays.fill(labels, first, seen.size(), small ? first : LARGE);
            sizes[first] = seen.size() - first;
        }
        return labels[seen.numberOf(node)];
    }

    /** Infinite for a large one. */
    double size(int label) {
        return label == LARGE ? Double.POSITIVE_INFINITY : sizes[label];
    }

    /** Whether it found the whole component. A node that an earlier search met can only lie in a large one. */
    private boolean search(int start) {
        int first = seen.size();
        seen.add(start);
        for (int at = first; at < seen.size(); at++) {
            int node = seen.node(at);
            int skipped = one == Nodes.ABSENT ? Nodes.ABSENT : node == one ? other : node == other ? one : Nodes.ABSENT;
            if (links.degree(node) > MOST_NODES) {
                return false;
            }
            for (int entry = links.begin(node); entry < links.end(node); entry++) {
                int neighbour = links.target(entry);
                if (neighbour != skipped) {
                    seen.add(neighbour);
                    if (seen.numberOf(neighbour) < first || seen.size() - first > MOST_NODES) {
                        return false;
                    }
                }
            }
        }
        return true;
    }
}
