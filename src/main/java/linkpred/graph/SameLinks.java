package linkpred.graph;

import it.unimi.dsi.fastutil.HashCommon;

/** Finds nodes with the very same links, which no formula can tell apart. */
public final class SameLinks {
    private SameLinks() {}

    public static boolean test(Graph graph, int first, int second) {
        return isSame(graph.out(), first, second) && isSame(graph.in(), first, second);
    }

    /** The same for nodes that pass the {@link #test}. */
    public static long hash(Graph graph, int node) {
        return 31 * hash(graph.out(), node) + hash(graph.in(), node);
    }

    private static long hash(Adjacency links, int node) {
        long hash = 0;
        for (int entry = links.begin(node); entry < links.end(node); entry++) {
            hash = HashCommon.mix(hash + links.target(entry) + Double.doubleToLongBits(links.weight(entry)));
        }
        return hash;
    }

    private static boolean isSame(Adjacency links, int first, int second) {
        boolean same = links.degree(first) == links.degree(second);
        for (int a = links.begin(first), b = links.begin(second); same && a < links.end(first); a++, b++) {
            same = links.target(a) == links.target(b) && links.weight(a) == links.weight(b);
        }
        return same;
    }
}
