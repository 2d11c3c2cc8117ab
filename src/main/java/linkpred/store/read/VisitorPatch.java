package linkpred.store.read;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import linkpred.graph.Graph;
import linkpred.graph.History;
import linkpred.graph.NodeLabels;
import linkpred.graph.Nodes;
import linkpred.graph.Pairs;
import linkpred.graph.Patch;
import linkpred.graph.Relationships;
import linkpred.graph.Role;
import linkpred.run.Job;

/** Adds to a snapshot a node that is not in the store, by the same patch that a commit of it would bring. */
public final class VisitorPatch {
    /** Above the id of every stored node, so that the others keep their numbers. */
    public static final long ID = 1L << 44;

    /** Features read only the order of times, whose unit is unknown, so now is any time after all others. */
    private static final double NOW = Double.MAX_VALUE;

    /** A relationship between the visitor and a stored node. */
    public record Link(long node, String type, boolean fromVisitor, double weight) {}

    private VisitorPatch() {}

    /**
     * Links to nodes outside the graph are left out. The visitor has the given labels, and those that all nodes have.
     *
     * @param roles by type id, as the snapshot's relationships have them
     */
    public static Snapshot apply(
            Snapshot before,
            NodeLabels labels,
            List<Role> roles,
            boolean timed,
            Set<String> ownLabels,
            List<Link> links,
            Job job) {
        Nodes nodes = before.graph().nodes().with(new long[] {ID}, new long[0], job);
        int visitor = nodes.count() - 1;
        List<String> types = roles.stream().map(Role::type).toList();
        Relationships fresh = new Relationships(roles, before.graph().weighted(), timed);
        for (Link link : links) {
            int other = nodes.indexOf(link.node);
            if (other != Nodes.ABSENT) {
                fresh.add(
                        link.fromVisitor ? visitor : other,
                        link.fromVisitor ? other : visitor,
                        types.indexOf(link.type),
                        link.weight,
                        NOW,
                        job);
            }
        }
        Patch patch = new Patch(before.graph(), nodes, new Pairs(0), fresh, job);
        Graph graph = patch.graph(job);
        History history =
                before.history == null ? null : patch.history(before.history, graph, before.evidence.dates(), job);
        Snapshot after = new Snapshot(graph, before.extent, history, before.evidence, null);
        int[] changed = {visitor};
        after.labels = labels.patched(changed, _ -> withUniversal(ownLabels, labels), null, nodes.count(), job);
        before.propertyIndexes.forEach(
                (name, index) -> after.propertyIndexes.put(name, index.after(changed, null, nodes.count())));
        return after;
    }

    private static Set<String> withUniversal(Set<String> own, NodeLabels labels) {
        Set<String> all = new HashSet<>(labels.setCount() == 0 ? Set.of() : labels.labels(0));
        for (int set = 1; set < labels.setCount(); set++) {
            all.retainAll(labels.labels(set));
        }
        all.addAll(own);
        return all;
    }
}
