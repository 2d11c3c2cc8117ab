package linkpred.linalg;

import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.run.Job;

/**
 * The largest sets of nodes that can all reach one another: with direction, the strongly connected components. An edge
 * never leads to a component with a higher number. Found in one depth-first search, without recursion (Tarjan,
 * "Depth-first search and linear graph algorithms", 1972).
 */
public final class Components {
    private static final int UNASSIGNED = -1;

    private final int[] componentOf;
    private final int[] members;

    private final int[] begins;
    private int count;

    public Components(Adjacency matrix, Job job) {
        int nodes = matrix.nodeCount();
        componentOf = job.ints(nodes);
        members = job.ints(nodes);

        begins = job.ints(nodes + 1L);
        try (Job scratch = job.step()) {
            label(matrix, scratch);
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

    private void label(Adjacency matrix, Job job) {
        int nodes = matrix.nodeCount();
        int[] discovered = job.ints(nodes);
        int[] lowLink = job.ints(nodes);
        int[] followed = job.ints(nodes);
        int[] path = job.ints(nodes);
        int[] stack = job.ints(nodes);
        Arrays.fill(componentOf, UNASSIGNED);
        int time = 0;
        int stackSize = 0;
        for (int root = 0; root < nodes; root++) {
            path[0] = root;
            for (int depth = discovered[root] == 0 ? 0 : -1; depth >= 0; ) {
                int node = path[depth];
                if (discovered[node] == 0) {
                    discovered[node] = ++time;
                    lowLink[node] = time;
                    stack[stackSize++] = node;
                    job.checkAt(time);
                }
                if (followed[node] == matrix.degree(node)) {
                    depth--;
                    stackSize = lowLink[node] == discovered[node] ? popComponent(node, stack, stackSize) : stackSize;
                    continue;
                }
                int next = matrix.target(matrix.begin(node) + followed[node]);
                if (discovered[next] == 0) {
                    path[++depth] = next;
                } else {
                    followed[node]++;
                    if (componentOf[next] == UNASSIGNED) {
                        lowLink[node] = Math.min(lowLink[node], lowLink[next]);
                    }
                }
            }
        }
    }

    /** Pops a component off the stack, down to its root, and returns the stack's new size. */
    private int popComponent(int root, int[] stack, int stackSize) {
        int left = stackSize;
        do {
            componentOf[stack[--left]] = count;
        } while (stack[left] != root);
        begins[count + 1] = begins[count] + stackSize - left;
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
    public int member(int component, int index) {
        return members[begins[component] + index];
    }
}
