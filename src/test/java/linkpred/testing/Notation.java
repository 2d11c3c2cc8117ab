package linkpred.testing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import linkpred.oracle.Multigraph;
import linkpred.oracle.Multigraph.Edge;
import linkpred.oracle.Multigraph.Vertex;

/**
 * Small graphs in one line, such as {@code "a-b b>c a-z@3 a:P-x:Q*2.5/VIEWED lonely"}.
 *
 * <p>{@code a-b} and {@code a>b} are both one relationship from a to b; the arrow tells the reader that the test reads
 * with direction. Then may follow, in this order, {@code @} its {@code time}, {@code *} its {@code weight} and
 * {@code /} its type, which is otherwise {@code KNOWS}. A node has its {@code name}, and the label after its first
 * mention, if any.
 */
public final class Notation {
    private static final Pattern ITEM = Pattern.compile("(?<from>[\\w:]+)"
            + "(?:[->](?<to>[\\w:]+)(?:@(?<time>\\d+))?(?:\\*(?<weight>[^/]+))?(?:/(?<type>\\w+))?)?");

    private final List<Vertex> nodes = new ArrayList<>();
    private final Map<String, Integer> places = new HashMap<>();
    private final List<Edge> edges = new ArrayList<>();

    private Notation() {}

    /** Makes this graph the only content of the shared database. */
    public static void create(String graph) {
        parse(graph).load();
    }

    public static Multigraph parse(String graph) {
        var notation = new Notation();
        Pattern.compile("\\s+").splitAsStream(graph.strip()).forEach(notation::add);
        return new Multigraph(notation.nodes, notation.edges);
    }

    private void add(String text) {
        Matcher item = ITEM.matcher(text);
        if (!item.matches()) {
            throw new IllegalArgumentException("Neither a node nor a relationship: " + text);
        }
        int from = place(item.group("from"));
        if (item.group("to") == null) {
            return;
        }
        Map<String, Number> properties = new HashMap<>();
        if (item.group("time") != null) {
            properties.put("time", Long.valueOf(item.group("time")));
        }
        if (item.group("weight") != null) {
            properties.put("weight", Double.valueOf(item.group("weight")));
        }
        String type = Objects.requireNonNullElse(item.group("type"), "KNOWS");
        edges.add(new Edge(from, place(item.group("to")), type, properties));
    }

    private int place(String node) {
        List<String> parts = List.of(node.split(":", -1));
        return places.computeIfAbsent(parts.get(0), name -> {
            nodes.add(new Vertex(name, parts.subList(1, parts.size())));
            return nodes.size() - 1;
        });
    }
}
