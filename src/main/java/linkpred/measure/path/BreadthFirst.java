package linkpred.measure.path;

import linkpred.graph.Adjacency;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;

/** A breadth-first search that grows by one whole level at a time. */
final class BreadthFirst implements Front {
    static final int UNREACHED = -1;

    private final Adjacency links;
    private final Job job;
    /** One more than each node's hops from the root, in the order in which the nodes were reached. */
    private final SparseVector reached;

    private int depth;
    private int rimBegin;
    private long rimLinks;

    BreadthFirst(Adjacency links, Job job) {
        this.links = links;
        this.job = job;
        this.reached = SparseVector.borrow(links.nodeCount(), job);
    }

    @Override
    public void start(int root) {
        reached.clear();
        reached.add(root, 1);
        depth = 0;
        rimBegin = 0;
        rimLinks = links.degree(root);
    }

    int hopsTo(int node) {
        return (int) reached.get(node) - 1;
    }

    int depth() {
        return depth;
    }

    /** The nodes of the last level. */
    int rimSize() {
        return reached.size() - rimBegin;
    }

    int rimNode(int position) {
        return reached.node(rimBegin + position);
    }

    /** How many links the next level takes to find. With none, the search is complete. */
    @Override
    public long nextCost() {
        return rimLinks;
    }

    void grow() {
        int[] targets = links.targets();
        int rimEnd = reached.size();
        depth++;
        rimLinks = 0;
        for (int position = rimBegin; position < rimEnd; position++) {
            int node = reached.node(position);
            for (int entry = links.begin(node), end = links.end(node); entry < end; entry++) {
                if (reached.get(targets[entry]) == 0) {
                    reached.add(targets[entry], depth + 1);
                    rimLinks += links.degree(targets[entry]);
                }
            }
            job.checkAt(position);
        }
        rimBegin = rimEnd;
    }

    /** Whether the next level would hold a node of the other search. It stops at the first, and writes nothing. */
    boolean isAboutToMeet(BreadthFirst other) {
        int[] targets = links.targets();
        for (int position = rimBegin; position < reached.size(); position++) {
            int node = reached.node(position);
            for (int entry = links.begin(node), end = links.end(node); entry < end; entry++) {
                if (other.reached.get(targets[entry]) != 0) {
                    return true;
                }
            }
        }
        return false;
    }
}
