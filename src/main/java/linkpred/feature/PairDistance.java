package linkpred.feature;

import linkpred.graph.Adjacency;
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
    private @Nullable BreadthFirstLevels fromSource;
    private @Nullable BreadthFirstLevels fromTarget;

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
        fromSource = started(fromSource, pair.source);
        fromTarget = started(fromTarget, pair.target);
        boolean inOrder = pair.first.node == pair.source.node;
        search(inOrder ? fromSource : fromTarget, inOrder ? fromTarget : fromSource);
    }

    private BreadthFirstLevels started(@Nullable BreadthFirstLevels kept, Endpoint end) {
        BreadthFirstLevels levels = kept == null ? new BreadthFirstLevels(links, context.job) : kept;
        levels.startAt(end);
        return levels;
    }

    /** A level that is known already is charged all the same, so that no result depends on the pairs before it. */
    private void search(BreadthFirstLevels first, BreadthFirstLevels second) {
        long entries = 0;
        for (int firstLevel = 0, secondLevel = 0; ; ) {
            long next = Math.min(first.entries(firstLevel), second.entries(secondLevel));
            entries += next;
            if (next == 0) {
                return;
            }
            if (entries > MOST_ENTRIES) {
                searched = MOST_ENTRIES;
                found(FAR, 0);
                return;
            }
            if (next == first.entries(firstLevel)) {
                firstLevel++;
            } else {
                secondLevel++;
            }
            double flow = first.flowThrough(firstLevel, second, secondLevel);
            if (flow > 0) {
                searched = first.end(firstLevel) + second.end(secondLevel);
                found(firstLevel + secondLevel, flow);
                return;
            }
        }
    }
}
