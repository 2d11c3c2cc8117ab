package linkpred.feature;

import linkpred.graph.Adjacency;
import linkpred.linalg.Components;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;

/**
 * What lies between the ends of a pair, which is all that a sparse graph can tell. Up to three hops it is read off the
 * source's spread. Beyond that, a search grows from both ends, always on the cheaper side, until they meet or it gives up.
 */
final class PairDistance {
    /** The hops of ends that are connected, but further apart than a search may look. */
    private static final int FAR = 1000;

    private static final int MOST_ENTRIES = 1 << 13;
    /** Its square is still a number, so flow never vanishes on a long path. */
    private static final double LEAST_FLOW = 1e-150;

    /** Infinite if there is no path. */
    double hops;
    /** The logarithm of the sum, over the shortest paths, of the product of 1/degree along the way. */
    double logFlow;
    /** The nodes that the search met, which tells a long way through an empty region from one through a busy one. */
    int searched;

    int firstComponent;
    int secondComponent;

    private final Adjacency links;
    private final Components components;
    private final Steps walk;
    private final Job job;
    private final Side one;
    private final Side other;
    /** What leaves each node of the frontier that is advancing. */
    private double[] moving = {};

    private final class Side {
        /** The flow that arrives at each node. It is that of the shortest paths only on the frontier, as some then flows back. */
        final SparseVector reached;

        int skipped;
        int frontier;
        long frontierEntries;

        Side(Job job) {
            reached = SparseVector.borrow(links.nodeCount(), job);
        }

        void start(End end) {
            reached.clear();
            reached.add(end.node, 1);
            skipped = end.link;
            frontier = 0;
            frontierEntries = end.degree();
        }

        /** For a node of the frontier. */
        double leaving(int node) {
            return frontier == 0 ? 1 : Math.max(LEAST_FLOW, reached.get(node) / links.degree(node));
        }

        /** Takes one more hop, and returns the flow that meets the other side, which it can only do on that side's frontier. */
        double advance(Side opposite) {
            spread();
            double met = 0;
            for (int i = frontier; i < reached.size(); i++) {
                int node = reached.node(i);
                if (opposite.reached.get(node) != 0) {
                    met += reached.get(node) * opposite.leaving(node);
                }
            }
            frontierEntries = 0;
            for (int i = frontier; met == 0 && i < reached.size(); i++) {
                frontierEntries += links.degree(reached.node(i));
            }
            return met;
        }

        /** Sends along every link, as to ask which of them lead to new nodes would cost more. */
        private void spread() {
            int count = reached.size() - frontier;
            if (count > moving.length) {
                moving = job.doubles(2L * count);
            }
            for (int i = 0; i < count; i++) {
                moving[i] = leaving(reached.node(frontier + i));
            }
            for (int i = 0; i < count; i++) {
                int node = reached.node(frontier + i);
                int from = links.begin(node);
                if (frontier == 0 && skipped != End.UNLINKED) {
                    reached.addToAll(links.targets(), from, skipped, moving[i]);
                    from = skipped + 1;
                }
                reached.addToAll(links.targets(), from, links.end(node), moving[i]);
            }
            frontier += count;
        }
    }

    /** @param walk the steps of a random walk */
    PairDistance(Adjacency links, Components components, Steps walk, Job job) {
        this.links = links;
        this.components = components;
        this.walk = walk;
        this.job = job;
        one = new Side(job);
        other = new Side(job);
    }

    void measure(Pair pair) {
        firstComponent = components.size(components.containing(pair.first.node));
        secondComponent = components.size(components.containing(pair.second.node));
        searched = 0;
        if (components.containing(pair.first.node) != components.containing(pair.second.node)) {
            found(Double.POSITIVE_INFINITY, 0);
        } else if (pair.commonCount > 0) {
            found(2, pair.spread(walk).get(pair.target.node));
        } else {
            found(3, walk.threeSteps(pair));
            if (logFlow == Double.NEGATIVE_INFINITY) {
                search(pair);
            }
        }
    }

    private void found(double length, double flow) {
        hops = length;
        logFlow = Math.log(flow);
    }

    /** A linked pair's search never gives up, as only its end tells whether the link is a bridge. */
    private void search(Pair pair) {
        one.start(pair.first);
        other.start(pair.second);
        long entries = 0;
        for (int length = 1; ; length++) {
            Side side = one.frontierEntries <= other.frontierEntries ? one : other;
            if (side.frontierEntries == 0) {
                int rest = firstComponent - side.reached.size();
                firstComponent = side == one ? side.reached.size() : rest;
                secondComponent -= firstComponent;
                found(Double.POSITIVE_INFINITY, 0);
                return;
            }
            entries += side.frontierEntries;
            boolean tooFar = entries > MOST_ENTRIES;
            if (tooFar) {
                job.check();
            }
            double flow = tooFar && pair.first.link == End.UNLINKED ? 1 : side.advance(side == one ? other : one);
            if (flow > 0) {
                searched = tooFar ? MOST_ENTRIES : one.reached.size() + other.reached.size();
                found(tooFar ? FAR : length, tooFar ? 0 : flow);
                return;
            }
        }
    }
}
