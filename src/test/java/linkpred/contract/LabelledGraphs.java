package linkpred.contract;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import linkpred.oracle.Multigraph;
import linkpred.oracle.Multigraph.Edge;
import linkpred.oracle.Multigraph.Vertex;
import linkpred.oracle.RandomGraphs;

/** Random graphs in which each type joins certain labels, as in a real database. Every node is also an :Entity. */
final class LabelledGraphs {
    private LabelledGraphs() {}

    /** People know people and view shops, and bots copy shops. Some people are also members. */
    static Multigraph ofSeveralLabels(long seed, int size) {
        List<String> kinds = List.of("Person", "Shop", "Bot", "Person", "Person", "Shop");
        return retyped(
                seed,
                size,
                node -> kinds.get(node % kinds.size()),
                List.of("Person KNOWS Person", "Person VIEWED Shop", "Bot COPIED Shop"));
    }

    /** Every arrow leads from a person to a shop. */
    static Multigraph ofTwoSides(long seed, int size) {
        return retyped(
                seed,
                size,
                node -> node % 2 == 0 ? "Person" : "Shop",
                List.of("Person KNOWS Shop", "Person VIEWED Shop"));
    }

    /** Each relationship takes one of the types that fit its ends, or is left out. */
    private static Multigraph retyped(long seed, int size, IntFunction<String> label, List<String> types) {
        Random random = new Random(seed);
        List<Edge> edges = new ArrayList<>();
        for (int layer = 0; layer < 2; layer++) {
            for (Edge edge : RandomGraphs.of(seed + 1000L * layer, size).relationships()) {
                List<String> fitting = types.stream()
                        .filter(type ->
                                type.startsWith(label.apply(edge.from())) && type.endsWith(label.apply(edge.to())))
                        .map(type -> type.split(" ", -1)[1])
                        .toList();
                if (List.of("BLOCKED", "PREDICTED").contains(edge.type())) {
                    edges.add(edge);
                } else if (!fitting.isEmpty()) {
                    edges.add(new Edge(
                            edge.from(), edge.to(), fitting.get(random.nextInt(fitting.size())), edge.properties()));
                }
            }
        }
        List<Vertex> nodes = IntStream.range(0, size)
                .mapToObj(node -> new Vertex(
                        "n" + node,
                        node % 12 == 0
                                ? List.of("Entity", label.apply(node), "Member")
                                : List.of("Entity", label.apply(node))))
                .toList();
        return new Multigraph(nodes, edges);
    }
}
