package linkpred.measure;

import java.util.List;
import java.util.Random;
import linkpred.graph.Graph;
import linkpred.testing.EdgeList;

/** Graphs on which iterations are slow, scores are tiny or differences cancel. */
final class StiffGraphs {
    private StiffGraphs() {}

    static List<Graph> undirected() {
        return List.of(
                path(50).graph(false, false),
                grid(8).graph(false, false),
                barbell(15, 12, 1).graph(false, false),
                lollipop(15, 60).graph(false, false),
                barbell(15, 2, 1e-9).graph(false, true),
                nineOrders(60, 1).graph(false, true),
                nineOrders(60, 6).graph(false, true));
    }

    static EdgeList path(int nodes) {
        EdgeList path = new EdgeList();
        for (int node = 1; node < nodes; node++) {
            path.add(node - 1, node);
        }
        return path;
    }

    static EdgeList ring(int nodes) {
        return path(nodes).add(nodes - 1, 0);
    }

    static EdgeList grid(int side) {
        EdgeList grid = new EdgeList();
        for (int node = 0; node < side * side; node++) {
            grid.add(node, node % side == 0 ? node : node - 1).add(node, node < side ? node : node - side);
        }
        return grid;
    }

    /** Two cliques, and between them a path whose links have this weight. */
    static EdgeList barbell(int clique, int bridge, double weight) {
        EdgeList barbell = new EdgeList();
        int second = clique + bridge;
        for (int u = 0; u < clique; u++) {
            for (int v = 0; v < u; v++) {
                barbell.add(u, v).add(second + u, second + v);
            }
        }
        for (int node = clique; node <= second; node++) {
            barbell.add(node - 1, node, weight);
        }
        return barbell;
    }

    /** A ring with so many chords at each node, and weights from 1e-9 to 1. */
    static EdgeList nineOrders(int nodes, int chords) {
        Random random = new Random(chords);
        EdgeList ring = new EdgeList();
        for (int node = 0; node < nodes; node++) {
            for (int link = 0; link <= chords; link++) {
                int other = link == 0 ? (node + 1) % nodes : random.nextInt(nodes);
                ring.add(node, other, Math.pow(10, -9 * random.nextDouble()));
            }
        }
        return ring;
    }

    /** A clique with a long tail, along which scores fall far faster than the largest eigenvalue suggests. */
    static EdgeList lollipop(int clique, int tail) {
        EdgeList lollipop = path(clique + tail);
        for (int u = 0; u < clique; u++) {
            for (int v = 0; v < u - 1; v++) {
                lollipop.add(u, v);
            }
        }
        return lollipop;
    }

    static EdgeList star(int leaves) {
        EdgeList star = new EdgeList();
        for (int leaf = 1; leaf <= leaves; leaf++) {
            star.add(0, leaf);
        }
        return star;
    }
}
