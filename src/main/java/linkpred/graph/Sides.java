package linkpred.graph;

/** Tells whether two sets of nodes are the two sides of a graph, as users and products are. */
public final class Sides {
    private Sides() {}

    /** Whether they are apart, some link joins them, and every link of either leads to the other. */
    public static boolean areOpposite(Graph graph, NodeSet one, NodeSet other) {
        boolean linked = false;
        for (int i = 0; !linked && i < one.size(); i++) {
            linked = graph.degree(one.get(i)) > 0;
        }
        return linked && leadsOnlyTo(graph, one, other) && leadsOnlyTo(graph, other, one);
    }

    private static boolean leadsOnlyTo(Graph graph, NodeSet from, NodeSet to) {
        for (int i = 0; i < from.size(); i++) {
            int node = from.get(i);
            if (to.contains(node) || !allIn(graph.out(), node, to) || !allIn(graph.in(), node, to)) {
                return false;
            }
        }
        return true;
    }

    private static boolean allIn(Adjacency links, int node, NodeSet set) {
        for (int entry = links.begin(node); entry < links.end(node); entry++) {
            if (!set.contains(links.target(entry))) {
                return false;
            }
        }
        return true;
    }
}
