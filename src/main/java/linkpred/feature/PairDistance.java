package linkpred.feature;

import linkpred.graph.Adjacency;
import linkpred.linalg.SparseVector;
import org.jspecify.annotations.Nullable;

/**
 * What lies between the ends of a pair, which is all that a sparse graph can tell. Up to three hops it is read off the
 * source's random walks. Beyond that a bidirectional breadth-first search always advances its cheaper side, until the two
 * meet or it has spent its budget. One thread uses it.
 */
final class PairDistance {
    /** The hops of ends that may be connected, but are further apart than a search may look. */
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

    private final FeatureContext context;
    private final Adjacency links;
    private final Walks walks;
    private @Nullable SmallComponents components;
    private long measured;
    /** What leaves each node of the frontier that is advancing. */
    private double[] leaving = {};

    private PairDistance(FeatureContext context) {
        this.context = context;
        links = context.links;
        walks = Walks.random(context);
    }

    static PairDistance of(FeatureContext context) {
        return context.once(PairDistance.class, () -> new PairDistance(context));
    }

    /** The nodes in the component of one of the pair's ends, or infinity if it is a large one. */
    double componentSize(Pair pair, Endpoint end) {
        SmallComponents small = components(pair);
        return small.size(small.containing(pair.commonCount > 0 ? pair.source.node : end.node));
    }

    private SmallComponents components(Pair pair) {
        if (components == null) {
            components = new SmallComponents(links, context.job);
        }
        components.ignoreLinkOf(pair);
        return components;
    }

    /** Fills in the fields for this pair. */
    PairDistance at(Pair pair) {
        if (measured != pair.serial) {
            measured = pair.serial;
            searched = 0;
            if (pair.commonCount > 0) {
                found(2, walks.twoSteps(pair.target.node));
            } else {
                found(3, walks.threeSteps(pair));
                if (logFlow == Double.NEGATIVE_INFINITY) {
                    search(pair);
                }
            }
        }
        return this;
    }

    private void found(double length, double flow) {
        hops = length;
        logFlow = Math.log(flow);
    }

    private void search(Pair pair) {
        found(Double.POSITIVE_INFINITY, 0);
        SmallComponents small = components(pair);
        if (small.containing(pair.source.node) != small.containing(pair.target.node)) {
            return;
        }
        Side one = new Side(pair.first, context.scratch(0));
        Side other = new Side(pair.second, context.scratch(1));
        long entries = 0;
        for (int length = 1; ; length++) {
            Side side = one.frontierEntries <= other.frontierEntries ? one : other;
            entries += side.frontierEntries;
            if (side.frontierEntries == 0) {
                return;
            }
            if (entries > MOST_ENTRIES) {
                searched = MOST_ENTRIES;
                found(FAR, 0);
                return;
            }
            double flow = side.advance(side == one ? other : one);
            if (flow > 0) {
                searched = one.reached.size() + other.reached.size();
                found(length, flow);
                return;
            }
        }
    }

    private final class Side {
        /** The flow that arrives at each node. It is that of the shortest paths only on the frontier, as some then flows back. */
        final SparseVector reached;

        final int skipped;
        int frontier;
        long frontierEntries;

        Side(Endpoint end, SparseVector reached) {
            this.reached = reached;
            reached.add(end.node, 1);
            skipped = end.ownLink;
            frontierEntries = end.degree();
        }

        /** For a node of the frontier. */
        double flowFrom(int node) {
            return frontier == 0 ? 1 : Math.max(LEAST_FLOW, reached.get(node) / links.degree(node));
        }

        /** Takes one more hop, and returns the flow that meets the other side, which it can only do on that side's frontier. */
        double advance(Side opposite) {
            spread();
            double met = 0;
            for (int i = frontier; i < reached.size(); i++) {
                int node = reached.node(i);
                if (opposite.reached.get(node) != 0) {
                    met += reached.get(node) * opposite.flowFrom(node);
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
            leaving = context.job.grow(leaving, count);
            for (int i = 0; i < count; i++) {
                leaving[i] = flowFrom(reached.node(frontier + i));
            }
            for (int i = 0; i < count; i++) {
                int node = reached.node(frontier + i);
                int from = links.begin(node);
                if (frontier == 0 && skipped != Endpoint.UNLINKED) {
                    reached.addToAll(links.targets(), from, from + skipped, leaving[i]);
                    from += skipped + 1;
                }
                reached.addToAll(links.targets(), from, links.end(node), leaving[i]);
            }
            frontier += count;
        }
    }
}
