package linkpred.store.read;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.Nodes;
import linkpred.graph.Overlap;
import linkpred.measure.Reach.Ring;

/** A breadth-first search over the nodes whose relationships decide an answer, by their store ids. */
final class HopFrontier {
    private final Neighbourhood around;
    private final LongSet met = new LongOpenHashSet();
    private LongArrayList current = new LongArrayList();
    private int hopsLeft;

    HopFrontier(Neighbourhood around) {
        this.around = around;
        this.hopsLeft = switch (around.ring) {
            case ENDS -> 0;
            case COMMON_NEIGHBOURS, NEIGHBOURS -> 1;
            case TWO_HOPS -> 2;
            case THREE_HOPS -> 3;
            case EVERYTHING -> throw new IllegalArgumentException("The whole graph is no node's neighbourhood.");
        };
        for (int i = 0; i < around.sources.length; i++) {
            meet(around.sources[i]);
            if (around.targets != null) {
                meet(around.targets[i]);
            }
        }
    }

    /** No node comes twice. Those of the first level need not be in the graph. */
    LongArrayList current() {
        return current;
    }

    boolean isLast() {
        return hopsLeft == 0;
    }

    /** Moves one hop outward, if that leads anywhere. The graph must have all the links of the levels so far. */
    boolean advance(Graph graph) {
        if (isLast()) {
            return false;
        }
        hopsLeft--;
        LongArrayList inner = current;
        current = new LongArrayList();
        if (around.ring == Ring.COMMON_NEIGHBOURS && around.targets != null) {
            for (int pair = 0; pair < around.sources.length; pair++) {
                meetCommonNeighbours(graph, around.sources[pair], around.targets[pair]);
            }
        } else {
            for (int i = 0; i < inner.size(); i++) {
                meetNeighbours(graph.nodes(), graph.out(), inner.getLong(i));
                // Walks leave a source, but arrive at the other end of a pair.
                if (around.targets != null && graph.directed()) {
                    meetNeighbours(graph.nodes(), graph.in(), inner.getLong(i));
                }
            }
        }
        return !current.isEmpty();
    }

    private void meetCommonNeighbours(Graph graph, long sourceId, long targetId) {
        int source = graph.nodes().indexOf(sourceId);
        int target = graph.nodes().indexOf(targetId);
        if (source != Nodes.ABSENT && target != Nodes.ABSENT) {
            for (Overlap common = new Overlap(graph.out(), source, graph.in(), target); common.next(); ) {
                meet(graph.nodes().id(common.shared()));
            }
        }
    }

    private void meetNeighbours(Nodes nodes, Adjacency links, long id) {
        int node = nodes.indexOf(id);
        if (node != Nodes.ABSENT) {
            for (int entry = links.begin(node); entry < links.end(node); entry++) {
                meet(nodes.id(links.target(entry)));
            }
        }
    }

    /** A null node and a virtual one have negative ids. */
    private void meet(long id) {
        if (id >= 0 && met.add(id)) {
            current.add(id);
        }
    }
}
