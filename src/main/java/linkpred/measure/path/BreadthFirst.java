package linkpred.measure.path;

import linkpred.graph.Adjacency;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;

/** A breadth-first search that grows by one whole level at a time. */
final class BreadthFirst implements GrowingSearch {
    static final int UNREACHED = -1;

    private final Adjacency links;
    private final Job job;
    /** One more than each node's hops from the root, in the order in which the nodes were reached. */
    private final SparseVector reached;

    private int depth;
    private int frontierBegin;
    private long frontierLinks;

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
        frontierBegin = 0;
        frontierLinks = links.degree(root);
    }

    int hopsTo(int node) {
        return (int) reached.get(node) - 1;
    }

    int depth() {
        return depth;
    }

    /** The nodes of the last level. */
    int frontierSize() {
        return reached.size() - frontierBegin;
    }

    int frontierNode(int position) {
        return reached.node(frontierBegin + position);
    }

    /** How many links the next level takes to find. With none, the search is complete. */
    @Override
    public long nextCost() {
        return frontierLinks;
    }

    void grow() {
        int[] targets = links.targets();
        int frontierEnd = reached.size();
        depth++;
        frontierLinks = 0;
        for (int position = frontierBegin; position < frontierEnd; position++) {
            int node = reached.node(position);
            for (int entry = links.begin(node), end = links.end(node); entry < end; entry++) {
                if (reached.get(targets[entry]) == 0) {
                    reached.add(targets[entry], depth + 1);
                    frontierLinks += links.degree(targets[entry]);
                }
            }
            job.checkAt(position);
        }
        frontierBegin = frontierEnd;
    }

    /** Whether the next level would hold a node of the other search. It stops at the first, and writes nothing. */
    boolean isAboutToMeet(BreadthFirst other) {
        int[] targets = links.targets();
        for (int position = frontierBegin; position < reached.size(); position++) {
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
