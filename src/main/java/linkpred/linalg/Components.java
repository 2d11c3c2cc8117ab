package linkpred.linalg;

import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.run.Job;

/**
 * The largest sets of nodes that can all reach one another: with direction, the strong components. A link never leads to
 * a component with a higher number. Found by Tarjan's depth-first search (1972), without recursion.
 */
public final class Components {
    private static final int OPEN = -1;

    private final int[] componentOf;
    private final int[] members;

    private final int[] begins;
    private int count;

    public Components(Adjacency links, Job job) {
        int nodes = links.nodeCount();
        componentOf = job.ints(nodes);
        members = job.ints(nodes);

        begins = job.ints(nodes + 1L);
        try (Job scratch = job.step()) {
            label(links, scratch);
            int[] filled = scratch.ints(count);
            for (int node = 0; node < nodes; node++) {
                members[begins[componentOf[node]] + filled[componentOf[node]]++] = node;
            }
        }
    }

    /** Kept with the graph. */
    public static Components of(Graph graph, Job job) {
        return graph.derived().get(Components.class, job, step -> new Components(graph.out(), step));
    }

    private void label(Adjacency links, Job job) {
        int nodes = links.nodeCount();
        int[] foundAt = job.ints(nodes);
        int[] earliest = job.ints(nodes);
        int[] followed = job.ints(nodes);
        int[] path = job.ints(nodes);
        int[] open = job.ints(nodes);
        Arrays.fill(componentOf, OPEN);
        int time = 0;
        int openCount = 0;
        for (int root = 0; root < nodes; root++) {
            path[0] = root;
            for (int depth = foundAt[root] == 0 ? 0 : -1; depth >= 0; ) {
                int node = path[depth];
                if (foundAt[node] == 0) {
                    foundAt[node] = ++time;
                    earliest[node] = time;
                    open[openCount++] = node;
                    job.checkAt(time);
                }
                if (followed[node] == links.degree(node)) {
                    depth--;
                    openCount = earliest[node] == foundAt[node] ? close(node, open, openCount) : openCount;
                    continue;
                }
                int next = links.target(links.begin(node) + followed[node]);
                if (foundAt[next] == 0) {
                    path[++depth] = next;
                } else {
                    followed[node]++;
                    if (componentOf[next] == OPEN) {
                        earliest[node] = Math.min(earliest[node], earliest[next]);
                    }
                }
            }
        }
    }

    /** Makes a component of the open nodes from this one on, and returns how many stay open. */
    private int close(int first, int[] open, int openCount) {
        int left = openCount;
        do {
            componentOf[open[--left]] = count;
        } while (open[left] != first);
        begins[count + 1] = begins[count] + openCount - left;
        count++;
        return left;
    }

    public int count() {
        return count;
    }

    public int containing(int node) {
        return componentOf[node];
    }

    /** How many nodes the components before this one hold. */
    public int begin(int component) {
        return begins[component];
    }

    public int size(int component) {
        return begins[component + 1] - begins[component];
    }

    /** A component's nodes rise with their place in it. */
    public int member(int component, int place) {
        return members[begins[component] + place];
    }
}
