package linkpred.linalg.laplacian;

import java.util.Arrays;
import java.util.BitSet;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.linalg.Components;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * The Laplacian of a graph without direction, and its {@link CholeskyFactor}. Nodes have positions in the order of
 * their elimination, so that a component is one range, which ends with its strongest node: the ground, where potentials
 * are 0.
 */
public final class Laplacian {
    /** Visiting a node takes as long as this many entries. */
    private static final int NODE_COST = 12;
    /** With an approximate factor, about this many iterations give all the digits of an energy. */
    private static final int USUAL_ITERATIONS = 15;

    /** The positions of a component, and the sum of their strengths. */
    public record Range(int from, int to, double volume) {
        public int size() {
            return to - from;
        }

        public int ground() {
            return to - 1;
        }

        public boolean contains(int position) {
            return position >= from && position < to;
        }
    }

    private final Components components;
    private final int[] positions;
    private final int[] nodes;
    private final double[] strengths;
    private final double[] volumes;
    /** The upper triangle in CSR form. */
    private final int[] begins;

    private final int[] columns;
    private final double @Nullable [] weights;
    private final boolean exact;
    final CholeskyFactor factor;

    /**
     * Kept with the graph.
     *
     * @param tryExact whether an exact factor is tried; the first call for a graph decides
     * @param advice what to tell the user if the factor does not fit
     */
    public static Laplacian of(Graph graph, boolean tryExact, String advice, Job job) {
        Components components = Components.of(graph, job);
        return graph.derived()
                .get(Laplacian.class, job, step -> new Laplacian(graph.out(), components, tryExact, advice, step));
    }

    private Laplacian(Adjacency matrix, Components components, boolean tryExact, String advice, Job job) {
        int count = matrix.nodeCount();
        this.components = components;
        positions = job.ints(count);
        nodes = job.ints(count);
        strengths = job.doubles(count);
        volumes = job.doubles(components.count());
        try (Job step = job.step("Factoring the graph", advice)) {
            BitSet grounds = grounds(matrix, components);
            Elimination elimination = new Elimination(matrix, grounds, tryExact, step);
            int[] filled = step.ints(components.count());
            Arrays.setAll(filled, components::begin);
            Arrays.stream(elimination.order, 0, elimination.count).forEach(node -> place(node, matrix, filled));
            grounds.stream().forEach(node -> place(node, matrix, filled));
            exact = elimination.exact;
            factor = new CholeskyFactor(elimination, positions, job);
        }
        begins = job.ints(count + 1L);
        columns = job.ints(matrix.entryCount() / 2);
        weights = matrix.weights() == null ? null : job.doubles(columns.length);
        copyUpperTriangle(matrix);
    }

    private static BitSet grounds(Adjacency matrix, Components components) {
        BitSet grounds = new BitSet();
        for (int component = 0; component < components.count(); component++) {
            int strongest = components.member(component, 0);
            for (int place = 1; place < components.size(component); place++) {
                int node = components.member(component, place);
                strongest = matrix.strength(node) > matrix.strength(strongest) ? node : strongest;
            }
            grounds.set(strongest);
        }
        return grounds;
    }

    private void place(int node, Adjacency matrix, int[] filled) {
        int component = components.containing(node);
        positions[node] = filled[component]++;
        nodes[positions[node]] = node;
        strengths[positions[node]] = matrix.strength(node);
        volumes[component] += matrix.strength(node);
    }

    private void copyUpperTriangle(Adjacency matrix) {
        int size = 0;
        for (int position = 0; position < nodes.length; position++) {
            for (int entry = matrix.begin(nodes[position]); entry < matrix.end(nodes[position]); entry++) {
                if (positions[matrix.target(entry)] > position) {
                    if (weights != null) {
                        weights[size] = matrix.weight(entry);
                    }
                    columns[size++] = positions[matrix.target(entry)];
                }
            }
            begins[position + 1] = size;
        }
    }

    /** Whether the factor solves by itself, with no iteration. */
    public boolean isExact() {
        return exact;
    }

    /** The most entries in a column of the factor, which for an exact one is at least the treewidth. */
    public int factorWidth() {
        return factor.width;
    }

    public int size() {
        return nodes.length;
    }

    public int position(int node) {
        return positions[node];
    }

    public int node(int position) {
        return nodes[position];
    }

    public double strength(int position) {
        return strengths[position];
    }

    public Range componentOf(int position) {
        int component = components.containing(nodes[position]);
        int from = components.begin(component);
        return new Range(from, from + components.size(component), volumes[component]);
    }

    /** About the steps of finding one energy. */
    public double solveCost(Range range) {
        double pass = 2.0 * factor.entryCount(range.from, range.to) + (double) NODE_COST * range.size();
        return exact ? pass : USUAL_ITERATIONS * (pass + begins[range.to] - begins[range.from]);
    }

    /** Multiplies the potentials, by their differences, which stay accurate. Returns their energy. */
    double multiply(double[] potentials, double[] currents, Range range) {
        Arrays.fill(currents, range.from, range.to, 0);
        double energy = 0;
        for (int position = range.from; position < range.to; position++) {
            double own = potentials[position];
            double out = 0;
            for (int entry = begins[position], end = begins[position + 1]; entry < end; entry++) {
                double drop = own - potentials[columns[entry]];
                double flow = weights == null ? drop : drop * weights[entry];
                currents[columns[entry]] -= flow;
                out += flow;
                energy += flow * drop;
            }
            currents[position] += out;
        }
        return energy;
    }
}
