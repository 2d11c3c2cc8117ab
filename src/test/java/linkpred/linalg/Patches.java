package linkpred.linalg;

import java.util.List;
import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.graph.Patch;
import linkpred.graph.Relationships;
import linkpred.graph.Role;
import linkpred.run.Job;

/** A graph after one commit. */
final class Patches {
    private static final long[] NONE = {};

    private Patches() {}

    private static Relationships noLinks(Graph graph) {
        return new Relationships(List.of(new Role("LINK", true, true, false)), graph.weighted(), false);
    }

    static Graph withLink(Graph graph, int source, int target, double weight, Job job) {
        Relationships fresh = noLinks(graph);
        fresh.add(source, target, 0, weight, Relationships.UNDATED, job);
        return new Patch(graph, graph.nodes(), new Pairs(0), fresh, job).graph(job);
    }

    static Graph withoutLink(Graph graph, int source, int target, Job job) {
        Pairs pair = new Pairs(1);
        pair.add(source, target);
        return new Patch(graph, graph.nodes(), pair, noLinks(graph), job).graph(job);
    }

    static Graph withNewNode(Graph graph, Job job) {
        long[] added = {graph.nodes().id(graph.nodeCount() - 1) + 1};
        return new Patch(graph, graph.nodes().with(added, NONE, job), new Pairs(0), noLinks(graph), job).graph(job);
    }

    static Graph withoutNode(Graph graph, int node, Job job) {
        long[] removed = {graph.nodes().id(node)};
        return new Patch(graph, graph.nodes().with(NONE, removed, job), new Pairs(0), noLinks(graph), job).graph(job);
    }
}
