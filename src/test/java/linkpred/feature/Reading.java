package linkpred.feature;

import java.util.List;
import java.util.stream.LongStream;
import linkpred.graph.Graph;
import linkpred.graph.History;
import linkpred.graph.Nodes;
import linkpred.graph.Relationships;
import linkpred.graph.Role;
import linkpred.oracle.Multigraph.Edge;
import linkpred.run.Job;

/** How to read a multigraph. With evidence, VIEWED links are not of the kind to predict. */
record Reading(boolean directed, boolean weighted, boolean timed, boolean evidence) {
    List<Role> roles() {
        return List.of(
                new Role("KNOWS", true, true, false),
                new Role("VIEWED", true, !evidence, false),
                new Role("BLOCKED", false, false, true));
    }

    int type(Edge edge) {
        return edge.type().equals("VIEWED") ? 1 : 0;
    }

    double weight(Edge edge) {
        return weighted ? edge.properties().getOrDefault("weight", 1).doubleValue() : 1;
    }

    double time(Edge edge) {
        return edge.properties().getOrDefault("time", Relationships.UNDATED).doubleValue();
    }

    /** Two more nodes than the graph has, which no edge reaches. */
    History of(List<Edge> edges, int size, Job job) {
        var all = new Relationships(roles(), weighted, timed);
        for (Edge edge : edges) {
            if (edge.from() != edge.to()) {
                all.add(edge.from(), edge.to(), type(edge), weight(edge), time(edge), job);
            }
        }
        Nodes nodes = new Nodes(LongStream.range(0, size + 2L).toArray());
        return new History(Graph.of(nodes, all, directed, job), all, false);
    }
}
